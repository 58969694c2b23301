// Holds lookup-db against read-db and a map's lookup, which compare keys as jobs do.

import fc from 'fast-check';
import { expect, it } from 'vitest';

import type { AnyRow, Column } from '../../../../model/values/column.ts';
import type { SqlDialect } from '../../../../model/values/sql-text.ts';
import { memoryBudget } from '../../../../runtime/flow/memory-budget.ts';
import { SpillSpace } from '../../../../runtime/flow/spill-space.ts';
import { lookupTable } from '../../../../runtime/nodes/lookup/lookup-table.ts';
import type { Subjob } from '../../../../runtime/run/subjob.ts';
import { Tap } from '../../../../runtime/run/trace/tap.ts';
import { ROUNDS } from '../../../support/rounds.ts';
import type { TestDatabase } from '../test-database.ts';
import { lookUp } from './sql-nodes.ts';
import { NEAR_MISSES, POSTGRES_TYPES, STORED_KEYS } from './stored-keys.ts';

const RANDOM_CASES = 15 * ROUNDS;
const STORED_ROWS = 40;
const N: Column = { name: 'n', type: 'int' };

/** A table with a column for each stored key. Its first rows have every value, and the others are drawn. */
async function fill(db: TestDatabase, dialect: SqlDialect): Promise<Column[]> {
  const stored = STORED_KEYS[dialect];
  const draws = fc.sample(fc.array(fc.nat(), { minLength: stored.length, maxLength: stored.length }), {
    seed: 1,
    numRuns: STORED_ROWS,
    unbiased: true,
  });
  const rows = draws.map((drawn, n) => [
    n,
    ...stored.map(({ values }, at) => values[n] ?? values[(drawn[at] ?? 0) % (values.length + 1)] ?? 'null'),
  ]);
  await db.run(
    ...(dialect === 'postgres' ? POSTGRES_TYPES : []),
    `create table items (n int, ${stored.map(({ declared }, at) => `k${at} ${declared}`).join(', ')})`,
    `insert into items values ${rows
      .toReversed()
      .map((row) => `(${row.join(', ')})`)
      .join(', ')}`,
    'create index some_keys on items (k0, k3)',
  );
  return stored.flatMap(({ types }, at) =>
    types.map((type) => ({ name: `k${at} as ${type}`, from: `k${at}`, type, nullable: true })),
  );
}

type Match = 'first' | 'last' | 'all';

function byMap(table: readonly AnyRow[], keys: readonly Column[], match: Match, rows: readonly AnyRow[]): AnyRow[] {
  const subjob: Pick<Subjob, 'tap' | 'needsPositions' | 'position' | 'spillSpace'> = {
    spillSpace: new SpillSpace(memoryBudget(2 ** 30, 1)),
    tap: () => new Tap(),
    needsPositions: false,
    position: 0,
  };
  const names = keys.map(({ name }) => name);
  const lookup = lookupTable<AnyRow>(subjob as Subjob, {
    node: 'map',
    link: 'items',
    columns: [N, ...keys],
    keys: names,
    match,
  });
  for (const row of table) lookup.add(row);
  return rows.flatMap((row) => {
    const key = names.map((name) => row[name] ?? null);
    return (match === 'all' ? lookup.findAllOrNulls(...key) : [lookup.findOrNulls(...key)]).map(({ n = null }) => ({
      ...row,
      n,
    }));
  });
}

export function lookupProperty(open: () => Promise<TestDatabase>, dialect: SqlDialect): void {
  it(
    'a lookup gives the rows of read-db and a map, for keys of any types',
    { timeout: 60_000 + RANDOM_CASES * 200 },
    async () => {
      const db = await open();
      const columns = await fill(db, dialect);
      const table = await db.read({ query: 'select * from items order by n', columns: [N, ...columns] });

      async function check(input: readonly Column[], rows: readonly AnyRow[], match: Match, options = {}) {
        const keys = input.map(({ name, from = name }) => ({ column: name, equals: from }));
        const subject = input
          .map(({ name, from = '' }) => `${name} (${STORED_KEYS[dialect][Number(from.slice(1))]?.declared})`)
          .join(', ');
        const { out } = await lookUp(db, rows, { input, keys, columns: [N], match, ...options }).catch(
          (error: unknown) => ({ out: error }),
        );
        expect.soft(out, subject).toEqual(byMap(table, input, match, rows));
      }
      const candidates = ({ name, type }: Column) => [
        ...new Set([...table.map((row) => row[name] ?? null), ...(NEAR_MISSES[type] ?? [])]),
      ];

      // Keys go a few at a time, or one that finds many rows would hide another that finds too few.
      for (const column of columns) {
        await check(
          [column],
          candidates(column).map((value) => ({ [column.name]: value })),
          'all',
          { batchSize: 2 },
        );
      }

      // MySQL types JSON in a subquery, and unsigned numbers in a list of rows, in ways of their own.
      for (const column of columns.filter(({ from = '' }) =>
        /json|unsigned/.test(STORED_KEYS[dialect][Number(from.slice(1))]?.declared ?? ''),
      )) {
        await check([column, ...columns.slice(0, 1)], table, 'all', { query: 'select * from items' });
      }

      const round = fc.uniqueArray(fc.constantFrom(...columns), { minLength: 1, maxLength: 3 }).chain((input) => {
        const copied = fc
          .constantFrom(...table)
          .map((row) => Object.fromEntries(input.map(({ name }) => [name, row[name] ?? null])));
        const mixed = fc.record(
          Object.fromEntries(input.map((column) => [column.name, fc.constantFrom(...candidates(column))])),
          { noNullPrototype: true },
        );
        const options = fc.record({
          batchSize: fc.constantFrom(1, 7, 1000),
          cacheSize: fc.constantFrom(0, 3, 1000),
          query: fc.constantFrom(undefined, 'select * from items'),
        });
        return fc.tuple(
          fc.constant(input),
          fc.array(fc.oneof(copied, mixed), { minLength: 5, maxLength: 25 }),
          fc.constantFrom<Match>('first', 'last', 'all'),
          options,
        );
      });
      for (const drawn of fc.sample(round, { seed: 5, numRuns: RANDOM_CASES, unbiased: true })) await check(...drawn);
    },
  );
}
