import type { Batch, Packer } from '../rows/batch.ts';
import type { Block, SpillSpace, Spillable } from './spill-space.ts';

/** A batch as it came, from this thread or packed from another, and the memory that it takes. */
interface Held<Row> {
  readonly batch: Batch<Row> | ArrayBuffer;
  readonly bytes: number;
}

const SAMPLE_EVERY = 32;

/** Batches, first in and first out, however many. */
export class Spool<Row> implements Spillable {
  /** The older batches. */
  private readonly spilled: Block[] = [];
  private inMemory: Held<Row>[] = [];

  constructor(
    private readonly space: SpillSpace,
    private readonly packer: Packer<Row>,
  ) {}

  get length(): number {
    return this.spilled.length + this.inMemory.length;
  }

  put(batch: Batch<Row> | ArrayBuffer): void {
    const bytes = batch instanceof ArrayBuffer ? batch.byteLength : estimateBytes(batch.rows, this.packer);
    this.inMemory.push({ batch, bytes });
    this.space.hold(this, bytes);
  }

  take(): Batch<Row> | undefined {
    const block = this.spilled.shift();
    if (block) return this.packer.unpack(this.space.read(block));
    const held = this.inMemory.shift();
    if (held === undefined) return undefined;
    this.space.hold(this, -held.bytes);
    return held.batch instanceof ArrayBuffer ? this.packer.unpack(held.batch) : held.batch;
  }

  spill(): void {
    for (const { batch } of this.inMemory) {
      this.spilled.push(this.space.write(batch instanceof ArrayBuffer ? batch : this.packer.pack(batch)));
    }
    this.inMemory = [];
  }
}

function estimateBytes<Row>(rows: readonly Row[], packer: Packer<Row>): number {
  const sample = rows.filter((_row, at) => at % SAMPLE_EVERY === 0);
  return Math.ceil((sample.reduce((sum, row) => sum + packer.bytesOf(row), 0) / sample.length) * rows.length);
}
