import { expect, it, onTestFinished } from 'vitest';

import { typeOf } from '../../../../model/values/column.ts';
import type { Cell, Query } from '../../../../runtime/db/driver.ts';
import { parseAddress } from '../../../../runtime/db/mysql/address.ts';
import { MysqlConnection } from '../../../../runtime/db/mysql/connection.ts';
import { openReading } from '../../../../runtime/db/mysql/read-query.ts';
import { prepareTables } from '../../../../runtime/db/prepare-tables.ts';
import { describeOnBoth, otherConnections } from './mysql-servers.ts';

const INT = typeOf({ type: 'int' });

describeOnBoth("a user's statement", ({ freshPlain: fresh }) => {
  /** Beside writers of these tables, which need not exist. */
  async function connected(...tables: string[]) {
    const db = await fresh();
    await db.run('create table items (id int)');
    const notes: string[] = [];
    const note = (message: string) => void notes.push(message);
    const query = (sql: string): Query => ({ sql, parameters: new Map([['n', { type: INT, value: 7 }]]), note });
    const connection = await MysqlConnection.open(parseAddress(db.url, String));
    onTestFinished(() => connection.discard());
    const plan = { action: 'insert', keys: [], columns: [{ name: 'id', type: INT, nullable: true }], note } as const;
    await prepareTables(
      connection,
      tables.map((table) => ({ node: 'save', prepare: 'create-if-missing', plan: { ...plan, table } })),
    );
    return { db, notes, connection, query, execute: async (sql: string) => connection.execute(query(sql)) };
  }

  it('counts the rows that it changes, drops those that it returns, and is undone', async () => {
    const { db, notes, connection, execute } = await connected();
    expect(await execute('insert into items values (:n), (:n + 1)')).toBe(2);
    expect(await execute('select * from items')).toBe(0);
    expect(await execute('create temporary table scratch (id int)')).toBe(0);
    await connection.discard();
    expect([await db.sql('select * from items'), notes]).toEqual([[], []]);
  });

  it('says when the server commits it at once, and what follows can still be undone', async () => {
    const { db, notes, connection, execute } = await connected();
    await execute('truncate table items');
    expect(notes).toEqual([expect.stringContaining('committed this statement at once')]);
    await execute('insert into items values (1)');
    await connection.discard();
    expect(await db.sql('select * from items')).toEqual([]);
  });

  it('may not commit, bypass or redirect what writers are doing', async () => {
    const { execute } = await connected('items', 'fresh');
    for (const sql of ['truncate items', '/* first */ CREATE index i on items (id)', '/*!50000 drop */ table items']) {
      await expect(execute(sql)).rejects.toThrow('Give it a subjob of its own');
    }
    for (const sql of ['commit', 'begin', 'set @@autocommit = 1', 'use mysql', 'lock tables items write']) {
      await expect(execute(sql)).rejects.toThrow('would take over');
    }
    await expect(execute('delete from `fresh`')).rejects.toThrow('still building');
    await expect(execute(`load data local infile 'package.json' into table items`)).rejects.toThrow('no local file');
    expect(await execute(`delete from items where 'fresh' = 'stale' -- it's fresh`)).toBe(0);
  });

  it('is ended by a discard while it waits', async () => {
    const { db, connection, execute } = await connected('fresh');
    const failure = execute('do sleep(50)').then(String, String);
    await expect.poll(() => otherConnections(db, `state = 'User sleep'`)).toHaveLength(1);
    await connection.discard();
    expect(await failure).toContain('it was closed');
    expect(await db.tables()).toEqual(['items']);
  });

  it('is ended on the server when its reader stops before the first row', async () => {
    const db = await fresh();
    const subjob = db.subjob();
    const working = () => otherConnections(db, `info like 'select benchmark%'`);
    const reader = db.reader(subjob, { query: 'select benchmark(1e10, sqrt(rand())) as id, 1 as name' });
    async function pause() {
      if ((await working()).length > 0) throw new Error('cancelled');
    }
    await expect(reader.each({ pause }, () => undefined)).rejects.toThrow('cancelled');
    await expect.poll(working, { timeout: 20_000 }).toEqual([]);
  });

  it('sees one snapshot in all the queries of a reading, even after one that fails', async () => {
    const { db, query } = await connected();
    await db.run('insert into items values (7)');
    const reading = await openReading(parseAddress(db.url, String));
    onTestFinished(() => reading.close());
    async function read(sql: string) {
      const rows: (readonly Cell[])[] = [];
      for await (const chunk of reading.read(query(sql))) rows.push(...chunk.rows);
      return rows;
    }
    await db.run('insert into items values (8)');
    expect(await read('select id from items where id >= :n')).toEqual([[7]]);
    await expect(read('delete from items')).rejects.toThrow(/read.only/i);
    expect(await read('select id from items')).toEqual([[7]]);
  });
});
