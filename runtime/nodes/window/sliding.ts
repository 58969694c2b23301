// The functions of a span. Each takes constant time for a row, on average, and holds only what can still matter.

import type { Present, Value } from '../../../model/values/column.ts';
import { detached } from '../../rows/text-slicer.ts';
import { Ring, type GrowthCheck } from './ring.ts';
import type { Mark } from './span.ts';

/** What is held of a row. */
export interface Entry {
  readonly mark: Mark;
  readonly value: Present;
  /** What the function gives for it. */
  result: Value;
}

export interface Sliding {
  /** Only values that are not null are added. Without a mark, a value never leaves. */
  add(value: Present, mark: Mark | undefined, taken: Value): void;
  /** Drops the values whose marks are not above the cutoff. */
  expire(cutoff: Mark): void;
  clear(): void;
  result(): Value;
}

/**
 * Chooses one row: the lowest, the highest, the first or the last. A row that a later one `displaces` can never be chosen
 * again, so the rest are held from the best to the newest.
 */
export class Chosen implements Sliding {
  private readonly candidates: Ring<Entry>;

  constructor(
    private readonly displaces: (later: Present, earlier: Present) => boolean,
    check: GrowthCheck<Entry>,
  ) {
    this.candidates = new Ring(check);
  }

  add(value: Present, mark: Mark | undefined, taken: Value): void {
    const { candidates } = this;
    while (candidates.newest && this.displaces(value, candidates.newest.value)) candidates.dropNewest();
    if (mark === undefined && candidates.length > 0) return;
    candidates.push({ mark: mark ?? 0, value: detached(value), result: detached(taken) });
  }

  expire(cutoff: Mark): void {
    while (hasExpired(this.candidates.at(0), cutoff)) this.candidates.dropOldest();
  }

  clear(): void {
    this.candidates.clear();
  }

  result(): Value {
    return this.candidates.at(0)?.result ?? null;
  }
}

/**
 * Counts and sums. It never subtracts, which would leave rounding errors of doubles behind for good. Instead the values
 * are an older part, in which each has the sum from itself to that part's end, and a newer part with one sum.
 */
export class Total implements Sliding {
  private readonly entries: Ring<Entry>;
  private count = 0;
  private olderCount = 0;
  private newerSum: Value = null;

  constructor(
    private readonly plus: (a: Present, b: Present) => Present,
    private readonly finish: (sum: Value, count: number) => Value,
    check: GrowthCheck<Entry>,
  ) {
    this.entries = new Ring(check);
  }

  add(value: Present, mark: Mark | undefined): void {
    this.count++;
    this.newerSum = this.sumOf(this.newerSum, value);
    if (mark !== undefined) this.entries.push({ mark, value, result: null });
  }

  expire(cutoff: Mark): void {
    while (hasExpired(this.entries.at(0), cutoff)) {
      if (this.olderCount === 0) this.makeAllOlder();
      this.entries.dropOldest();
      this.olderCount--;
      this.count--;
    }
  }

  clear(): void {
    this.entries.clear();
    this.count = this.olderCount = 0;
    this.newerSum = null;
  }

  result(): Value {
    const olderSum = this.olderCount > 0 ? (this.entries.at(0)?.result ?? null) : null;
    return this.finish(this.sumOf(olderSum, this.newerSum), this.count);
  }

  private makeAllOlder(): void {
    let sum: Value = null;
    for (let at = this.count - 1; at >= 0; at--) {
      const entry = this.entries.at(at);
      if (entry) entry.result = sum = this.sumOf(entry.value, sum);
    }
    this.olderCount = this.count;
    this.newerSum = null;
  }

  private sumOf(a: Value, b: Value): Value {
    return a === null ? b : b === null ? a : this.plus(a, b);
  }
}

function hasExpired(entry: Entry | undefined, cutoff: Mark): boolean {
  return entry !== undefined && entry.mark <= cutoff;
}
