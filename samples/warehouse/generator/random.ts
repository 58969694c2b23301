import { createHash } from 'node:crypto';

/** The item at an index that the caller knows to exist. */
export function at<T>(items: readonly T[], index: number): T {
  const item = items[index];
  if (item === undefined) throw new RangeError(`No item ${index} in a list of ${items.length}.`);
  return item;
}

export function times<T>(count: number, make: (index: number) => T): T[] {
  return Array.from({ length: Math.max(0, count) }, (_, index) => make(index));
}

/** Seeded xorshift numbers. Each source system has a stream of its own, so that its draws disturb no other. */
export class Random {
  private a: number;
  private b: number;
  private c: number;
  private d: number;

  constructor(seed: number, stream: string) {
    const state = createHash('sha256').update(`${seed} ${stream}`).digest();
    this.a = state.readInt32LE(0) | 1;
    this.b = state.readInt32LE(4);
    this.c = state.readInt32LE(8);
    this.d = state.readInt32LE(12);
  }

  private fraction(): number {
    const mixed = this.a ^ (this.a << 11);
    this.a = this.b;
    this.b = this.c;
    this.c = this.d;
    this.d ^= (this.d >>> 19) ^ mixed ^ (mixed >>> 8);
    return (this.d >>> 0) / 2 ** 32;
  }

  /** Both limits are included. */
  int(least: number, greatest: number): number {
    return least + Math.floor(this.fraction() * (greatest - least + 1));
  }

  chance(probability: number): boolean {
    return this.fraction() < probability;
  }

  /** The value, or with the given probability an empty field. */
  orEmpty(value: string | number, probability = 0.05): string {
    return this.chance(probability) ? '' : String(value);
  }

  digits(count: number): string {
    return String(this.int(0, 10 ** count - 1)).padStart(count, '0');
  }

  pick<T>(items: readonly T[]): T {
    return at(items, this.int(0, items.length - 1));
  }

  /** Removes any one item, in constant time; the order of the rest changes. */
  take<T>(items: T[]): T {
    const index = this.int(0, items.length - 1);
    const item = at(items, index);
    items[index] = at(items, items.length - 1);
    items.pop();
    return item;
  }

  shuffled<T>(items: readonly T[]): T[] {
    const rest = [...items];
    return times(items.length, () => this.take(rest));
  }
}
