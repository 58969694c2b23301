// What a writer does, on every kind of database.

import fc from 'fast-check';
import { describe, expect, it } from 'vitest';

import type { AnyRow, Value } from '../../../model/values/column.ts';
import { ROUNDS } from '../../support/rounds.ts';
import { killWhileWriting } from './kill-while-writing.ts';
import { columnsOf, items, type TestDatabase } from './test-database.ts';

const EXTREMES: Record<string, Value[]> = {
  int: ['-9223372036854775808', '9223372036854775807', 9007199254740991, 0],
  'decimal(38,10)': ['-9999999999999999999999999999.9999999999', '9007199254740993', 1.1, 1e-10],
  'decimal(38,38)': ['0.12345678901234567890123456789012345678', -0.5],
  'decimal(15,2)': [9999999999999.99, -0.01, 3],
  double: [0.1 + 0.2, 5e-324, Number.MAX_VALUE, 1e21, -3],
  string: ['', '007', ' a ', `'"\\?`, '\ufeff😀\n', 'a\0b', 'x'.repeat(70_000)],
  'string(2)': ['😀😀', 'a '],
  boolean: [true, false],
  date: ['0001-01-01', '9999-12-31', '1582-10-10'],
  time: ['00:00:00', '23:59:59.999999', '08:05:00.025'],
  timestamp: ['0001-01-01 00:00:00', '9999-12-31 23:59:59.999999', '2024-03-31 02:30:00.0025'],
  bytes: [new Uint8Array(), Uint8Array.of(0, 255, 39, 92)],
  json: ['{"b": 1.10, "a": 123456789012345678901234567890}', '1.50', 'null'],
};

const heldBy = (db: TestDatabase, values: Value[]) => values.filter((a) => !db.isPostgres || a !== 'a\0b');

export function writingBehaviours(fresh: () => Promise<TestDatabase>): void {
  describe('created tables', () => {
    it.each(Object.entries(EXTREMES))('hold every %s exactly', async (type, values) => {
      const db = await fresh();
      const columns = columnsOf('id int', `a ${type}?`);
      const rows = [...heldBy(db, values), null].map((a, id) => ({ id, a }));
      await db.write(rows, { columns });
      expect(await db.read({ columns })).toEqual(rows);
    });

    it.each(Object.entries(EXTREMES))('find rows by a key of %s', async (type, values) => {
      const db = await fresh();
      const columns = columnsOf('id int', `a ${type}`);
      const rows = heldBy(db, values)
        .filter((a) => String(a).length < 100)
        .map((a, id) => ({ id, a }));
      await db.write(rows, { columns, keys: ['a'] });
      const changed = [...rows, ...rows, ...rows, ...rows].map((row) => ({ ...row, id: row.id + 10 }));
      const { totals } = await db.write(changed, { columns, keys: ['a'], action: 'update' });
      expect(totals.written).toBe(changed.length);
      expect(await db.read({ columns })).toEqual(changed.slice(0, rows.length));
    });

    it('tell text apart by case, accents and trailing spaces', async () => {
      const db = await fresh();
      const rows = ['a', 'A', 'á', 'a ', '😀', '😁'].map((name, id) => ({ id, name }));
      await db.write(rows, { keys: ['name'], action: 'upsert' });
      expect(await db.read()).toEqual(rows);
      expect(await db.sql(`select id from items where name = 'a'`)).toEqual([['0']]);
    });

    it('order, sum and compare the ordinary values of a wide decimal as numbers', async () => {
      const db = await fresh();
      await db.write([{ a: 10 }, { a: 9.5 }, { a: -2.25 }], { columns: columnsOf('a decimal(38,2)') });
      const numbers = async (sql: string) => (await db.sql(sql)).flat().map(Number);
      expect(await numbers('select a from items order by a')).toEqual([-2.25, 9.5, 10]);
      expect(await numbers('select sum(a) from items where a > 9')).toEqual([19.5]);
    });

    it.each(['insert', 'upsert', 'update', 'delete'] as const)('take any names, for %s', async (action) => {
      const db = await fresh();
      const names = ['select', 'a"b`c', `it's ? :x`, 'Größe.1', '__proto__'];
      const table = 'order "1".`2`?';
      const options = { table, columns: columnsOf(...names.map((name) => `${name} int`)), keys: names.slice(1, 3) };
      const rows = (from: number) => items(8, from).map(({ id }) => Object.fromEntries(names.map((n) => [n, id])));
      await db.write(rows(1), options);
      const { totals } = await db.write(rows(action === 'insert' ? 9 : 1), { ...options, action });
      expect(totals.written).toBe(8);
      expect(await db.tables()).toEqual([table]);
    });

    it('take many wide columns', async () => {
      const db = await fresh();
      const specs = items(150).map(({ id }) => `c${id} string(${id % 2 === 0 ? 60 : 4000})`);
      const columns = columnsOf('id int', ...specs);
      const rows = items(600).map(({ id }) => Object.fromEntries(columns.map(({ name }, at) => [name, at ? 'é' : id])));
      await db.write(rows, { columns });
      expect(await db.read({ columns })).toEqual(rows);
    });

    it('refuse a null key, and never invent one', async () => {
      const db = await fresh();
      const options = { columns: columnsOf('id int?', 'name string'), keys: ['id'], rejects: true };
      for (const action of ['insert', 'upsert'] as const) {
        expect((await db.write([{ id: null, name: 'a' }], { ...options, action })).rejected).toHaveLength(1);
      }
    });
  });

  describe('preparing', () => {
    it.each([
      ['create-if-missing', 3],
      ['none', 3],
      ['clear', 1],
      ['recreate', 1],
    ] as const)('%s leaves %d rows', async (prepare, count) => {
      const db = await fresh();
      await db.write(items(2));
      await db.write(items(1, 3), { prepare });
      expect(await db.read()).toHaveLength(count);
      expect(await db.tables()).toEqual(['items']);
    });

    it('creates a table even for no rows', async () => {
      const db = await fresh();
      await db.write([]);
      expect(await db.read()).toEqual([]);
    });

    it.each(['none', 'clear'] as const)('%s needs the table', async (prepare) => {
      const db = await fresh();
      await expect(db.write([], { prepare })).rejects.toThrow('save: table `items`: it does not exist');
    });

    it('names a column that the table lacks, before any row', async () => {
      const db = await fresh();
      await db.run('create table items (id int, title text)');
      await expect(db.write([])).rejects.toThrow('save: table `items`: it has no column `name`. It has `id`, `title`.');
    });

    it('will not recreate a parent under its children', async () => {
      const db = await fresh();
      await db.run(
        'create table items (id bigint primary key, name text)',
        'create table parts (id bigint, name text, foreign key (id) references items (id) on delete cascade)',
      );
      await expect(db.write([], { prepare: 'recreate' })).rejects.toThrow('`parts` has a foreign key to it');
    });
  });

  describe('actions', () => {
    const TABLES = {
      'a primary key': 'id bigint primary key, name varchar(20)',
      'no index': 'id bigint, name varchar(20)',
      'another unique index': 'id bigint primary key, name varchar(20) unique',
      'only another unique index': 'id bigint, name varchar(20) unique',
    };
    const someRows = fc.array(
      fc.record({ id: fc.integer({ min: 1, max: 80 }), name: fc.integer({ min: 1, max: 60 }).map((n) => `n${n}`) }),
      { maxLength: 50, size: 'max' },
    );
    const someSteps = fc.array(fc.tuple(fc.constantFrom('upsert', 'upsert', 'update', 'delete'), someRows));

    it.each(Object.entries(TABLES))('match a row-by-row model on a table with %s', async (_, definition) => {
      const db = await fresh();
      await db.run(`create table items (${definition})`);
      const model = new Map<number, string>();
      function applies(action: string, { id, name }: { id: number; name: string }): boolean {
        if (action === 'delete') return model.delete(id);
        const isTaken = definition.includes('unique') && [...model].some((row) => row[1] === name && row[0] !== id);
        if (isTaken || (action === 'update' && !model.has(id))) return false;
        model.set(id, name);
        return true;
      }

      for (const [action, rows] of fc.sample(someSteps, { numRuns: 3 * ROUNDS, seed: 1 }).flat()) {
        const { rejected } = await db.write(rows, { action, keys: ['id'], rejects: true });
        expect(rejected.map(({ row }) => row)).toEqual(rows.filter((row) => !applies(action, row)));
        expect(await db.read()).toEqual([...model].sort(([a], [b]) => a - b).map(([id, name]) => ({ id, name })));
      }
    });

    it('counts the rows that an update did not find, and not those it left the same', async () => {
      const db = await fresh();
      await db.write(items(10), { keys: ['id'] });
      const { notes, totals } = await db.write(items(12), { keys: ['id'], action: 'update' });
      expect(notes).toEqual([expect.stringContaining('save: 2 rows found nothing to update in `items`')]);
      expect(totals).toMatchObject({ written: 10, rejected: 0 });
    });

    it('deletes by key, whatever else the rows hold', async () => {
      const db = await fresh();
      await db.write(items(2), { keys: ['id'] });
      const options = { columns: columnsOf('why string', 'id int'), keys: ['id'], rejects: true };
      const rows = [1, 7].map((id) => ({ why: 'gone', id }));
      const { rejected } = await db.write(rows, { ...options, action: 'delete' });
      expect(rejected).toMatchObject([{ row: rows[1], error: 'no row of `items` has id = 7' }]);
      expect(await db.read()).toEqual(items(1, 2));
    });

    it('upserts some of the columns, or only keys, and leaves the others', async () => {
      const db = await fresh();
      await db.run('create table items (id bigint primary key, name varchar(20) not null)');
      await db.write(items(8));
      await db.write(items(8), { columns: columnsOf('id int'), keys: ['id'], action: 'upsert' });
      expect(await db.read()).toEqual(items(8));
    });
  });

  describe('refused rows', () => {
    it('fail the job, naming the node, the table, the key and the cause', async () => {
      const db = await fresh();
      await expect(db.write([...items(100), ...items(1, 42)], { keys: ['id'] })).rejects.toThrow(
        /^save: table `items` refused the row with id = 42: (UNIQUE.*items\.|Duplicate entry|duplicate key.*items_pkey).*\. Link the reject port .* upsert/,
      );
    });

    it('go to the reject port in order, and the rest are written', async () => {
      const db = await fresh();
      await db.run('create table items (id bigint primary key, name varchar(20) not null, check (id <> 2000))');
      const rows: AnyRow[] = items(3000);
      rows[7] = { id: 1, name: 'again' };
      rows[2999] = { id: 3000, name: null };
      const { rejected, totals } = await db.write(rows, { rejects: true });
      expect(rejected.map(({ row, position }) => [row.id, position])).toEqual(
        [1, 2000, 3000].map((id, at) => [id, at]),
      );
      expect(totals).toMatchObject({ written: 2997, rejected: 3 });
      expect(await db.read()).toHaveLength(2997);
    });

    it('can be written to another table of the same database', async () => {
      const db = await fresh();
      const subjob = db.subjob();
      const again = db.writer(subjob, { table: 'again' });
      const first = db.writer(subjob, { keys: ['id'] }, again.write);
      await subjob.run(async () => {
        [...items(3), ...items(2)].forEach(first.write);
        await first.finish();
        await again.finish();
      });
      expect(await db.read({ query: 'select * from again' })).toEqual(items(2));
    });
  });

  describe('one transaction', () => {
    it('clears children first and writes parents first, even while stages overlap', async () => {
      const db = await fresh();
      await db.run(
        'create table items (id bigint primary key, name text)',
        'create table parts (id bigint, name text, foreign key (id) references items (id))',
        `insert into items values (1, 'old')`,
        `insert into parts values (1, 'old')`,
      );
      const subjob = db.subjob();
      const parents = db.writer(subjob, { prepare: 'clear' });
      const children = db.writer(subjob, { prepare: 'clear', table: 'parts' });
      await subjob.run(async (stage) => {
        const pauses: Promise<void>[] = [];
        for (const row of items(300)) {
          children.write(row);
          parents.write(row);
          pauses.push(stage.pause());
          await new Promise(setImmediate);
        }
        await Promise.all([children.finish(), parents.finish(), ...pauses]);
      });
      expect(subjob.targets).toHaveLength(1);
      expect(await db.read({ query: 'select * from parts order by id' })).toEqual(items(300));
    });

    it.each(['create-if-missing', 'recreate'] as const)('lets two writers %s one table', async (prepare) => {
      const db = await fresh();
      const subjob = db.subjob();
      const writers = [db.writer(subjob, { prepare }), db.writer(subjob, { prepare })];
      await subjob.run(async () => writers.forEach((writer, at) => items(2, 1 + 2 * at).forEach(writer.write)));
      expect(await db.read()).toEqual(items(4));
    });

    it.each(['create-if-missing', 'recreate', 'clear', 'none'] as const)(
      'changes nothing when the subjob fails, with prepare %s',
      async (prepare) => {
        const db = await fresh();
        await db.write(items(2));
        const subjob = db.subjob();
        const writers = [db.writer(subjob, { prepare }), db.writer(subjob, { table: 'new' })];
        const running = subjob.run(async (stage) => {
          for (const writer of writers) items(3000, 10).forEach(writer.write);
          await stage.pause();
          throw new Error('cancelled');
        });
        await expect(running).rejects.toThrow('cancelled');
        expect(await db.read()).toEqual(items(2));
        expect(await db.tables()).toEqual(['items']);
      },
    );

    it.each(['upsert', 'update', 'delete'] as const)('undoes batches of %s when the subjob fails', async (action) => {
      const db = await fresh();
      await db.write(items(3000));
      const subjob = db.subjob();
      const writer = db.writer(subjob, { action, keys: ['id'] });
      const running = subjob.run(async () => {
        for (const { id } of items(4000)) writer.write({ id, name: 'changed' });
        await writer.finish();
        throw new Error('cancelled');
      });
      await expect(running).rejects.toThrow('cancelled');
      expect(await db.read()).toEqual(items(3000));
    });

    it('changes nothing when the process is killed, and the next run clears up', async () => {
      const db = await fresh();
      await db.write(items(2));
      await killWhileWriting(db);
      expect(await db.read()).toEqual(items(2));
      await expect.poll(() => db.write([]).then(() => db.tables()), { timeout: 10_000 }).toEqual(['items']);
    });
  });
}
