import { BATCH_ROWS } from '../rows/batch.ts';
import type { RowHandler, Stage, Subjob } from '../run/subjob.ts';

/** Drives a stage with rows that the job has made itself, and which therefore do not count as read. */
export async function giveRows<Row>(subjob: Subjob, stage: Stage, rows: Iterable<Row>, onRow: RowHandler<Row>) {
  let given = 0;
  for (const row of rows) {
    subjob.position = given++;
    onRow(row);
    if (given % BATCH_ROWS === 0) await stage.pause();
  }
  await stage.pause();
}
