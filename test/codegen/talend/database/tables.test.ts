import { describe, expect, it } from 'vitest';
import { sqliteDatabase } from '../../../runtime/db/test-database.ts';
import { imported, todosOf } from '../import-job.ts';
import { connect, context, fileNode, item, java, node, rowsNode, schema, trigger } from '../item.ts';
import { ITEMS, talendOn } from './parts.ts';

const REJECT = schema([...ITEMS, 'errorCode', 'errorMessage'], 'REJECT');

describe('Talend’s database components on SQLite', () => {
  it('creates a table as Talend would, and applies each data action', async () => {
    const db = await sqliteDatabase();
    const { load, run } = talendOn(db);
    const columns = [
      ITEMS[0],
      ['name', { originalDbColumnName: 'full name', sourceType: 'VARCHAR', length: 9 }],
      'note',
    ];
    const onlyInserted = [{ SCHEMA_COLUMN: 'note', UPDATE_KEY: false, UPDATABLE: false, INSERTABLE: true }];
    const added = { NAME: '"two"', DATATYPE: 'int', SQL: '"1 + 1"', POS: 'AFTER', REFCOL: 'id' };
    const { exit, stderr } = await run([
      load(1, ['1;a;x', '2;b;x', '3;c;x'], { TABLE_ACTION: 'DROP_IF_EXISTS_AND_CREATE' }, columns),
      load(2, ['2;B;y', '4;d;y'], { DATA_ACTION: 'INSERT_OR_UPDATE' }, columns),
      load(
        3,
        ['4;D;z', '5;e;z'],
        { DATA_ACTION: 'UPDATE_OR_INSERT', USE_FIELD_OPTIONS: true, FIELD_OPTIONS: onlyInserted },
        columns,
      ),
      load(4, ['1;A;u', '9;n;u'], { DATA_ACTION: 'UPDATE' }, columns),
      load(5, ['3;;'], { DATA_ACTION: 'DELETE' }, columns),
      load(
        6,
        ['6;f;v'],
        { ADD_COLS: [{ NAME: '"note"', SQL: '"upper(?)"', POS: 'REPLACE', REFCOL: 'note' }] },
        columns,
      ),
      load(7, ['7;g'], { TABLE: '"more"', TABLE_ACTION: 'CREATE', ADD_COLS: [added] }),
    ]);
    expect(exit, stderr).toBe(0);
    expect(await db.sql('select * from more')).toEqual([['7', '2', 'g']]);
    expect((await db.sql('select * from items order by id')).map(String)).toEqual([
      '1,A,u',
      '2,B,y',
      '4,D,y',
      '5,e,z',
      '6,f,V',
    ]);
    expect(await db.sql(`select name, lower(type), pk from pragma_table_info('items')`)).toEqual([
      ['id', 'int', '1'],
      ['full name', 'varchar(9)', '0'],
      ['note', 'text', '0'],
    ]);
  });

  it('rejects or prints refused rows, passes rows on, and counts them', async () => {
    const db = await sqliteDatabase();
    await db.run(`create table items (id int primary key, name text check (name <> 'bad'))`);
    const { load, run } = talendOn(db);
    const inserted = (number) => `globalMap.get("tDBOutput_${number}_NB_LINE_INSERTED")`;
    const { files, stdout, stderr } = await run([
      load(1, ['1;a', '1;again', '2;b'], { DIE_ON_ERROR: false }),
      load(2, ['1;bad', '7;absent', '2;B'], { DIE_ON_ERROR: false, DATA_ACTION: 'UPDATE' }, ITEMS, REJECT),
      fileNode('tFileOutputDelimited_2', ITEMS, 'rejects.csv'),
      connect('tDBOutput_2', 'tFileOutputDelimited_2', 'refused', 'REJECT'),
      load(3, ['3;c']),
      fileNode('tFileOutputDelimited_3', ITEMS, 'passed.csv'),
      connect('tDBOutput_3', 'tFileOutputDelimited_3', 'passed'),
      node('tWarn_1', { MESSAGE: `"inserted " + ${inserted(1)} + " and " + ${inserted(3)}` }),
    ]);
    expect(files, stderr).toEqual({ 'rejects.csv': '1;bad\n', 'passed.csv': '3;c\n' });
    expect(stdout + stderr).toMatch(/UNIQUE[^]*inserted 2 and 1/);
    expect((await db.sql('select * from items order by id')).map(String)).toEqual(['1,a', '2,B', '3,c']);
  });

  it('binds what a query pastes, reads by position, and keeps dates as the driver does', async () => {
    const db = await sqliteDatabase();
    await db.run('create table items (id int, name text, at datetime)', 'create table notes (id int, text text)');
    const { dbNode, load, run } = talendOn(db);
    const dated = [...ITEMS, ['at Date', { pattern: '"yyyy-MM-dd"' }]];
    const query = `"select id * 10, name as id, at, 0 from " + context.table + "\nwhere id > " + context.least + " and name like '%" + context.part + "%'"`;
    const prepared = [
      { PARAMETER_INDEX: '2', PARAMETER_TYPE: 'String', PARAMETER_VALUE: 'out.name.toUpperCase()' },
      { PARAMETER_INDEX: '1', PARAMETER_TYPE: 'Int', PARAMETER_VALUE: 'out.id' },
    ];
    const { files, stderr } = await run(
      [
        context({ table: 'items', least: ['Integer', 1], part: 'x' }),
        load(1, ["1;o'a;2024-01-01", "2; o'b ;2024-01-02", '3;c;2024-01-03'], {}, dated),
        dbNode('tDBInput_1', { QUERY: query, TRIM_ALL_COLUMN: true }, schema(dated)),
        dbNode(
          'tDBRow_1',
          { QUERY: `"insert into notes values (" + read.id + ", '<" + read.name + ">')"` },
          schema(dated),
        ),
        dbNode(
          'tDBRow_2',
          {
            QUERY: '"insert into notes values (?, ? || \'?\')"',
            USE_PREPAREDSTATEMENT: true,
            SET_PREPAREDSTATEMENT_PARAMETERS: prepared,
          },
          schema(dated),
        ),
        fileNode('tFileOutputDelimited_1', dated, 'out.csv'),
        connect('tDBInput_1', 'tDBRow_1', 'read'),
        connect('tDBRow_1', 'tDBRow_2', 'out'),
        connect('tDBRow_2', 'tFileOutputDelimited_1', 'last'),
        trigger('tFixedFlowInput_1', 'tDBInput_1'),
      ],
      ["--set=part=o'"],
    );
    expect(files, stderr).toEqual({ 'out.csv': "20;o'b;2024-01-02\n" });
    expect((await db.sql('select * from notes order by text')).map(String)).toEqual(["20,<o'b>", "20,O'B?"]);
    expect(await db.sql('select at from items where id = 1')).toEqual([['1704067200000']]);
  });
});

describe('queries', () => {
  const place = { HOST: '"db"', DBNAME: '"shop"', USER: '"etl"' };
  const variables = context({ day: '2024-01-01', n: ['Integer', 3], id: '7', ids: '1,2', s: 'eu', up: 'EU' });
  const NEXT = 'Numeric.sequence("s", 1, 1)';
  const convert = (QUERY, component = 'tPostgresqlRow') => {
    const { job } = imported(item(variables, node(`${component}_1`, { ...place, QUERY })));
    const { sql, todo } = job.nodes[`${component}_1`];
    return sql ?? todo;
  };

  it.each([
    [`"delete from t where d > '" + context.day + "'"`, 'delete from t where d > :day'],
    [`"delete from t where n = "+context.n+" -- " + context.ids`, 'delete from t where n = :n -- …'],
    [`"delete from t where d = date '" + context.day + "'"`, 'delete from t where d = cast(:day as date)'],
    [`"delete from t where d = '" + context.day + "'::date"`, 'delete from t where d = :day::date'],
    [`"update t set a = a / " + 2.0 + ", b = " + 1e7f`, 'update t set a = a / 2.0, b = 1.0E7'],
    [
      `"insert into t values (" + ${NEXT} + ", " + ${NEXT} + ")"`,
      'insert into t values (:tPostgresqlRow_1_value, :tPostgresqlRow_1_value_2)',
    ],
    [`"delete from t where id = " + context.id`, 'delete from t where id = :tPostgresqlRow_1_value'],
    [`"truncate \\"" + context.up + "\\".t"`, 'truncate "${up}".t'],
    [`"truncate " + context.s + ".T_" + context.up`, 'truncate "${s}"."t_${tPostgresqlRow_1_text}"'],
  ])('binds %s', (query, sql) => expect(convert(query)).toBe(sql));

  it.each([
    [`"delete from t where id in (" + context.ids + ")"`, /pastes `context.ids` into its query as SQL/],
    [`"delete from t where id = " + context.ids`, /as SQL/],
    [`context.day`, /as SQL/],
    [`"select * from t order by " + context.n`, /as SQL/],
    [`"delete from t where a = '" + context.day.replace("'", "''") + "'"`, /as SQL/],
    [`"comment on table t is '" + context.day + "'"`, /takes no bound values/],
    [`"delete from t where a = :a"`, /`:name`/],
    [`"vacuum"`, /cannot run in a transaction/],
  ])('refuses %s', (query, reason) => expect(convert(query)).toMatch(reason));

  it('refuses several statements where the driver would not run them', () => {
    expect(convert('"delete from a; delete from b"', 'tMysqlRow')).toMatch(/several statements/);
  });
});

describe('connections', () => {
  const read = (name, settings) => [
    node(name, { QUERY: '"select 1"', ...settings }, schema(['n Integer'])),
    fileNode('tFileOutputDelimited_1', ['n Integer'], 'out.csv'),
    connect(name, 'tFileOutputDelimited_1', 'row1'),
  ];
  const place = { HOST: '"db"', PORT: '"3307"', DBNAME: '"shop"', USER: '"etl"', PASS: '"hunter2"' };

  it('gives equal connections one name in all jobs, and keeps no password', () => {
    const results = [
      read('tMysqlInput_1', place),
      read('tJDBCInput_1', { URL: '"jdbc:mysql://db:3307/shop?useSSL=false&password=hunter2"', USER: '"etl"' }),
      read('tMysqlInput_1', { ...place, HOST: '"other"' }),
    ].map((parts) => imported(item(...parts)));
    const [own, generic, other] = results.map(({ connections }) => connections);
    expect(Object.values(own)).toEqual([{ kind: 'mysql', host: 'db', port: 3307, user: 'etl', database: 'shop' }]);
    expect(generic).toEqual(own);
    expect(Object.keys(other)).not.toEqual(Object.keys(own));
    expect(java(results)).not.toContain('hunter2');
  });

  it('leaves a connection that is made of variables to them', () => {
    const variables = context({
      dw_Server: 'db',
      dw_Login: 'etl',
      dw_Password: ['Password', 'hunter2'],
      more: 'sslmode=require',
    });
    const settings = {
      HOST: 'context.dw_Server',
      USER: 'context.dw_Login',
      PASS: 'enc:abc',
      PROPERTIES: 'context.more',
    };
    const { job, connections } = imported(item(variables, ...read('tPostgresqlInput_1', { ...place, ...settings })));
    expect(job.nodes.tPostgresqlInput_1.url).toBe(
      'postgres://${dw_Login}:${dw_Password}@${dw_Server}:3307/shop?sslmode=require',
    );
    expect(job.context?.dw_Password).toMatchObject({ secret: true });
    expect(connections).toEqual({});
    expect(java(job)).not.toContain('hunter2');
  });

  it('finds the variable behind an encrypted password by its length, where no name tells', () => {
    const variables = context({ utilisateur: 'etl', cle: ['Password', 'x'], mail_password: ['Password', 'y'] });
    const urlFor = (text) => {
      const PASS = `enc:system.encryption.key.v1:${Buffer.alloc(28 + text.length).toString('base64')}`;
      const parts = read('tMysqlInput_1', { ...place, USER: 'context.utilisateur', PASS });
      return imported(item(variables, ...parts)).job.nodes.tMysqlInput_1.url;
    };
    expect(urlFor('context.cle')).toContain(':${cle}@');
    expect(urlFor('"typed"')).toContain(':${utilisateur_password}@');
  });

  it('refuses a setting that later nodes on the connection would lose', () => {
    const todosAfter = (sql) =>
      todosOf(
        node('tMysqlConnection_1', { ...place, AUTO_COMMIT: true, PROPERTIES: '"allowMultiQueries=true"' }),
        [sql, 'delete from t', 'SET FOREIGN_KEY_CHECKS = 1'].map((query, at) =>
          node(`tMysqlRow_${at + 1}`, {
            USE_EXISTING_CONNECTION: true,
            CONNECTION: 'tMysqlConnection_1',
            QUERY: java(query),
          }),
        ),
      );
    expect(todosAfter('SET FOREIGN_KEY_CHECKS=0')).toEqual([expect.stringContaining('not hold for `tMysqlRow_2`')]);
    expect(todosAfter('set foreign_key_checks=0; truncate t; set foreign_key_checks=1;')).toEqual([]);
  });

  it('keeps the query of another vendor in a placeholder', () => {
    const { job } = imported(item(...read('tOracleInput_1', place)));
    expect(job.nodes.tOracleInput_1).toMatchObject({
      todo: expect.stringContaining('Oracle'),
      original: expect.stringContaining('select 1'),
    });
  });

  it('refuses JDBC parameters that it does not know, and an update with no key', () => {
    expect(todosOf(read('tMysqlInput_1', { ...place, PROPERTIES: '"sessionVariables=sql_mode=ANSI"' }))).toEqual([
      expect.stringContaining('sessionVariables'),
    ]);
    const update = node('tMysqlOutput_1', { ...place, TABLE: '"t"', DATA_ACTION: 'UPDATE' }, schema(['a']));
    expect(
      todosOf(
        rowsNode('tFixedFlowInput_1', ['a'], ['x']),
        update,
        connect('tFixedFlowInput_1', 'tMysqlOutput_1', 'row1'),
      ),
    ).toEqual([expect.stringContaining('no key')]);
  });
});
