import { describe, expect, it } from 'vitest';

import { columnsOf, items, MYSQL_URL, mysqlDatabase } from './test-database.ts';

describe.skipIf(MYSQL_URL === '')('an existing MySQL table', () => {
  it.each([
    ['decimal(6,2)', 'decimal(8,3)', 1.5, 1.005],
    ['decimal(4,2)', 'int', 99, 100],
    ['decimal(6,2)', 'string', '1.50', '1.505'],
    ['int', 'decimal(4,1)', 2, 2.5],
    ['int unsigned', 'int', 0, -1],
    ['bigint unsigned', 'decimal(20,0)', '18446744073709551615', '18446744073709551616'],
    ['double', 'int', '9007199254740992', '9007199254740993'],
    ['double', 'double', 0.1, NaN],
    ['float', 'double', 1.1, 1.23456789012],
    ['bit(1)', 'int', 1, 2],
    ['datetime', 'timestamp', '2024-01-31 08:00:00', '2024-01-31 08:00:00.5'],
    ['timestamp(3)', 'timestamp', '2024-03-31 02:30:00.125', '2024-03-31 02:30:00.1255'],
    ['date', 'string', '2024-01-31', '2024-01-31 08:00:00'],
    ['time', 'string', '08:00:00', '2024-01-31 08:00:00'],
    ['varchar(2) character set utf8mb4', 'string', '😀😀', 'abc'],
    ['varchar(2)', 'string', 'a ', 'ab '],
    ['varchar(2) character set latin1', 'string', 'é', '😀'],
    [`enum('a', 'b')`, 'string', 'a', 'c'],
    ['binary(2)', 'bytes', Uint8Array.of(1, 2), Uint8Array.of(1)],
    ['json', 'json', '[9007199254740993]', '[0.12345678901234567891]'],
  ])('with a %s column takes one %s and refuses another', async (declared, type, kept, refused) => {
    const db = await mysqlDatabase();
    await db.run(`create table items (a ${declared})`);
    const columns = columnsOf(`a ${type}`);
    const { rejected } = await db.write([{ a: kept }, { a: refused }], { columns, rejects: true });
    expect(rejected.map(({ row }) => row)).toEqual([{ a: refused }]);
    expect(await db.read({ query: 'select a from items', columns })).toEqual([{ a: kept }]);
  });

  it('fails the job on a truncation that only a warning reveals', async () => {
    const db = await mysqlDatabase();
    await db.run('create table items (id int, name tinytext)');
    const name = `${'é'.repeat(127)}    `;
    await expect(db.write([{ id: 1, name }])).rejects.toThrow('would not store a value as it is');
  });

  it('is refused if its engine cannot roll back', async () => {
    const db = await mysqlDatabase();
    await db.run('create table items (id int, name text) engine = MyISAM');
    await expect(db.write(items(1))).rejects.toThrow('MyISAM, cannot undo a failed run');
  });

  it('keeps an id of 0', async () => {
    const db = await mysqlDatabase();
    await db.run('create table items (id int auto_increment primary key, name text)');
    await db.write(items(1, 0));
    expect(await db.read()).toEqual(items(1, 0));
  });

  it('matches keys by its own collation, within a batch too', async () => {
    const db = await mysqlDatabase();
    await db.run('create table items (id int, name text)');
    const rows = [...'abcdefgA'].map((name, id) => ({ id, name }));
    await db.write(rows, { action: 'upsert', keys: ['name'] });
    expect(await db.read()).toEqual([...rows.slice(1, -1), { id: 7, name: 'a' }]);
  });

  it('matches a number to a text key as text', async () => {
    const db = await mysqlDatabase();
    await db.run('create table items (id varchar(9) primary key, name text)', `insert into items values ('01', 'a')`);
    expect((await db.write(items(1), { action: 'delete', keys: ['id'] })).totals.written).toBe(0);
  });

  it.each(['insert', 'upsert', 'update', 'delete'] as const)(
    'keeps batching with a reject port, for %s',
    async (action) => {
      const db = await mysqlDatabase();
      await db.run(
        'create table items (serial int auto_increment primary key, id int unique, name text not null, at double)',
      );
      if (action !== 'insert') await db.write(items(2000));
      const subjob = db.subjob();
      const writer = db.writer(subjob, { action, keys: ['id'] }, () => undefined);
      await subjob.run(async () => {
        [...items(2000), { id: 0, name: null }].forEach(writer.write);
        await writer.finish();
        const [[statements] = []] = await db.sql(
          `select sum(variable_value) from performance_schema.status_by_thread join performance_schema.threads
         using (thread_id) where variable_name = 'Questions' and processlist_db = database()`,
        );
        expect(Number(statements)).toBeLessThan(150);
      });
      expect(subjob.totals).toMatchObject({ written: 2000, rejected: 1 });
    },
  );

  it('gets batches that fit max_allowed_packet, and no row that does not', async () => {
    const db = await mysqlDatabase();
    const limit = Number((await db.sql('select @@max_allowed_packet')).flat()[0]);
    const rows = [0.4, 0.4, 0.4, 1].map((share, id) => ({ id, name: 'é'.repeat((limit * share) / 2) }));
    const { rejected, totals } = await db.write(rows, { rejects: true });
    expect(rejected.map(({ row, error }) => [row.id, error])).toEqual([[3, expect.stringContaining('max_allowed')]]);
    expect(totals.written).toBe(3);
  });

  it('gives a zero date as an error, and a bit as a boolean', async () => {
    const db = await mysqlDatabase();
    await db.run(`set sql_mode = ''`, 'create table items (id bit(1), a date)', `insert into items values (1, 0)`);
    expect(await db.read({ columns: columnsOf('id boolean') })).toEqual([{ id: true }]);
    await expect(db.read({ columns: columnsOf('a date?') })).rejects.toThrow('"0000-00-00" is not a date');
  });
});
