import { describe, expect, it } from 'vitest';
import { describeOnBoth } from '../../../runtime/db/mysql/mysql-servers.ts';
import { POSTGRES_URL, postgresDatabase, type TestDatabase } from '../../../runtime/db/test-database.ts';
import { connect, context, fileNode, rowsNode, schema, trigger } from '../item.ts';
import { ITEMS, talendOn } from './parts.ts';

const PATTERN = { pattern: '"yyyy-MM-dd HH:mm:ss.SSS"' };
const USES = { USE_EXISTING_CONNECTION: true, CONNECTION: 'tDBConnection_1' };

function behaviours(fresh: () => Promise<TestDatabase>) {
  it('creates and fills a table in a transaction, lets its columns round, and reads it back', async () => {
    const db = await fresh();
    await db.run('create table items (old int)');
    const { dbNode, load, run } = talendOn(db);
    const columns = [
      ITEMS[0],
      ['price Double', { sourceType: 'NUMERIC', length: 6, precision: 2 }],
      ['ratio Float', { sourceType: db.isPostgres ? 'FLOAT4' : 'FLOAT' }],
      ['day Date', { ...PATTERN, sourceType: 'DATE' }],
      ['name', { length: 5 }],
    ];
    const line = (id, name) => `${id};1.256;0.1;2024-01-02 10:11:12.345;${name}`;
    const onlyInserted = [{ SCHEMA_COLUMN: 'price', UPDATE_KEY: false, UPDATABLE: false, INSERTABLE: true }];
    const place = new URL(db.url);
    const query = `"select * from " + context.place + ".items where day >= '" + context.day + "' order by id limit " + context.most`;
    const steps = [
      'tDBConnection_1',
      'tFixedFlowInput_1',
      'tFixedFlowInput_2',
      'tFixedFlowInput_3',
      'tDBInput_1',
      'tDBCommit_1',
    ];
    const { files, stderr } = await run([
      context({ place: place.searchParams.get('schema') ?? place.pathname.slice(1), day: '2024-01-02', most: '9' }),
      dbNode('tDBConnection_1'),
      load(1, [line(1, 'a'), line(2, 'b')], { ...USES, TABLE_ACTION: 'DROP_IF_EXISTS_AND_CREATE' }, columns),
      load(2, [line(2, 'B'), line(3, 'c')], { ...USES, DATA_ACTION: 'INSERT_OR_UPDATE' }, columns),
      load(
        3,
        [line(3, 'C'), line(4, 'd')],
        { ...USES, DATA_ACTION: 'INSERT_OR_UPDATE', USE_FIELD_OPTIONS: true, FIELD_OPTIONS: onlyInserted },
        columns,
      ),
      dbNode('tDBInput_1', { ...USES, QUERY: query }, schema(columns)),
      fileNode('tFileOutputDelimited_1', columns, 'out.csv'),
      connect('tDBInput_1', 'tFileOutputDelimited_1', 'read'),
      dbNode('tDBCommit_1', { CONNECTION: 'tDBConnection_1' }),
      steps.slice(1).map((to, at) => trigger(steps[at], to)),
    ]);
    const rows = ['a', 'B', 'C', 'd'].map((name, at) => `${at + 1};1.26;0.1;2024-01-02 00:00:00.000;${name}\n`);
    expect(files, stderr).toEqual({ 'out.csv': rows.join('') });
    expect(await db.sql('select count(*) from items')).toEqual([['4']]);
    expect(await db.tables()).toEqual(['items']);
  });

  it('keeps a dimension as Talend does: keys in the order of the rows, and a version for each change', async () => {
    const db = await fresh();
    const { dbNode, run } = talendOn(db);
    const incoming = [
      ['code', { length: 5 }],
      ['city', { length: 9 }],
      ['mail', { length: 9 }],
    ];
    const columns = [
      ['sk Integer!', { key: true }],
      ...incoming,
      'since Date',
      'till Date',
      'live Boolean',
      'n Integer',
    ];
    const settings = {
      ...{
        TABLE: '"dim"',
        TABLE_ACTION: 'CREATE_IF_NOT_EXISTS',
        SURROGATE_KEY: 'sk',
        SK_CREATION: 'TABLE_MAX',
        DIE_ON_ERROR: true,
      },
      ...{
        SOURCE_KEYS: [{ NAME: 'code' }],
        USE_L1: true,
        L1_FIELDS: [{ NAME: 'mail' }],
        USE_L2: true,
        L2_FIELDS: [{ NAME: 'city' }],
      },
      ...{
        L2_STARTDATE_FIELD: 'since',
        L2_ENDDATE_FIELD: 'till',
        L2_ENDDATE_VALUE: 'FIXED_VALUE',
        L2_ENDDATE_FIXED_VALUE: '2500',
      },
      ...{ USE_L2_ACTIVE: true, L2_ACTIVE_FIELD: 'live', USE_L2_VERSION: true, L2_VERSION_FIELD: 'n' },
    };
    const { exit, stderr } = await run([
      rowsNode('tFixedFlowInput_1', incoming, ['b;Oslo;x', 'a;Rome;y', 'b;OSLO;z', 'a;Rome;w']),
      dbNode('tDBSCD_1', settings, schema(columns)),
      connect('tFixedFlowInput_1', 'tDBSCD_1', 'row1'),
    ]);
    expect(exit, stderr).toBe(0);
    const rows = await db.sql(
      `select sk, code, city, mail, n, case when live and till > '2400-01-01' then 'open' when till = since then 'ended' end from dim order by sk`,
    );
    expect(rows.map(String)).toEqual(['1,b,Oslo,z,1,ended', '2,a,Rome,w,1,open', '3,b,OSLO,z,2,open']);
  });
}

describe.skipIf(POSTGRES_URL === '')('PostgreSQL: imported from Talend', () => behaviours(postgresDatabase));

describeOnBoth('imported from Talend', ({ fresh }) => {
  behaviours(fresh);

  it('numbers rows anew after a truncate, and knows MySQL’s own actions', async () => {
    const db = await fresh();
    await db.run(
      'create table items (id int auto_increment primary key, name text)',
      `insert into items values (7, 'old')`,
    );
    const { load, run } = talendOn(db);
    const { exit, stderr } = await run([
      load(1, ['0;a', '0;b', '0;c'], { TABLE_ACTION: 'TRUNCATE' }),
      load(2, ['1;ignored', '4;d'], { DATA_ACTION: 'INSERT_IGNORE' }),
      load(3, ['2;B'], { DATA_ACTION: 'REPLACE' }),
      load(4, ['3;C', '5;e'], { DATA_ACTION: 'INSERT_ON_DUPLICATE_KEY_UPDATE' }),
    ]);
    expect(exit, stderr).toBe(0);
    expect((await db.sql('select * from items order by id')).map(String)).toEqual(['1,a', '2,B', '3,C', '4,d', '5,e']);
  });
});
