import type { Columns, Value } from '../../model/values/column.ts';
import { keyOf, type MapKey } from '../rows/key-encoding.ts';
import { encodePosition, type Position } from '../rows/position.ts';
import { rowMaker } from '../rows/row-shape.ts';
import { JobError } from '../run/job-error.ts';
import type { RowHandler, Subjob } from '../run/subjob.ts';

export type OrNulls<Row> = { readonly [Name in keyof Row]: Row[Name] | null };

/** A map's lookup. A null key matches nothing. The `OrNulls` forms give a row of nulls for a miss. */
export interface LookupTable<Row> {
  add(row: Row): void;
  find(...key: Value[]): Row | undefined;
  findOrNulls(...key: Value[]): OrNulls<Row>;
  findAll(...key: Value[]): readonly Row[];
  findAllOrNulls(...key: Value[]): readonly OrNulls<Row>[];
}

interface LookupSettings<Row> {
  readonly node: string;
  readonly link: string;
  readonly columns: Columns<Row>;
  readonly keys: readonly string[];
  readonly match: 'unique' | 'first' | 'last' | 'all';
}

/** The rows of one key, for `all`. */
interface Matches<Row> {
  rows: Row[];
  /** Until the first search, which puts the rows in their one-partition order. */
  positions?: Position[];
}

export function lookupTable<Row extends object>(
  subjob: Subjob,
  { node, link, columns, keys, match }: LookupSettings<Row>,
): LookupTable<Row> {
  const key = keyOf<Row>(columns, keys);
  const one = new Map<MapKey, Row>();
  const all = new Map<MapKey, Matches<Row>>();
  const nulls = rowMaker<OrNulls<Row>>(columns)(columns.map(() => null));

  function addMatch(identity: MapKey, row: Row): void {
    const matches = all.get(identity) ?? { rows: [], positions: subjob.needsPositions ? [] : undefined };
    all.set(identity, matches);
    matches.rows.push(row);
    matches.positions?.push(subjob.position);
  }

  const search = (...values: Value[]) => one.get(key.identify(values));
  function searchAll(...values: Value[]): readonly Row[] {
    const matches = all.get(key.identify(values));
    if (matches?.positions) restoreOrder(matches, matches.positions);
    return matches?.rows ?? [];
  }

  const { onLookup } = subjob.tap(link);
  const find = onLookup ? telling(search, (row) => onLookup(row ? [row] : [])) : search;
  const findAll = onLookup ? telling(searchAll, onLookup) : searchAll;

  return {
    add(row) {
      const values = key.values(row);
      if (values.includes(null)) return;
      const identity = key.identify(values);
      if (match === 'all') addMatch(identity, row);
      else if (match === 'last' || !one.has(identity)) one.set(identity, row);
      else if (match === 'unique') {
        const repeat =
          keys.length > 0
            ? `has ${key.describe(row)} more than once. Set its match to first, last or all`
            : 'has no key, and more than one row. Give it a key, or set its match to all to pair every row with every row';
        throw new JobError(`the lookup ${link} ${repeat}.`, { node, link });
      }
    },
    find,
    findAll,
    findOrNulls: (...values) => find(...values) ?? nulls,
    findAllOrNulls(...values) {
      const rows = findAll(...values);
      return rows.length > 0 ? rows : [nulls];
    },
  };
}

function telling<Found>(search: (...key: Value[]) => Found, tell: (found: Found) => void): typeof search {
  return (...key) => {
    const found = search(...key);
    tell(found);
    return found;
  };
}

function restoreOrder<Row>(matches: Matches<Row>, positions: readonly Position[]): void {
  matches.rows = matches.rows
    .map((row, at) => ({ row, position: positions[at] ?? 0 }))
    .sort((a, b) => (a.position < b.position ? -1 : a.position > b.position ? 1 : 0))
    .map(({ row }) => row);
  matches.positions = undefined;
}

/** Passes on the rows that one row has become, each at a position of its own. */
export function spread<Row>(subjob: Subjob, rows: readonly Row[], onRow: RowHandler<Row>): void {
  const { position, needsPositions } = subjob;
  for (const [at, row] of rows.entries()) {
    if (needsPositions) subjob.position = encodePosition(position) + encodePosition(at);
    onRow(row);
  }
  subjob.position = position;
}
