// The aggregate functions. None is ever given a null.

import { isExact, type ColumnType, type Value } from '../../model/values/column.ts';
import * as exact from '../../model/values/exact.ts';
import { valueEncoder } from '../rows/key-encoding.ts';

type Present = NonNullable<Value>;

export interface Accumulator {
  add(value: Present): void;
  result(): Value;
}

export type AggregateFunction = 'count' | 'count-distinct' | 'sum' | 'avg' | 'min' | 'max' | 'first' | 'last';

const toExact = (value: Present): exact.Exact => (typeof value === 'string' ? value : Number(value));

class Count implements Accumulator {
  private count = 0;
  add(): void {
    this.count++;
  }
  result(): Value {
    return this.count;
  }
}

class CountDistinct implements Accumulator {
  private readonly seen = new Set<Present>();
  add(value: Present): void {
    this.seen.add(value instanceof Uint8Array ? valueEncoder('bytes')(value) : value);
  }
  result(): Value {
    return this.seen.size;
  }
}

/** Keeps one value, and combines each new one with it. */
class Fold implements Accumulator {
  private kept: Value = null;
  constructor(private readonly combine: (kept: Present, value: Present) => Present) {}
  add(value: Present): void {
    this.kept = this.kept === null ? value : this.combine(this.kept, value);
  }
  result(): Value {
    return this.kept;
  }
}

class Average implements Accumulator {
  private count = 0;
  constructor(
    private readonly sum: Accumulator,
    private readonly isExact: boolean,
  ) {}
  add(value: Present): void {
    this.count++;
    this.sum.add(value);
  }
  result(): Value {
    const sum = this.sum.result();
    if (sum === null) return null;
    return this.isExact ? exact.divide(toExact(sum), this.count) : Number(sum) / this.count;
  }
}

/** Gives the function that starts an accumulator for values of a type. */
export function accumulatorStarter(fn: AggregateFunction, type: ColumnType): () => Accumulator {
  const encode = valueEncoder(type.kind);
  const isBelow = isExact(type)
    ? (a: Present, b: Present) => exact.compare(toExact(a), toExact(b)) < 0
    : (a: Present, b: Present) => encode(a) < encode(b) || (Object.is(a, -0) && Object.is(b, 0));
  const plus = isExact(type)
    ? (a: Present, b: Present) => exact.plus(toExact(a), toExact(b))
    : (a: Present, b: Present) => Number(a) + Number(b);
  const folding = (combine: (kept: Present, value: Present) => Present) => () => new Fold(combine);

  return {
    count: () => new Count(),
    'count-distinct': () => new CountDistinct(),
    sum: folding(plus),
    avg: () => new Average(new Fold(plus), isExact(type)),
    min: folding((kept, value) => (isBelow(value, kept) ? value : kept)),
    max: folding((kept, value) => (isBelow(kept, value) ? value : kept)),
    first: folding((kept) => kept),
    last: folding((_kept, value) => value),
  }[fn];
}
