// Keeps a lookup's output back until it has made its last query, so that no writer after it can change what it finds.

import type { SpillSpace } from '../../flow/spill-space.ts';
import type { Position } from '../../rows/position.ts';
import { BATCH_ROWS } from '../../rows/batch.ts';
import { Backlog } from '../spanning/backlog.ts';

/** A miss has found nothing. */
type Match<Row, Found> = readonly [position: Position, row: Row, found: Found | undefined];

const PARCEL_BYTES = 1 << 20;

export class HeldMatches<Row, Found> {
  private readonly backlog: Backlog<Match<Row, Found>[]>;
  private parcel: Match<Row, Found>[] = [];
  private bytes = 0;

  constructor(
    space: SpillSpace,
    private readonly bytesOf: (row: Row, found: Found | undefined) => number,
  ) {
    this.backlog = new Backlog(space);
  }

  readonly add = (position: Position, row: Row, found: Found | undefined): void => {
    this.bytes += this.bytesOf(row, found);
    if (this.parcel.push([position, row, found]) < BATCH_ROWS && this.bytes < PARCEL_BYTES) return;
    this.backlog.put(this.parcel);
    [this.parcel, this.bytes] = [[], 0];
  };

  *takeAll(): Generator<readonly Match<Row, Found>[]> {
    yield* this.backlog.takeAll();
    yield this.parcel;
  }
}
