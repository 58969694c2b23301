import type { SortKey } from '../../model/order.ts';
import type { Columns } from '../../model/values/column.ts';
import { BATCH_ROWS, packerFor, type Batch, type Packer } from '../rows/batch.ts';
import { keyOf, type Key } from '../rows/key-encoding.ts';
import { encodePosition } from '../rows/position.ts';
import type { RowHandler, Stage, Subjob } from '../run/subjob.ts';
import { merge } from './merge.ts';
import { drain, type RowSource } from './row-source.ts';
import type { Block, Spillable } from './spill-space.ts';

interface Entry<Row> {
  /** The row's key, then its old position. It is the row's new position. */
  readonly rank: string;
  readonly row: Row;
}

const SAMPLE_EVERY = 32;
const ENTRY_BYTES = 64;

/** A stable sort of any number of rows: sorted runs spill, and are merged at the end. */
export class Sorter<Row> implements RowSource<Row>, Spillable {
  private readonly key: Key<Row>;
  private readonly packer: Packer<Row>;
  private entries: Entry<Row>[] = [];
  private readonly runs: Block[][] = [];
  private sorted?: RowSource<Row>;

  constructor(
    private readonly subjob: Subjob,
    columns: Columns<Row>,
    keys: readonly SortKey[],
  ) {
    this.key = keyOf(columns, keys);
    this.packer = packerFor(columns);
  }

  readonly add = (row: Row): void => {
    const { needsPositions, position, spillSpace } = this.subjob;
    const rank = needsPositions ? this.key.encode(row) + encodePosition(position) : this.key.encode(row);
    if (this.entries.push({ rank, row }) % SAMPLE_EVERY === 0) {
      spillSpace.hold(this, SAMPLE_EVERY * (this.packer.bytesOf(row) + rank.length + ENTRY_BYTES));
    }
  };

  spill(): void {
    this.runs.push(Array.from(this.takeRun(), (batch) => this.subjob.spillSpace.write(this.packer.pack(batch))));
  }

  /** The first call ends the input. */
  next(stage: Stage): Promise<Batch<Row> | undefined> {
    this.sorted ??= this.mergeRuns();
    return this.sorted.next(stage);
  }

  each(stage: Stage, onRow: RowHandler<Row>): Promise<void> {
    return drain(this.subjob, stage, this, onRow);
  }

  private mergeRuns(): RowSource<Row> {
    this.subjob.spillSpace.release(this);
    const last = sourceOf(this.takeRun());
    return this.runs.length === 0 ? last : merge([...this.runs.map((run) => sourceOf(this.readRun(run))), last]);
  }

  private *takeRun(): Generator<Batch<Row>, undefined> {
    // Reversed, so that rows can be let go from the end as they are handed over.
    const entries = this.entries.sort((a, b) => (a.rank < b.rank ? -1 : a.rank > b.rank ? 1 : 0)).reverse();
    this.entries = [];
    while (entries.length > 0) {
      const part = entries.splice(-BATCH_ROWS).reverse();
      yield { rows: part.map(({ row }) => row), positions: part.map(({ rank }) => rank) };
    }
  }

  private *readRun(run: readonly Block[]): Generator<Batch<Row>, undefined> {
    for (const block of run) yield this.packer.unpack(this.subjob.spillSpace.read(block));
  }
}

function sourceOf<Row>(batches: Iterator<Batch<Row>, undefined>): RowSource<Row> {
  return { next: () => Promise.resolve(batches.next().value) };
}

export function sorter<Row>(
  subjob: Subjob,
  settings: { columns: Columns<Row>; keys: readonly SortKey[] },
): Sorter<Row> {
  return new Sorter(subjob, settings.columns, settings.keys);
}
