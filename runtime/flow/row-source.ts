import type { Batch } from '../rows/batch.ts';
import type { RowHandler, Stage, Subjob } from '../run/subjob.ts';

/** Rows that a stage can pull. */
export interface RowSource<Row> {
  /** Never an empty batch. Undefined at the end. */
  next(stage: Stage): Promise<Batch<Row> | undefined>;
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
