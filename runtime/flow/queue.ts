import type { Columns } from '../../model/values/column.ts';
import { BATCH_ROWS, emptyBatch, packerFor, type Batch } from '../rows/batch.ts';
import type { Feed, RowHandler, Stage, Subjob } from '../run/subjob.ts';
import { drain, type RowSource } from './row-source.ts';
import { Spool } from './spool.ts';

/** How many batches a taker may fall behind before the stage that feeds it waits. */
export const BACKLOG = 8;

/**
 * Carries rows from one stage to another in the same partition.
 *
 * The feeder waits only while the taker is at work. If the taker has not started, or itself waits for rows, the queue
 * grows and spills instead. So every wait leads downstream to a stage that runs, and branches that rejoin cannot deadlock.
 */
export class Queue<Row> implements Feed, RowSource<Row> {
  private readonly spool: Spool<Row>;
  private gathered = emptyBatch<Row>();
  private taker?: Stage;
  private isClosed = false;

  constructor(
    private readonly subjob: Subjob,
    columns: Columns<Row>,
  ) {
    this.spool = new Spool(subjob.spillSpace, packerFor(columns));
  }

  readonly add = (row: Row): void => {
    this.gathered.positions.push(this.subjob.position);
    if (this.gathered.rows.push(row) === BATCH_ROWS) this.flush();
  };

  flush(): void {
    if (this.gathered.rows.length === 0) return;
    this.spool.put(this.gathered);
    this.gathered = emptyBatch();
    this.subjob.wake();
  }

  get isBackedUp(): boolean {
    return this.spool.length > BACKLOG && this.taker?.isStarving === false;
  }

  close(): void {
    this.flush();
    this.isClosed = true;
    this.subjob.wake();
  }

  async next(stage: Stage): Promise<Batch<Row> | undefined> {
    this.taker = stage;
    await stage.starve(() => this.isClosed || this.spool.length > 0);
    this.subjob.wake();
    return this.spool.take();
  }

  each(stage: Stage, onRow: RowHandler<Row>): Promise<void> {
    return drain(this.subjob, stage, this, onRow);
  }
}

export function queue<Row>(subjob: Subjob, { columns }: { columns: Columns<Row> }): Queue<Row> {
  return new Queue(subjob, columns);
}
