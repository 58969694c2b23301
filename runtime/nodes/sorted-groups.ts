import type { SortKey } from '../../model/order.ts';
import type { Columns } from '../../model/values/column.ts';
import { linkOrderCheck, orderCheck, type OrderCheck } from '../rows/order-check.ts';

/** The input of a node that takes each run of equal keys as a group. */
export interface SortedGroups {
  readonly node: string;
  readonly link: string;
  /** The group keys, as the input is sorted on them. */
  readonly order: readonly SortKey[];
  /** The job says not to verify the order. */
  readonly trusted?: boolean;
}

/** Says of each row whether it starts a group. */
export function groupStarts<Row>(input: SortedGroups, columns: Columns<Row>): OrderCheck<Row> {
  return input.trusted ? orderCheck(columns, input.order) : linkOrderCheck({ ...input, columns }, input.order);
}
