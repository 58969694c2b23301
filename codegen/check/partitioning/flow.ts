// What is known of the rows at one point of a job: where they lie, and in what order.

import type { SortKey } from '../../../model/order.ts';
import type { Copies } from '../../../model/provision.ts';
import type { KeyedMethod, Partitioner } from '../../../model/route.ts';
import type { Column } from '../../../model/values/column.ts';

/** The names of columns that are known to hold one value. */
export type Aliases = readonly string[];

export interface Keyed {
  readonly method: KeyedMethod;
  readonly keys: readonly Aliases[];
}

export interface OrderKey {
  readonly names: Aliases;
  readonly descending: boolean;
  readonly nullsLast: boolean;
}

export interface Flow {
  /** `one`: all rows are in partition 0. `copies`: every partition has all of them. */
  readonly spread: 'one' | 'many' | 'copies';
  /** Each of these holds. Empty unless the spread is `many`. */
  readonly keyed: readonly Keyed[];
  /** The last link that moved the rows between partitions. */
  readonly placedBy?: { readonly link: string; readonly route: Partitioner };
  /** The node after it that lost what was known of the keys. */
  readonly keysLostAt?: string;
  /** Each partition is sorted on these. */
  readonly order: readonly OrderKey[];
  /** The link on which the partitions stopped having their rows in one-partition order. Absent while they do. */
  readonly orderLostOn?: string;
  /** The sort node whose order the one-partition order is, and what is left of its keys. */
  readonly sortedBy?: { readonly node: string; readonly order: readonly OrderKey[] };
}

export const SEQUENTIAL: Flow = { spread: 'one', keyed: [], order: [] };

/** A repeated key adds nothing, and where nulls go does not matter in a column that has none. */
export function toOrder(keys: readonly SortKey[], columns: readonly Column[]): OrderKey[] {
  return keys
    .filter(({ column }, at) => keys.findIndex((key) => key.column === column) === at)
    .map(({ column, order, nulls }) => ({
      names: [column],
      descending: order === 'desc',
      nullsLast: nulls === 'last' && columns.some(({ name, nullable }) => name === column && nullable),
    }));
}

export function toSortKey({ names, descending, nullsLast }: OrderKey, column = names[0] ?? ''): SortKey {
  return { column, ...(descending && { order: 'desc' }), ...(nullsLast && { nulls: 'last' }) };
}

/** The flow after a node that keeps only these columns. */
export function project(flow: Flow, copies: Copies, node: string): Flow {
  const renamed = (names: Aliases) => copies.filter(([input]) => names.includes(input)).map(([, output]) => output);
  const keyed = flow.keyed
    .map(({ method, keys }) => ({ method, keys: keys.map(renamed) }))
    .filter(({ keys }) => keys.every((names) => names.length > 0));
  function leading(order: readonly OrderKey[]): OrderKey[] {
    const kept = order.map((key) => ({ ...key, names: renamed(key.names) }));
    const lost = kept.findIndex(({ names }) => names.length === 0);
    return lost < 0 ? kept : kept.slice(0, lost);
  }
  const keysLostAt = flow.keyed.length > 0 && keyed.length === 0 ? node : flow.keysLostAt;
  const sortedBy = flow.sortedBy && { ...flow.sortedBy, order: leading(flow.sortedBy.order) };
  return { ...flow, keyed, keysLostAt, order: leading(flow.order), sortedBy };
}

/** Where the rows lie when each comes from one flow or the other. Ranges are left out, since two have different cuts. */
export function eitherPlacing(
  a: Flow,
  b: Flow,
  node: string,
): Pick<Flow, 'spread' | 'keyed' | 'placedBy' | 'keysLostAt'> {
  const keyed = a.keyed.flatMap(({ method, keys }) =>
    b.keyed
      .filter((other) => method !== 'range' && other.method === method && other.keys.length === keys.length)
      .map((other) => ({
        method,
        keys: keys.map((names, at) => names.filter((name) => other.keys[at]?.includes(name))),
      }))
      .filter((common) => common.keys.every((names) => names.length > 0)),
  );
  const { placedBy, keysLostAt } = a.placedBy ? a : b;
  const losesKeys = keyed.length === 0 && a.keyed.length + b.keyed.length > 0;
  return {
    spread: a.spread === b.spread ? a.spread : 'many',
    keyed,
    placedBy,
    keysLostAt: losesKeys ? node : keysLostAt,
  };
}
