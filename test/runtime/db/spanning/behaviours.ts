// What a transaction that spans subjobs does in every database.

import { expect, it } from 'vitest';

import { ROUNDS } from '../../../support/rounds.ts';
import { killWhileWriting } from '../kill-while-writing.ts';
import { columnsOf, items, type TestDatabase } from '../test-database.ts';
import { transactionOn } from './subjobs.ts';

const RANDOM_CASES = 10 * ROUNDS;
const COUNT = columnsOf('n int');
const renamed = ({ id, name }) => ({ id, name: `${name}!` });

export function spanningBehaviours(open: () => Promise<TestDatabase>): void {
  async function withItems(count: number, memoryBytes?: number) {
    const db = await open();
    await db.write(items(count), { keys: ['id'] });
    return { db, inside: transactionOn(db, memoryBytes) };
  }

  async function changeEverything(inside) {
    await inside.write(items(100, 3));
    await inside.sql('delete from items where id > 4');
    await inside.write(items(2), { table: 'others' });
    await inside.sql(`update others set name = 'new' where id = 2`);
  }

  it('shows its changes to later subjobs at once, and to others at the commit', async () => {
    const { db, inside } = await withItems(2);
    expect(await inside.read()).toEqual(items(2));
    await changeEverything(inside);
    expect(await inside.read()).toEqual(items(4));
    expect(await inside.lookUp([4, 5])).toEqual(['item 4', null]);
    const others = { query: 'select * from others order by id' };
    expect(await inside.read(others)).toEqual([...items(1), { id: 2, name: 'new' }]);
    expect([await db.read(), await db.tables()]).toEqual([items(2), ['items']]);
    await inside.commit();
    expect([await db.read(), await db.tables()]).toEqual([items(4), ['items', 'others']]);
    expect(await db.read(others)).toEqual([...items(1), { id: 2, name: 'new' }]);
  });

  it.each(['a rollback', 'a failure', 'a cancel'])('leaves no row, table or lock after %s', async (ending) => {
    const { db, inside } = await withItems(2);
    await changeEverything(inside);
    await inside.write(items(1), { prepare: 'recreate', keys: ['id'] });
    if (ending === 'a failure') await expect(inside.write(items(1))).rejects.toThrow('refused the row');
    if (ending === 'a cancel') {
      const cancelled = inside.run((subjob) => {
        inside.writing(subjob, items(1, 7));
        subjob.stage({ name: 'cancel' }, async () => inside.cancel(new Error('cancelled')));
      });
      await expect(cancelled).rejects.toThrow('cancelled');
    }
    if (ending !== 'a rollback') await expect(inside.commit()).rejects.toThrow();
    await inside.rollBack();
    expect([await db.read(), await db.tables()]).toEqual([items(2), ['items']]);
    expect((await db.write(items(1), { prepare: 'clear' })).notes).toEqual([]);
  });

  it('leaves nothing after a kill', async () => {
    const { db } = await withItems(2);
    await killWhileWriting(db, 'spanning/endless-transaction.ts');
    expect([await db.read(), await db.tables()]).toEqual([items(2), ['items']]);
    await db.write(items(1), { prepare: 'clear' });
    expect(await db.read()).toEqual(items(1));
  });

  it('recreates and clears one table in subjob after subjob', async () => {
    const { db, inside } = await withItems(2);
    await inside.write(items(1, 3));
    await inside.write([{ n: 1 }], { prepare: 'recreate', columns: COUNT });
    await inside.write(items(1, 5), { prepare: 'recreate' });
    await inside.write(items(1, 6));
    expect(await db.read()).toEqual(items(2));
    expect(await inside.read()).toEqual(items(2, 5));
    await inside.write([{ n: 2 }], { prepare: 'recreate', columns: COUNT });
    await inside.write([{ n: 3 }, { n: 4 }], { prepare: 'clear', columns: COUNT });
    await inside.write([{ n: 3 }], { action: 'delete', keys: ['n'], columns: COUNT });
    await inside.commit();
    expect([await db.sql('select * from items'), await db.tables()]).toEqual([[['4']], ['items']]);
  });

  it('recreates a parent once an earlier subjob has recreated its child', async () => {
    const { db, inside } = await withItems(2);
    await db.run(
      'create table parts (id bigint, foreign key (id) references items (id))',
      'insert into parts values (1)',
    );
    await inside.sql('insert into parts values (2)');
    await inside.write(items(1, 8), { table: 'parts', prepare: 'recreate' });
    await inside.write(items(1, 9), { prepare: 'recreate' });
    await inside.commit();
    expect([await db.read(), await db.tables()]).toEqual([items(1, 9), ['items', 'parts']]);
  });

  it('runs a loop that stages rows and merges them', async () => {
    const { db, inside } = await withItems(0);
    const stage = { table: 'stage', prepare: 'recreate', action: 'upsert', keys: ['id'] };
    for (let round = 0; round < RANDOM_CASES; round++) {
      await inside.write(items(6, round * 5 + 1), stage);
      await inside.copy({ query: 'select * from stage' }, (row) => row, { action: 'upsert', keys: ['id'] });
    }
    await inside.commit();
    expect([await db.read(), await db.tables()]).toEqual([items(RANDOM_CASES * 5 + 1), ['items', 'stage']]);
  }, 600_000);

  it.each(['recreate', 'clear', 'none'])('reads the table that the same subjob writes, with %s', async (prepare) => {
    const { db, inside } = await withItems(1, 10_000);
    await inside.write(items(2500, 2));
    const moved = ({ id, name }) => ({ id: id + 2501, name });
    const { spilledBytes } = await inside.copy({}, moved, { prepare });
    await inside.commit();
    expect(spilledBytes).toBeGreaterThan(0);
    expect(await db.read()).toEqual([...(prepare === 'none' ? items(2501) : []), ...items(2501).map(moved)]);
  });

  it.each(['clear', 'none'])('looks up without what the same subjob writes, with %s', async (prepare) => {
    const { db, inside } = await withItems(1, 10_000);
    await inside.write(items(1, 2));
    const ids = items(30).map(({ id }) => id);
    await inside.run((subjob) => {
      const writer = db.writer(subjob, { prepare, action: 'upsert', keys: ['id'] });
      const onRow = ({ id, name }) => writer.write(renamed({ id: id + 10, name }));
      inside.lookingUp(subjob, ids, onRow, () => writer.finish());
    });
    const written = ids.map((id) => renamed({ id: id + 10, name: id <= 2 ? `item ${id}` : null }));
    expect(await inside.read()).toEqual([...(prepare === 'none' ? items(2) : []), ...written]);
  });

  it('refuses a lookup in a table that its subjob has begun to change, and no other', async () => {
    const { db, inside } = await withItems(1);
    const after = (earlier: string, define, transaction = inside) => {
      const names = [];
      const run = transaction.run((subjob) => {
        define(subjob);
        transaction.lookingUp(subjob, [1], ({ name }) => names.push(name), undefined, [earlier]);
      });
      return run.then(() => names);
    };
    expect(await after('write', (subjob) => inside.writing(subjob, items(1), { table: 'name' }))).toEqual(['item 1']);
    const reading = (subjob) =>
      inside.forRows(subjob, 'insert into name select * from items where id = :id', [{ id: 1 }]);
    expect(await after('script', reading)).toEqual(['item 1']);
    await expect(after('write', (subjob) => inside.writing(subjob, items(1, 2)))).rejects.toThrow(
      'find: it reads `items`, which save has begun to change',
    );
    await inside.rollBack();
    const again = transactionOn(db);
    const deleting = (subjob) => again.forRows(subjob, 'delete from items where id = :id', [{ id: 1 }]);
    await expect(after('script', deleting, again)).rejects.toThrow('which script has begun to change');
  });

  it('goes on after rejected rows', async () => {
    const { inside } = await withItems(1);
    const rejected = [];
    const sql = `insert into items values (:id, 'item 2')`;
    await inside.run((subjob) => inside.forRows(subjob, sql, [{ id: 1 }, { id: 2 }], (row) => rejected.push(row)));
    expect([rejected, await inside.read()]).toEqual([[{ id: 1 }], items(2)]);
  });

  it('goes on after a failed query that its reader excuses', async () => {
    const { db, inside } = await withItems(1);
    await inside.run((subjob) => {
      const reader = db.reader(subjob, { query: 'select * from nowhere' });
      inside.writing(subjob, items(1, 2));
      subjob.stage({ name: 'read' }, (stage) =>
        expect(reader.each(stage, () => undefined)).rejects.toThrow(/^fetch: .*nowhere/),
      );
    });
    await inside.commit();
    expect(await db.read()).toEqual(items(2));
  });

  it('reads a new table that a query names twice', async () => {
    const { db, inside } = await withItems(1);
    const pairs = 'select count(*) as n from items a, items b';
    await inside.write(items(2), { prepare: 'recreate' });
    expect(await inside.read({ query: pairs, columns: COUNT })).toEqual([{ n: 4 }]);
    await inside.write(items(1, 3));
    expect(await inside.read({ query: `with p as (${pairs}) select * from p`, columns: COUNT })).toEqual([{ n: 9 }]);
    await inside.commit();
    expect([await db.read(), await db.tables()]).toEqual([items(3), ['items']]);
  });

  it.each(['commit', 'delete from items returning *'])('lets no reader run %s', async (query) => {
    const { db, inside } = await withItems(1);
    await inside.write(items(1, 2));
    await expect(inside.read({ query })).rejects.toThrow(/^fetch: .*(returns rows|read-?only|would commit)/);
    await inside.rollBack();
    expect(await db.read()).toEqual(items(1));
  });
}
