// The aggregate functions. Each keeps the state of all groups, by their numbers.

import { isExact, type ColumnType, type Present, type Value } from '../../../model/values/column.ts';
import * as exact from '../../../model/values/exact.ts';
import { asExact } from '../../rows/as-exact.ts';
import { positionOf, type Position } from '../../rows/position.ts';
import { detached } from '../../rows/text-slicer.ts';
import type { ValueReader, ValueWriter } from '../../rows/value-bytes.ts';
import { valueOrder } from '../../rows/value-order.ts';
import { Deviation } from './deviation.ts';

export interface Accumulator {
  /** Starts the next group, or an earlier one anew. */
  start(group: number): void;
  add(group: number, value: Present): void;
  /** Only for a value that asks to keep nulls. */
  addNull?(group: number): void;
  /** Writes what a group has gathered so far. */
  save(group: number, writer: ValueWriter): void;
  /** Adds to a group what `save` wrote. */
  merge(group: number, reader: ValueReader): void;
  result(group: number): Value;
}

/** These need a group's values themselves, which may be more than the memory holds. */
export type GatheringFunction = 'count-distinct' | 'median' | 'list';
type FoldingFunction = 'count' | 'sum' | 'avg' | 'min' | 'max' | 'first' | 'last' | 'stddev' | 'stddev-pop';
export type AggregateFunction = FoldingFunction | GatheringFunction;

/** What the accumulators of a node share. */
export interface Surroundings {
  /** The current row's place in the order that first and last go by. */
  place(): Position;
  /** They add what they keep beyond a number for each group. */
  extraBytes: number;
}

export class Count implements Accumulator {
  private readonly counts: number[] = [];
  start(group: number): void {
    this.counts[group] = 0;
  }
  add(group: number): void {
    this.counts[group] = this.result(group) + 1;
  }
  save(group: number, writer: ValueWriter): void {
    writer.put(this.result(group));
  }
  merge(group: number, reader: ValueReader): void {
    this.counts[group] = this.result(group) + Number(reader.take());
  }
  result(group: number): number {
    return this.counts[group] ?? 0;
  }
}

/** A gathering function, at work on one group at a time. The group's parts hold only how many values they have. */
export abstract class OneGroup implements Accumulator {
  protected count = 0;
  abstract add(group: number, value: Present): void;
  abstract result(): Value;
  start(): void {
    this.count = 0;
  }
  save(_group: number, writer: ValueWriter): void {
    writer.put(this.count);
  }
  merge(_group: number, reader: ValueReader): void {
    this.count += Number(reader.take());
  }
}

/** A function whose result so far is all its state. */
abstract class Fold implements Accumulator {
  abstract start(group: number): void;
  abstract add(group: number, value: Present): void;
  abstract result(group: number): Value;
  save(group: number, writer: ValueWriter): void {
    writer.put(this.result(group));
  }
  merge(group: number, reader: ValueReader): void {
    const value = reader.take();
    if (value !== null) this.add(group, value);
  }
}

const UNITS_LIMIT = 1e15;
const MOST_UNIT_SCALE = 15;
const WIDE_SUM_BYTES = 96;

/** Counts in the column's smallest unit while a double does that exactly, and carries the rest over. */
class ExactSum extends Fold {
  /** NaN until a group has a value. */
  private readonly units: number[] = [];
  private readonly carried: exact.Exact[] = [];
  private readonly power: number;

  constructor(
    private readonly scale: number,
    private readonly surroundings: Surroundings,
  ) {
    super();
    this.power = Number(`1e${scale}`);
  }
  start(group: number): void {
    this.units[group] = NaN;
    this.carried[group] = 0;
  }
  add(group: number, value: Present): void {
    const sum = this.units[group] || 0;
    if (typeof value === 'number') {
      const units = Math.floor(value * this.power + 0.5);
      if (units / this.power === value && Math.abs(units) + Math.abs(sum) < UNITS_LIMIT) {
        this.units[group] = sum + units;
        return;
      }
    }
    if (this.carried[group] === 0) this.surroundings.extraBytes += WIDE_SUM_BYTES;
    this.carried[group] = exact.plus(this.result(group) ?? 0, asExact(value));
    this.units[group] = 0;
  }
  result(group: number): exact.Exact | null {
    const [units = NaN, carried = 0] = [this.units[group], this.carried[group]];
    if (Number.isNaN(units)) return null;
    const counted = exact.fromUnits(units, this.scale);
    return carried === 0 ? counted : exact.plus(carried, counted);
  }
}

class DoubleSum extends Fold {
  private readonly sums: number[] = [];
  private readonly hasValue: boolean[] = [];
  start(group: number): void {
    // Only this zero leaves both zeros as they are.
    this.sums[group] = -0;
    this.hasValue[group] = false;
  }
  add(group: number, value: Present): void {
    this.sums[group] = (this.sums[group] ?? 0) + Number(value);
    this.hasValue[group] = true;
  }
  result(group: number): Value {
    return this.hasValue[group] ? (this.sums[group] ?? 0) : null;
  }
}

/** Most doubles that people write have no more decimals. Any other only takes longer. */
const PRINTED_SCALE = 4;

/** Adds doubles as the decimals that they print as. */
class PrintedSum extends ExactSum {
  /** Of the values that are not finite. */
  private readonly endless = new DoubleSum();

  constructor(surroundings: Surroundings) {
    super(PRINTED_SCALE, surroundings);
  }
  override start(group: number): void {
    super.start(group);
    this.endless.start(group);
  }
  override add(group: number, value: Present): void {
    if (isEndless(value) || this.endless.result(group) !== null) this.endless.add(group, isEndless(value) ? value : 0);
    else super.add(group, typeof value === 'number' ? exact.fromDouble(value) : value);
  }
  override result(group: number): exact.Exact | null {
    const endless = this.endless.result(group);
    return endless === null ? super.result(group) : Number(endless);
  }
}

const isEndless = (value: Present) => typeof value === 'number' && !Number.isFinite(value);

class Average implements Accumulator {
  private readonly count = new Count();
  constructor(private readonly sum: Accumulator) {}
  start(group: number): void {
    this.count.start(group);
    this.sum.start(group);
  }
  add(group: number, value: Present): void {
    this.count.add(group);
    this.sum.add(group, value);
  }
  save(group: number, writer: ValueWriter): void {
    this.count.save(group, writer);
    this.sum.save(group, writer);
  }
  merge(group: number, reader: ValueReader): void {
    this.count.merge(group, reader);
    this.sum.merge(group, reader);
  }
  result(group: number): Value {
    const [sum, count] = [this.sum.result(group), this.count.result(group)];
    if (sum === null) return null;
    return this.sum instanceof ExactSum && !isEndless(sum) ? exact.divide(asExact(sum), count) : Number(sum) / count;
  }
}

const sizeOf = (value: Value) =>
  value === null ? 0 : typeof value === 'string' || typeof value === 'object' ? 48 + 2 * value.length : 16;

/** Keeps one of a group's values. */
abstract class Choice extends Fold {
  private readonly kept: Value[] = [];
  constructor(protected readonly surroundings: Surroundings) {
    super();
  }
  start(group: number): void {
    this.kept[group] = null;
  }
  result(group: number): Value {
    return this.kept[group] ?? null;
  }
  protected keep(group: number, value: Value): void {
    this.surroundings.extraBytes += sizeOf(value) - sizeOf(this.result(group));
    this.kept[group] = detached(value);
  }
}

class Extreme extends Choice {
  constructor(
    private readonly beats: (value: Present, kept: Present) => boolean,
    surroundings: Surroundings,
  ) {
    super(surroundings);
  }
  add(group: number, value: Present): void {
    const kept = this.result(group);
    if (kept === null || this.beats(value, kept)) this.keep(group, value);
  }
}

/** The first or the last. A group's parts may be merged in any order, so each has the place of its value. */
class End extends Choice {
  /** Null until a group has a value, which may itself be null. */
  private readonly places: (Position | null)[] = [];
  constructor(
    private readonly isLast: boolean,
    surroundings: Surroundings,
  ) {
    super(surroundings);
  }
  override start(group: number): void {
    super.start(group);
    this.places[group] = null;
  }
  add(group: number, value: Value): void {
    if (this.isLast || this.places[group] === null) this.take(group, value, this.surroundings.place());
  }
  addNull(group: number): void {
    this.add(group, null);
  }
  override save(group: number, writer: ValueWriter): void {
    super.save(group, writer);
    writer.put(this.places[group] ?? null);
  }
  override merge(group: number, reader: ValueReader): void {
    const [value, saved] = [reader.take(), reader.take()];
    if (saved === null) return;
    const [place, known] = [positionOf(saved), this.places[group] ?? null];
    if (known === null || place > known === this.isLast) this.take(group, value, place);
  }
  private take(group: number, value: Value, place: Position): void {
    this.keep(group, value);
    this.places[group] = place;
  }
}

export function accumulatorFor(
  fn: FoldingFunction,
  type: ColumnType,
  surroundings: Surroundings,
  asPrinted = false,
): Accumulator {
  const order = valueOrder(type.kind);
  const isBelow = (a: Present, b: Present) => order(a, b) < 0 || (a === b && Object.is(a, -0) && Object.is(b, 0));
  const scale = type.kind === 'decimal' ? Math.min(type.scale, MOST_UNIT_SCALE) : 0;
  const sumOfDoubles = () => (asPrinted ? new PrintedSum(surroundings) : new DoubleSum());
  const sum = () => (isExact(type) ? new ExactSum(scale, surroundings) : sumOfDoubles());
  return {
    count: () => new Count(),
    sum,
    avg: () => new Average(sum()),
    min: () => new Extreme(isBelow, surroundings),
    max: () => new Extreme((value, kept) => isBelow(kept, value), surroundings),
    first: () => new End(false, surroundings),
    last: () => new End(true, surroundings),
    stddev: () => new Deviation(type, 1, surroundings),
    'stddev-pop': () => new Deviation(type, 0, surroundings),
  }[fn]();
}
