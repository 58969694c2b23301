import { deserialize, serialize } from 'node:v8';

import type { SpillSpace } from '../../flow/spill-space.ts';
import { Spool } from '../../flow/spool.ts';

const pack = (parcel: unknown) => new Uint8Array(serialize(parcel)).buffer;

/** Parcels of plain data that are all put, and then all taken in that order. Beyond a few megabytes they wait on disk. */
export class Backlog<Parcel> {
  private readonly spool: Spool<Parcel>;

  constructor(private readonly space: SpillSpace) {
    const unpack = (packed: ArrayBuffer) => deserialize(new Uint8Array(packed)) as Parcel;
    this.spool = new Spool<Parcel>(space, { pack, unpack, sizeOf: (parcel) => pack(parcel).byteLength });
  }

  put(parcel: Parcel): void {
    this.spool.put(pack(parcel));
  }

  *takeAll(): Generator<Parcel> {
    try {
      for (let parcel = this.spool.take(); parcel !== undefined; parcel = this.spool.take()) yield parcel;
    } finally {
      this.space.release(this.spool);
    }
  }
}
