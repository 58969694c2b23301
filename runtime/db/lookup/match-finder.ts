// Finds the rows of each key in a batch, and keeps those that the lookup's `match` asks for.

import type { SortKey } from '../../../model/order.ts';
import { typeOf, type Columns, type Value } from '../../../model/values/column.ts';
import { RowError } from '../../../model/values/row-error.ts';
import { packerFor } from '../../rows/batch.ts';
import { rowOrder, type MapKey } from '../../rows/key-encoding.ts';
import { rowMaker } from '../../rows/row-shape.ts';
import { DatabaseError } from '../database-error.ts';
import type { Cell } from '../driver.ts';
import { cellReader } from '../values/cell-reader.ts';
import { withZeroDates, type ZeroDates } from '../values/zero-dates.ts';
import type { LookupSource } from './lookup-source.ts';
import type { KeyValue } from './narrowing.ts';

export interface MatchSettings<Found> {
  readonly columns: Columns<Found>;
  readonly match?: 'unique' | 'first' | 'last' | 'all';
  readonly orderBy?: readonly SortKey[];
  readonly zeroDates?: 'fail' | 'null';
}

export interface Matches<Found> {
  rows: Found[];
  /** Roughly the memory that they take. */
  bytes: number;
}

export interface WantedKey<Found> {
  readonly identity: MapKey;
  readonly values: readonly KeyValue[];
  /** Empty until it is found. */
  readonly matches: Matches<Found>;
  describe(): string;
}

/** The function fills in each key's matches. It gives false, with some left out, if they take too much memory. */
export function matchFinder<Found>(
  source: LookupSource,
  { columns, match = 'unique', orderBy = [], zeroDates }: MatchSettings<Found>,
  identify: (values: readonly Value[]) => MapKey,
): (keys: readonly WantedKey<Found>[], mostBytes: number) => Promise<boolean> {
  const decode = rowDecoder(columns, zeroDates === 'null' ? 'null' : 'reject');
  const packer = packerFor(columns);
  // A database gives rows in no fixed order, so ties are broken by all that could tell two rows apart.
  const compare = rowOrder<Found>(columns, [...orderBy, ...columns.map(({ name }) => ({ column: name }))]);

  /** Gives the bytes that this adds. */
  function keep(key: WantedKey<Found>, row: Found): number {
    const { matches } = key;
    const [[held], before] = [matches.rows, matches.bytes];
    if (held === undefined || match === 'all') {
      matches.rows.push(row);
      matches.bytes += packer.bytesOf(row);
    } else if (match === 'unique') {
      throw new DatabaseError(`more than one row matches ${key.describe()}. Set match to first, last or all.`);
    } else if (match === 'first' ? compare(row, held) < 0 : compare(row, held) > 0) {
      matches.rows = [row];
      matches.bytes = packer.bytesOf(row);
    }
    return matches.bytes - before;
  }

  return async (keys, mostBytes) => {
    let bytes = 0;
    for await (const { keys: asked, chunks } of source.find(keys)) {
      const byIdentity = new Map(asked.map((key) => [key.identity, key]));
      // A result that has become too large is still taken to its end, or it would cost the connection.
      for await (const { rows } of chunks) {
        for (const cells of rows) {
          const values = bytes > mostBytes ? undefined : source.keyOf(cells);
          const key = values && byIdentity.get(identify(values));
          if (key) bytes += keep(key, decode(cells, key));
        }
      }
      if (bytes > mostBytes) return false;
    }
    for (const { matches } of keys) matches.rows.sort(compare);
    return true;
  };
}

function rowDecoder<Found>(
  columns: Columns<Found>,
  zeroDates: ZeroDates,
): (cells: readonly Cell[], key: WantedKey<Found>) => Found {
  const fields = columns.map((column) => ({
    name: column.name,
    read: withZeroDates(cellReader(typeOf(column), column.nullable ?? false), column, zeroDates),
  }));
  const makeRow = rowMaker<Found>(columns);
  return (cells, key) =>
    makeRow(
      fields.map(({ name, read }, at) => {
        try {
          return read(cells[key.values.length + at] ?? null);
        } catch (error) {
          if (!(error instanceof RowError)) throw error;
          throw new DatabaseError(`in the row for ${key.describe()}, column \`${name}\`: ${error.message}`);
        }
      }),
    );
}
