// What was found for recent keys, misses too. It forgets half at a time, which is cheaper than one by one.

import type { MapKey } from '../../rows/key-encoding.ts';
import { detached } from '../../rows/text-slicer.ts';

const MOST_BYTES = 64 << 20;
const ENTRY_BYTES = 120;

export class RecentKeys<Entry extends { readonly bytes: number }> {
  private young = new Map<MapKey, Entry>();
  private old = new Map<MapKey, Entry>();
  private youngBytes = 0;

  constructor(private readonly mostKeys: number) {}

  get(key: MapKey): Entry | undefined {
    const known = this.young.get(key);
    if (known) return known;
    const aged = this.old.get(key);
    if (aged) this.set(key, aged);
    return aged;
  }

  set(key: MapKey, entry: Entry): void {
    const bytes = ENTRY_BYTES + entry.bytes + (typeof key === 'string' ? 2 * key.length : 0);
    if (this.mostKeys === 0 || bytes > MOST_BYTES / 2) return;
    if (this.young.size >= this.mostKeys / 2 || this.youngBytes + bytes > MOST_BYTES / 2) {
      this.old = this.young;
      this.young = new Map();
      this.youngBytes = 0;
    }
    this.young.set(detached(key), entry);
    this.youngBytes += bytes;
  }
}
