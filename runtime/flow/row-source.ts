import { emptyBatch, type Batch } from '../rows/batch.ts';
import type { Position } from '../rows/position.ts';
import type { RowHandler, Stage, Subjob } from '../run/subjob.ts';

/** Rows that a stage can pull. */
export interface RowSource<Row> {
  /** Never an empty batch. Undefined at the end. */
  next(stage: Stage): Promise<Batch<Row> | undefined>;
  /** Where it makes its rows as they are asked for. Rows that never wait in a batch cost the garbage collector nothing. */
  readonly single?: SingleRows<Row>;
}

export interface SingleRows<Row> {
  /** The next row, if that needs no waiting. */
  take(): Row | undefined;
  /** Of the row last taken. */
  readonly position: Position;
  /** For when `take` has given nothing. False at the end. */
  refill(stage: Stage): Promise<boolean>;
}

/** Passes on every row of a source, each at its position. */
export async function drain<Row>(
  subjob: Subjob,
  stage: Stage,
  source: RowSource<Row>,
  onRow: RowHandler<Row>,
): Promise<void> {
  for (let batch = await source.next(stage); batch; batch = await source.next(stage)) {
    let at = 0;
    for (const row of batch.rows) {
      subjob.position = batch.positions[at++] ?? 0;
      onRow(row);
    }
    await stage.pause();
  }
}

/** Any source's rows, one at a time. */
export function singleRows<Row>(source: RowSource<Row>): SingleRows<Row> {
  return source.single ?? new BatchRows(source);
}

class BatchRows<Row> implements SingleRows<Row> {
  private batch = emptyBatch<Row>();
  private taken = 0;

  constructor(private readonly source: RowSource<Row>) {}

  get position(): Position {
    return this.batch.positions[this.taken - 1] ?? 0;
  }

  take(): Row | undefined {
    const { rows } = this.batch;
    return this.taken < rows.length ? rows[this.taken++] : undefined;
  }

  async refill(stage: Stage): Promise<boolean> {
    this.batch = (await this.source.next(stage)) ?? emptyBatch();
    this.taken = 0;
    return this.batch.rows.length > 0;
  }
}
