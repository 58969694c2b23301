import type { Columns } from '../../../model/values/column.ts';
import { singleRows, type RowSource, type SingleRows } from '../../flow/row-source.ts';
import { keyOf, rowOrder, type Key, type KeyList } from '../../rows/key-encoding.ts';
import { linkOrderCheck, type OrderCheck } from '../../rows/order-check.ts';
import type { Position } from '../../rows/position.ts';
import { JobError } from '../../run/job-error.ts';
import type { Stage } from '../../run/subjob.ts';

/** One input of a merge. It must be sorted on its keys, ascending with nulls first. */
export interface SortedInput<Row> {
  readonly link: string;
  readonly rows: RowSource<Row>;
  readonly columns: Columns<Row>;
  readonly keys: readonly string[];
}

/** Walks a sorted input and verifies it. To move on: `if (!cursor.step()) await cursor.refill()`. */
export class SortedCursor<Row> {
  /** Undefined at the end. */
  row?: Row;
  /** Whether the row's key differs from that of the row before. */
  isNewKey = true;
  readonly key: Key<Row>;
  private readonly rows: SingleRows<Row>;
  private readonly checkOrder: OrderCheck<Row>;

  constructor(
    node: string,
    input: Omit<SortedInput<Row>, 'keys'> & { readonly keys: KeyList },
    private readonly stage: Stage,
  ) {
    this.checkOrder = linkOrderCheck({ node, ...input }, input.keys);
    this.rows = singleRows(input.rows);
    this.key = keyOf(input.columns, input.keys);
  }

  get position(): Position {
    return this.rows.position;
  }

  /** Moves to the next row, if that needs no waiting. */
  step(): boolean {
    const row = (this.row = this.rows.take());
    this.isNewKey = row === undefined || this.checkOrder(row);
    return row !== undefined;
  }

  async refill(): Promise<void> {
    do await this.stage.pause();
    while ((await this.rows.refill(this.stage)) && !this.step());
  }
}

/** Gives a function that is negative if only the first cursor has the lowest key, and positive if only the second has. */
export function leadOf<A, B>(first: SortedInput<A>, second: SortedInput<B>) {
  const order = rowOrder<A, B>(first.columns, first.keys, second.keys);
  return (a: A | undefined, b: B | undefined) => (a === undefined ? 1 : b === undefined ? -1 : order(a, b));
}

export function refuseRepeatedKey<Row>(node: string, cursor: SortedCursor<Row>, { link }: SortedInput<Row>): void {
  const { row, key, isNewKey } = cursor;
  if (row === undefined || isNewKey) return;
  const repeated = key.describe(row);
  throw new JobError(`the link ${link} has ${repeated} more than once. Dedupe it, or add a key.`, { node, link });
}
