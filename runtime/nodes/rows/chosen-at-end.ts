import type { Columns } from '../../../model/values/column.ts';
import { drain } from '../../flow/row-source.ts';
import { Spool } from '../../flow/spool.ts';
import { BATCH_ROWS, emptyBatch, packerFor, type Batch } from '../../rows/batch.ts';
import type { RowHandler, Stage, Subjob } from '../../run/subjob.ts';

export interface Choice<Row> {
  readonly node: string;
  readonly columns: Columns<Row>;
  readonly onChosen?: RowHandler<Row>;
  readonly onRest?: RowHandler<Row>;
}

export interface ChosenAtEnd<Row> {
  add(row: Row): void;
  run(stage: Stage): Promise<void>;
}

/**
 * Holds rows until their total is known, then asks of each in turn whether it is chosen. `left` counts that row and those
 * after it. Rows before the last `needed` may be forgotten.
 */
export function chosenAtEnd<Row>(
  subjob: Subjob,
  { columns, onChosen, onRest }: Choice<Row>,
  isChosen: (left: number) => boolean,
  needed = Infinity,
): ChosenAtEnd<Row> {
  const spool = new Spool<Batch<Row>>(subjob.spillSpace, packerFor(columns));
  let gathered = emptyBatch<Row>();
  return {
    add(row) {
      gathered.positions.push(subjob.position);
      if (gathered.rows.push(row) < BATCH_ROWS) return;
      spool.put(gathered);
      gathered = emptyBatch();
      if ((spool.length - 1) * BATCH_ROWS >= needed) spool.take();
    },
    run(stage) {
      let left = spool.length * BATCH_ROWS + gathered.rows.length;
      if (gathered.rows.length > 0) spool.put(gathered);
      const batches = { next: () => Promise.resolve(spool.take()) };
      return drain(subjob, stage, batches, (row) => (isChosen(left--) ? onChosen : onRest)?.(row));
    },
  };
}
