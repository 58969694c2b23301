import { expect, it } from 'vitest';
import { serverUrl } from '../../../model/project-file.ts';
import { askDatabase } from '../../../runtime/catalogue/ask-database.ts';
import { describeOnBoth } from '../db/mysql/mysql-servers.ts';

const COMMON_COLUMNS = [
  ['int not null', 'int', '1'],
  ['bigint unsigned', 'decimal(20,0)?', '18446744073709551615'],
  ['decimal(8,2)', 'decimal(8,2)?', '-123456.78'],
  ['decimal(5,0) unsigned', 'decimal(5,0)?', '99999'],
  ['float', 'double?', '1.5'],
  ['boolean', 'boolean?', 'true'],
  ['bit(9)', 'int?', '300'],
  ['year', 'int?', '2024'],
  ['varchar(5) collate utf8mb4_bin', 'string?', "'01067'"],
  ['text', 'string?', "'é'"],
  ["enum('a','b')", 'string?', "'a'"],
  ['blob', 'bytes?', "x'00ff'"],
  ['date', 'date?', "'2024-01-31'"],
  ['time(3)', 'time?', "'08:05:00.25'"],
  ['datetime', 'timestamp?', "'2024-01-31 08:05:00'"],
  ['json', 'json?', "'[1]'"],
] as const;

const MARIADB_COLUMNS = [
  ['uuid', 'string?', "'123e4567-e89b-12d3-a456-426614174000'"],
  ['inet4', 'string?', "'192.0.2.1'"],
  ['inet6', 'string?', "'2001:db8::1'"],
] as const;

describeOnBoth('a catalogue', ({ fresh, isMariadb }) => {
  const COLUMNS = [...COMMON_COLUMNS, ...(isMariadb ? MARIADB_COLUMNS : [])];

  it('lists a table, and describes it so that the reader reads it', async () => {
    const database = await fresh();
    await database.run(
      `create table \`a \`\`b\` (${COLUMNS.map(([declared], at) => `\`order ${at}\` ${declared}`).join(', ')})`,
      `insert into \`a \`\`b\` values (${COLUMNS.map(([, , value]) => value).join(', ')})`,
      'create view v as select 1 as one',
    );
    const { url } = database;
    const { tables } = await askDatabase({ url });
    expect(tables?.map(({ name, isView, columns }) => [name, isView, columns.length])).toEqual([
      ['a `b', false, COLUMNS.length],
      ['v', true, 1],
    ]);
    const { columns = [], settings } = (await askDatabase({ url, table: 'a `b' })).inference ?? {};
    expect(columns.map(({ type, nullable }) => type + (nullable ? '?' : ''))).toEqual(COLUMNS.map(([, type]) => type));
    expect(await database.read({ query: String(settings?.query), columns })).toMatchObject([
      { 'order 1': '18446744073709551615', 'order 2': -123456.78, 'order 5': true, 'order 8': '01067' },
    ]);
  });

  it('describes a query with variables, and lets none change a row', async () => {
    const database = await fresh();
    await database.run('create table t (id int not null, price decimal(6,2))', 'insert into t values (1, 2)');
    const { url } = database;
    const query = 'select count(*) as n, max(price) as most from t where id > :least limit 5';
    const { inference } = await askDatabase({ url, query, parameters: [{ name: 'least', type: 'int', text: '0' }] });
    expect(inference?.columns).toEqual([
      { name: 'n', type: 'int' },
      { name: 'most', type: 'decimal(6,2)', nullable: true },
    ]);
    await expect(askDatabase({ url, query: 'delete from t' })).rejects.toThrow(/read.only/i);
    expect(await database.sql('select id from t')).toEqual([['1']]);
  });

  it('says that a login was refused, without the password', async () => {
    const { hostname, port, username, pathname } = new URL((await fresh()).url);
    const connection = {
      kind: 'mysql',
      host: hostname,
      port: Number(port),
      user: username,
      database: pathname.slice(1),
    } as const;
    const fault = await askDatabase({ url: serverUrl(connection, 'sesame') }).then(String, String);
    expect(fault).toMatch(/password/i);
    expect(fault).not.toContain('sesame');
  });
});
