import { expect, it } from 'vitest';

import type { AnyRow } from '../../../../model/values/column.ts';
import { describeOnBoth } from './mysql-servers.ts';
import { items, type TestDatabase, type WriteOptions } from '../test-database.ts';

const named = (name: string, count: number, from?: number) => items(count, from).map(({ id }) => ({ id, name }));
const [FIRST, SECOND] = [named('first', 20), named('second', 20, 11)];

/** The second run starts when the first has written half of its rows. */
async function overlap(db: TestDatabase, first: WriteOptions, second: WriteOptions): Promise<AnyRow[]> {
  const [early, late] = [db.subjob(), db.subjob()];
  const [earlyWriter, lateWriter] = [db.writer(early, first), db.writer(late, second)];
  let running: Promise<void> | undefined;
  await early.run(async (stage) => {
    FIRST.slice(0, 10).forEach(earlyWriter.write);
    await stage.pause();
    running = late.run(async () => SECOND.forEach(lateWriter.write));
    const waiting = ['save: waiting for another run to finish writing `items`.'];
    await expect.poll(() => late.notes, { interval: 10, timeout: 30_000 }).toEqual(waiting);
    FIRST.slice(10).forEach(earlyWriter.write);
  });
  await running;
  expect(await db.tables()).toEqual(['items']);
  return db.read({ query: 'select * from items order by name, id' });
}

describeOnBoth('two runs', ({ freshPlain: fresh }) => {
  async function withTable() {
    const db = await fresh();
    await db.run('create table items (id bigint, name varchar(20))');
    return db;
  }

  it.each([
    ['clear', 'clear', SECOND],
    ['recreate', 'recreate', SECOND],
    ['none', 'recreate', SECOND],
    ['recreate', 'none', [...FIRST, ...SECOND]],
  ] as const)('that prepare a table by %s and %s take turns', async (first, second, rows) => {
    expect(await overlap(await withTable(), { prepare: first }, { prepare: second })).toEqual(rows);
  });

  it('that both create a table both keep their rows', async () => {
    expect(await overlap(await fresh(), {}, {})).toEqual([...FIRST, ...SECOND]);
  });

  it('that upsert with no unique index leave one row per key', async () => {
    const upsert = { action: 'upsert', keys: ['id'] } as const;
    expect(await overlap(await withTable(), upsert, upsert)).toEqual([...FIRST.slice(0, 10), ...SECOND]);
  });

  it('that name two tables in opposite orders both finish', async () => {
    const db = await fresh();
    const run = (tables: string[]) => {
      const subjob = db.subjob();
      const writers = tables.map((table) => db.writer(subjob, { table }));
      return subjob.run(async () => writers.forEach((writer) => items(2).forEach(writer.write)));
    };
    await Promise.all([run(['a', 'b']), run(['b', 'a'])]);
    expect(await db.sql('select count(*) from a, b')).toEqual([['16']]);
  });

  it('wait no longer than lock-wait says', async () => {
    const db = await withTable();
    const subjob = db.subjob();
    db.writer(subjob);
    await subjob.run(async () => {
      const writing = db.write(items(1), { url: `${db.url}&lock-wait=1` });
      await expect(writing).rejects.toThrow('table `items`: another run was still writing it after 1 s');
    });
  });

  it('stop waiting when they are cancelled', async () => {
    const db = await withTable();
    const cancel = new AbortController();
    const [early, late] = [db.subjob(), Object.assign(db.subjob(), { stop: cancel.signal })];
    for (const subjob of [early, late]) db.writer(subjob);
    await early.run(async () => {
      const failure = late.run(() => Promise.resolve()).then(String, String);
      await expect.poll(() => late.notes, { interval: 10, timeout: 30_000 }).toHaveLength(1);
      cancel.abort();
      expect(await failure).toContain('it was closed');
    });
  });

  it('of different tables do not wait, and leave alone what the other has staged', async () => {
    const db = await fresh();
    const subjob = db.subjob();
    const writer = db.writer(subjob);
    await subjob.run(async () => {
      expect((await db.write([], { table: 'other' })).notes).toEqual([]);
      items(2).forEach(writer.write);
    });
    expect(await db.read()).toEqual(items(2));
  });

  it('one after the other: the second removes old tables that refer to each other, and no table of a user', async () => {
    const db = await fresh();
    const left = 'millrace_staged_0123456789abcdef';
    await db.run(
      `create table ${left}_0_old (id int primary key)`,
      `create table ${left}_1_old (id int, foreign key (id) references ${left}_0_old (id))`,
      'create table millrace_staged_notes (id int primary key)',
      'create table items (id int, name text, foreign key (id) references millrace_staged_notes (id))',
    );
    await expect(db.write(items(1))).rejects.toThrow('foreign key constraint fails');
    expect(await db.tables()).toEqual(['items', 'millrace_staged_notes']);
  });
});
