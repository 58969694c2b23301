import path from 'node:path';
import { expect, it } from 'vitest';
import { askDatabase } from '../../../runtime/catalogue/ask-database.ts';
import { columnsOf, sqliteDatabase } from '../db/test-database.ts';

async function shop(...statements: string[]) {
  const database = await sqliteDatabase();
  await database.run(...statements);
  return { database, url: `sqlite:${path.join(database.folder, 'shop.db')}` };
}

const expected = (...specs: string[]) =>
  columnsOf(...specs).map(({ nullable, ...column }) => ({ ...column, ...(nullable && { nullable }) }));

it('describes a table so that the reader reads it, whatever its names and values', async () => {
  const { database, url } = await shop(
    `create table "a ""b"" :c" (id integer primary key, "select" varchar(2) not null, price decimal(8,2), day date,
      at date, odd int, any)`,
    `insert into "a ""b"" :c" values (1, 'long', 2.5, '2024-01-31', '2024-01-31 08:05:00', 'n/a', 1.5)`,
  );
  const { inference } = await askDatabase({ url, table: 'a "b" :c' });
  expect(inference?.columns).toEqual(
    expected(
      'id int',
      'select string',
      'price decimal(8,2)?',
      'day date?',
      'at timestamp?',
      'odd string?',
      'any double?',
    ),
  );
  const rows = await database.read({ query: String(inference?.settings.query), columns: inference?.columns });
  expect(rows.map(Object.values)).toEqual([[1, 'long', 2.5, '2024-01-31', '2024-01-31 08:05:00', 'n/a', 1.5]]);
});

it('gives back the types of a table that a job wrote', async () => {
  const { database, url } = await shop();
  const columns = expected('a int', 'b decimal(30,4)', 'c boolean?', 'd timestamp', 'e bytes', 'f double', 'g time');
  await database.write([], { columns });
  expect((await askDatabase({ url, table: 'items' })).inference?.columns).toEqual(columns);
});

it('binds a query’s variables, and lets an outer join bring nulls', async () => {
  const { url } = await shop('create table t (id int not null)', 'insert into t values (1)');
  const query = 'select b.id, a.id * :factor as scaled from t a left join t b using (id)';
  const { inference } = await askDatabase({
    url,
    query,
    parameters: [{ name: 'factor', type: 'double', text: '1.5' }],
  });
  expect(inference?.columns).toEqual(expected('id int?', 'scaled double?'));
});

it('lists tables and views, also beside a broken view', async () => {
  const { url } = await shop(
    'create table t (id int)',
    'create view v as select id from t',
    'create view w as select x from gone',
  );
  const columns = [{ name: 'id', type: 'INT' }];
  expect((await askDatabase({ url })).tables).toEqual([
    { name: 't', isView: false, columns },
    { name: 'v', isView: true, columns },
  ]);
});
