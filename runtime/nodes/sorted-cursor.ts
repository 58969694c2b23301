import type { Columns } from '../../model/values/column.ts';
import type { RowSource } from '../flow/row-source.ts';
import { emptyBatch } from '../rows/batch.ts';
import { linkOrderCheck } from '../rows/order-check.ts';
import { encodePosition } from '../rows/position.ts';
import type { Stage } from '../run/subjob.ts';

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
  key = '';
  private batch = emptyBatch<Row>();
  private at = 0;
  private readonly checkOrder: (row: Row) => string;

  constructor(
    node: string,
    private readonly input: SortedInput<Row>,
    private readonly stage: Stage,
  ) {
    this.checkOrder = linkOrderCheck({ node, ...input }, input.keys);
  }

  get position(): string {
    return encodePosition(this.batch.positions[this.at] ?? 0);
  }

  /** Moves to the batch's next row, if it has one. */
  step(): boolean {
    this.row = this.batch.rows[++this.at];
    if (this.row !== undefined) this.key = this.checkOrder(this.row);
    return this.row !== undefined;
  }

  async refill(): Promise<void> {
    await this.stage.pause();
    this.batch = (await this.input.rows.next(this.stage)) ?? emptyBatch();
    this.at = -1;
    this.step();
  }

  /** Whether this has a row that goes before any of the other's. */
  leads(other: { readonly row?: unknown; readonly key: string }): boolean {
    return other.row === undefined || this.key < other.key;
  }
}
