import { expect, it, onTestFinished, vi } from 'vitest';

import { mysqlProxy } from './mysql-proxy.ts';
import { describeOnBoth } from './mysql-servers.ts';
import { columnsOf, items } from '../test-database.ts';

describeOnBoth('an existing table', ({ freshPlain: fresh, isMariadb }) => {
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
    ['tinytext character set utf8mb4', 'string', `${'é'.repeat(127)} `, `${'é'.repeat(127)}  `],
    isMariadb
      ? ['json', 'string', '[0.12345678901234567891]', '[']
      : ['json', 'json', '[9007199254740993]', '[0.12345678901234567891]'],
  ])('with a %s column takes one %s and refuses another', async (declared, type, kept, refused) => {
    const db = await fresh();
    await db.run(`create table items (a ${declared})`);
    const columns = columnsOf(`a ${type}`);
    const { rejected } = await db.write([{ a: kept }, { a: refused }], { columns, rejects: true });
    expect(rejected.map(({ row }) => row)).toEqual([{ a: refused }]);
    expect(await db.read({ query: 'select a from items', columns })).toEqual([{ a: kept }]);
  });

  it('fails the job on a truncation that only a warning reveals', async () => {
    const db = await fresh();
    await db.run('create table items (id int, name tinytext character set utf16)');
    const name = `${'😀'.repeat(63)}    `;
    await expect(db.write([{ id: 1, name }])).rejects.toThrow(
      isMariadb ? 'Data too long' : 'would not store a value as it is',
    );
  });

  it('is refused if its engine cannot roll back', async () => {
    const db = await fresh();
    await db.run('create table items (id int, name text) engine = MyISAM');
    await expect(db.write(items(1))).rejects.toThrow('MyISAM, cannot undo a failed run');
  });

  it('keeps an id of 0', async () => {
    const db = await fresh();
    await db.run('create table items (id int auto_increment primary key, name text)');
    await db.write(items(1, 0));
    expect(await db.read()).toEqual(items(1, 0));
  });

  it('matches keys by its own collation, within a batch too', async () => {
    const db = await fresh();
    await db.run('create table items (id int, name text)');
    const rows = [...'abcdefgA'].map((name, id) => ({ id, name }));
    await db.write(rows, { action: 'upsert', keys: ['name'] });
    expect(await db.read()).toEqual([...rows.slice(1, -1), { id: 7, name: 'a' }]);
  });

  it('matches a number to a text key as text', async () => {
    const db = await fresh();
    await db.run('create table items (id varchar(9) primary key, name text)', `insert into items values ('01', 'a')`);
    expect((await db.write(items(1), { action: 'delete', keys: ['id'] })).totals.written).toBe(0);
  });

  it.each(['insert', 'upsert', 'update', 'delete'] as const)(
    'keeps batching with a reject port, for %s',
    async (action) => {
      const db = await fresh();
      await db.run(
        'create table items (serial int auto_increment primary key, id int unique, name text not null, at double)',
      );
      if (action !== 'insert') await db.write(items(2000));
      const proxy = await mysqlProxy(db.url);
      const rows = [...items(2000), { id: 0, name: null }];
      const { totals } = await db.write(rows, { url: proxy.url, action, keys: ['id'], rejects: true });
      expect(totals).toMatchObject({ written: 2000, rejected: 1 });
      expect(proxy.statements()).toBeLessThan(150);
    },
  );

  it('never has a row overwritten through another unique index', async () => {
    const db = await fresh();
    await db.run('create table items (id int primary key, name varchar(20) unique)');
    await db.write(items(1));
    const { rejected } = await db.write([{ id: 2, name: 'item 1' }], { action: 'upsert', keys: ['id'], rejects: true });
    expect(rejected).toMatchObject([{ error: expect.stringContaining('Duplicate entry') }]);
    expect(await db.read()).toEqual(items(1));
  });

  it('gives wide integers and times as they are, in any time zone', async () => {
    const db = await fresh();
    await db.run(
      'create table items (id bigint, a datetime(6), b date)',
      `insert into items values (9007199254740993, '2024-03-31 02:30:00.000001', '2024-03-31')`,
    );
    vi.stubEnv('TZ', 'Europe/Berlin');
    onTestFinished(() => void vi.unstubAllEnvs());
    expect(await db.read({ columns: columnsOf('id int', 'a timestamp', 'b date') })).toEqual([
      { id: '9007199254740993', a: '2024-03-31 02:30:00.000001', b: '2024-03-31' },
    ]);
  });

  it('gives zero dates as errors or nulls, and a bit as a boolean', async () => {
    const db = await fresh();
    await db.run(
      `set sql_mode = ''`,
      'create table items (id bit(1), a date, b datetime(3), c timestamp null)',
      `insert into items values (0, 0, 0, 0), (1, '2024-00-15', '2024-01-00 08:00:00', 0)`,
    );
    const columns = columnsOf('id boolean', 'a date?', 'b timestamp?', 'c timestamp?');
    await expect(db.read({ columns })).rejects.toThrow('row 1, column `a`: "0000-00-00" is not a date');
    expect(await db.read({ columns, zeroDates: 'null' })).toEqual(
      [false, true].map((id) => ({ id, a: null, b: null, c: null })),
    );
  });

  if (!isMariadb) return;

  it.each([
    ['uuid', (n: number) => `123e4567-e89b-12d3-a456-4266141740${n}`],
    ['inet6', (n: number) => `2001:db8::${n}`],
  ])('finds rows by a key of %s, and rejects a key that is not one', async (declared, key) => {
    const db = await fresh();
    await db.run(`create table items (id int, name ${declared}, key (name))`);
    const rows = items(10, 10).map(({ id }) => ({ id, name: key(id) }));
    await db.write(rows.slice(0, 5).map((row) => ({ ...row, id: 0 })));
    const options = { keys: ['name'], rejects: true };
    const bad = { id: 1, name: 'x' };
    expect((await db.write([...rows, bad], { ...options, action: 'upsert' })).rejected).toMatchObject([{ row: bad }]);
    expect(await db.read()).toEqual(rows);
    expect((await db.write([...rows, bad], { ...options, action: 'delete' })).rejected).toMatchObject([{ row: bad }]);
    expect(await db.read()).toEqual([]);
  });
});
