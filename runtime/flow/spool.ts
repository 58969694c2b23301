import type { Packing } from '../rows/batch.ts';
import { renewed } from '../rows/renewed.ts';
import { readBlock, type Block, type SpillSpace, type Spillable } from './spill-space.ts';

/** A parcel as it came, from this thread or packed from another, and the memory that it takes. */
interface Held<Parcel> {
  readonly parcel: Parcel | ArrayBuffer;
  readonly bytes: number;
}

/** Rows that only wait gain little from memory, and a job that streams must stay small whatever `--memory` allows. */
const MOST_BYTES = 8 * 1024 * 1024;

/** Batches or other parcels, first in and first out, however many. */
export class Spool<Parcel> implements Spillable {
  /** The older ones. */
  private readonly spilled: Block[] = [];
  private inMemory: Held<Parcel>[] = [];
  private bytes = 0;

  constructor(
    private readonly space: SpillSpace,
    private readonly packing: Packing<Parcel>,
  ) {}

  get length(): number {
    return this.spilled.length + this.inMemory.length;
  }

  /** Packed bytes are handed over for good. */
  put(parcel: Parcel | ArrayBuffer): void {
    const bytes = parcel instanceof ArrayBuffer ? parcel.byteLength : this.packing.sizeOf(parcel);
    if (this.bytes > MOST_BYTES) {
      this.space.release(this);
      this.spill();
    }
    this.inMemory.push({ parcel, bytes });
    this.bytes += bytes;
    this.space.hold(this, bytes);
  }

  take(): Parcel | undefined {
    const block = this.spilled.shift();
    if (block) return this.packing.unpack(readBlock(block));
    const held = this.inMemory.shift();
    if (held === undefined) return undefined;
    this.bytes -= held.bytes;
    this.space.hold(this, -held.bytes);
    return held.parcel instanceof ArrayBuffer ? this.packing.unpack(renewed(held.parcel)) : held.parcel;
  }

  spill(): void {
    for (const { parcel } of this.inMemory) {
      const packed = parcel instanceof ArrayBuffer ? parcel : this.packing.pack(parcel);
      this.spilled.push(this.space.write(new Uint8Array(packed)));
    }
    this.inMemory = [];
    this.bytes = 0;
  }
}
