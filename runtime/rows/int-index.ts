// A map from 32-bit integers to others, outside the heap. A large table is slow for the memory that a search touches,
// and this touches one place.

const FIRST_SLOTS = 16;
const MOST_LOAD = 0.6;
/** Keys that fill this much of their range are found by their place in it. */
const LEAST_DENSITY = 1 / 4;

/** What another thread needs to search an index. */
export interface IndexMemory {
  readonly slots: Int32Array;
  readonly least?: number;
}

export function isInt32(value: unknown): value is number {
  return typeof value === 'number' && (value | 0) === value;
}

/** The value 0 means none. */
export class IntIndex {
  /** The memory that it has taken, with slots that it has outgrown. */
  bytes = 0;
  /** Pairs of a key and a value. Once it is dense, just the values, from that of the least key on. */
  private slots: Int32Array;
  private isDense = false;
  private size = 0;
  private least = 0x7fffffff;
  private most = -0x80000000;

  constructor(private readonly allocate: (bytes: number) => ArrayBufferLike) {
    this.slots = this.newSlots(2 * FIRST_SLOTS);
  }

  get(key: number): number {
    const { slots } = this;
    if (!this.isDense) return slots[slotOf(slots, key) + 1] ?? 0;
    const at = key - this.least;
    return at >= 0 && at < slots.length ? (slots[at] ?? 0) : 0;
  }

  set(key: number, value: number): void {
    const { slots } = this;
    const slot = slotOf(slots, key);
    if (slots[slot + 1] === 0) this.size++;
    slots[slot] = key;
    slots[slot + 1] = value;
    this.least = Math.min(this.least, key);
    this.most = Math.max(this.most, key);
    if (2 * this.size > MOST_LOAD * slots.length) this.grow();
  }

  /** Nothing may be set afterwards. It makes the index dense if it can, and takes at most so much more memory. */
  seal(mostBytes: number): void {
    const { slots, size, least } = this;
    const range = this.most - least + 1;
    if (size === 0 || size < LEAST_DENSITY * range || 4 * range > mostBytes) return;
    const dense = this.newSlots(range);
    for (let slot = 0; slot < slots.length; slot += 2)
      if (slots[slot + 1] !== 0) dense[(slots[slot] ?? 0) - least] = slots[slot + 1] ?? 0;
    this.adopt({ slots: dense, least });
  }

  memory(): IndexMemory {
    return { slots: this.slots, least: this.isDense ? this.least : undefined };
  }

  adopt({ slots, least }: IndexMemory): void {
    this.slots = slots;
    this.isDense = least !== undefined;
    this.least = least ?? 0;
  }

  private newSlots(words: number): Int32Array {
    this.bytes += 4 * words;
    return new Int32Array(this.allocate(4 * words));
  }

  private grow(): void {
    const old = this.slots;
    const slots = (this.slots = this.newSlots(2 * old.length));
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      const slot = slotOf(slots, old[from] ?? 0);
      slots[slot] = old[from] ?? 0;
      slots[slot + 1] = old[from + 1] ?? 0;
    }
  }
}

/** The key's slot, or the free one that it would get. Keys that differ only in their last bits are neighbours. */
function slotOf(slots: Int32Array, key: number): number {
  const mask = slots.length - 2;
  const spread = Math.imul(key >> 2, 0x9e3779b1);
  let slot = ((Math.imul(spread ^ (spread >>> 15), 0x85ebca6b) >>> Math.clz32(mask)) + 2 * (key & 3)) & mask;
  while (slots[slot + 1] !== 0 && slots[slot] !== key) slot = (slot + 2) & mask;
  return slot;
}
