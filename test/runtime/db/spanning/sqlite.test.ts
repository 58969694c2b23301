import { readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';

import { tablesChanged, tablesRead } from '../../../../runtime/db/spanning/table-names.ts';
import { loadJob } from '../../../partitioning/run-in-process.ts';
import { columnsOf, items, sqliteDatabase } from '../test-database.ts';
import { spanningBehaviours } from './behaviours.ts';
import { transactionOn } from './subjobs.ts';

describe('a transaction across subjobs in SQLite', () => {
  spanningBehaviours(sqliteDatabase);

  it('reads a file that it is still building, which a rollback removes', async () => {
    const db = await sqliteDatabase();
    const inside = transactionOn(db);
    await inside.write(items(2));
    expect(await inside.read()).toEqual(items(2));
    await inside.rollBack();
    expect(readdirSync(db.folder)).toEqual([]);
  });

  it.each(['vacuum', 'pragma journal_mode = wal', 'pragma foreign_keys = off'])('refuses %s', async (sql) => {
    await expect(transactionOn(await sqliteDatabase()).sql(sql)).rejects.toThrow('before or after the transaction');
  });

  it('leaves no index of its own, and none in the way of a script', async () => {
    const db = await sqliteDatabase();
    const inside = transactionOn(db);
    await inside.write(items(2));
    await inside.write(items(1), { action: 'update', keys: ['name'] });
    await inside.sql('alter table items drop column name');
    await inside.write([{ id: 1 }], { action: 'delete', keys: ['id'], columns: columnsOf('id int') });
    await inside.commit();
    expect([await db.sql('select name from sqlite_schema'), await db.sql('select * from items')]).toEqual([
      [['items']],
      [['2']],
    ]);
  });

  it('says which databases were committed when a later one fails', async () => {
    const db = await sqliteDatabase();
    const inside = transactionOn(db);
    await inside.write(items(1));
    const orphan = `create table a (id integer primary key, up references a deferrable initially deferred);
      insert into a values (1, 2)`;
    await inside.sql(orphan, 'sqlite:second.db');
    await expect(inside.commit()).rejects.toThrow(
      /^script: FOREIGN KEY.* one after another.*shop\.db had been committed/,
    );
    await inside.rollBack();
    expect([await db.read(), readdirSync(db.folder)]).toEqual([items(1), ['shop.db']]);
  });

  it('runs a generated subjob that reads, looks up and writes one table, on several partitions', async () => {
    const db = await sqliteDatabase();
    const { url } = db;
    const job = await loadJob({
      millrace: 1,
      nodes: {
        fetch: { component: 'read-db', url, query: 'select id from items', columns: [{ name: 'id', type: 'int' }] },
        find: {
          component: 'lookup-db',
          url,
          query: 'select 3001 - id as mirror, name from items',
          keys: [{ column: 'id', equals: 'mirror' }],
          columns: [{ name: 'name', type: 'string' }],
        },
        save: { component: 'write-db', url, table: 'items', prepare: 'recreate' },
      },
      links: { ids: { from: 'fetch', to: 'find' }, named: { from: 'find', to: 'save' } },
    });
    const inside = transactionOn(db, 10_000);
    await inside.write(items(3000));
    await inside.run(job.subjobs[0], 3);
    await inside.commit();
    expect(await db.read()).toEqual(items(3000).map(({ id }) => ({ id, name: `item ${3001 - id}` })));
  });
});

it('finds the tables that a statement reads and changes', () => {
  const query = `select a, 'from b' from (select c from "D ""e" where f) g, h join i -- , j\n where k`;
  expect([...tablesRead(query, 'postgres')]).toEqual(['d "e', 'g', 'h', 'i']);
  expect([...tablesChanged('update `a` set b = (select c from d)', 'mysql')]).toEqual(['a']);
});
