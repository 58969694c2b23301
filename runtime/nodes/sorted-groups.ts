import type { SortKey } from '../../model/order.ts';
import type { Columns } from '../../model/values/column.ts';
import { keyOf } from '../rows/key-encoding.ts';
import { linkOrderCheck } from '../rows/order-check.ts';

/** The input of a node that takes each run of equal keys as a group. */
export interface SortedGroups {
  readonly node: string;
  readonly link: string;
  /** The group keys, as the input is sorted on them. */
  readonly order: readonly SortKey[];
  /** The job says not to verify the order. */
  readonly trusted?: boolean;
}

/** Gives each row's encoded key. */
export function groupKeyReader<Row>(input: SortedGroups, columns: Columns<Row>): (row: Row) => string {
  const key = keyOf<Row>(columns, input.order);
  return input.trusted ? (row) => key.encode(row) : linkOrderCheck({ ...input, columns }, input.order);
}
