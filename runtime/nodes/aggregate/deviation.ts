// The standard deviation. Values and their squares are summed as whole numbers of any size, even where they are doubles.
// So nothing cancels, and the order in which values come, or parts are merged, cannot show.

import type { ColumnType, Present } from '../../../model/values/column.ts';
import type { Integer } from '../../binary/integer.ts';
import { unitsAt } from '../../binary/stored-values.ts';
import type { ValueReader, ValueWriter } from '../../rows/value-bytes.ts';

/** Of values that are counted in units of 2^exponent times the column's last decimal. */
interface Sums {
  /** NaN once a value was not finite. */
  count: number;
  exponent: number;
  sum: bigint;
  squares: bigint;
}

const SUMS_BYTES = 160;
/** The root is taken with so many bits before it is rounded to a double's 53. */
const ROOT_BITS = 100;

export class Deviation {
  private readonly groups: (Sums | undefined)[] = [];
  private readonly scale: number;
  private readonly unitsOf: (value: Present) => Integer;

  /** `correction` is taken off the count: 1 for a sample, 0 for a population. */
  constructor(
    private readonly type: ColumnType,
    private readonly correction: 0 | 1,
    private readonly memory: { extraBytes: number },
  ) {
    this.scale = type.kind === 'decimal' ? type.scale : 0;
    this.unitsOf = unitsAt(this.scale);
  }

  start(group: number): void {
    this.groups[group] = undefined;
  }

  add(group: number, value: Present): void {
    this.include(
      group,
      this.type.kind === 'double' ? ofDouble(Number(value)) : ofUnits(BigInt(this.unitsOf(value)), 0),
    );
  }

  save(group: number, writer: ValueWriter): void {
    const sums = this.groups[group];
    if (sums === undefined) writer.put(null);
    else for (const part of [sums.count, sums.exponent, String(sums.sum), String(sums.squares)]) writer.put(part);
  }

  merge(group: number, reader: ValueReader): void {
    const count = reader.take();
    if (count === null) return;
    const whole = () => BigInt(String(reader.take()));
    this.include(group, { count: Number(count), exponent: Number(reader.take()), sum: whole(), squares: whole() });
  }

  result(group: number): number | null {
    const sums = this.groups[group];
    if (sums === undefined || sums.count <= this.correction) return null;
    if (Number.isNaN(sums.count)) return NaN;
    const count = BigInt(sums.count);
    const divisor = count * (count - BigInt(this.correction)) * 100n ** BigInt(this.scale);
    return rootOf(count * sums.squares - sums.sum * sums.sum, divisor, sums.exponent);
  }

  private include(group: number, part: Sums): void {
    const sums = this.groups[group];
    if (sums === undefined) {
      this.groups[group] = part;
      this.memory.extraBytes += SUMS_BYTES;
      return;
    }
    if (part.exponent < sums.exponent) refine(sums, part.exponent);
    else if (part.exponent > sums.exponent) refine(part, sums.exponent);
    sums.count += part.count;
    sums.sum += part.sum;
    sums.squares += part.squares;
  }
}

function ofUnits(units: bigint, exponent: number): Sums {
  return { count: 1, exponent, sum: units, squares: units * units };
}

const bits = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(8));

function ofDouble(value: number): Sums {
  if (Number.isInteger(value)) return ofUnits(BigInt(value), 0);
  if (!Number.isFinite(value)) return { count: NaN, exponent: 0, sum: 0n, squares: 0n };
  bits.setFloat64(0, Math.abs(value));
  const biased = bits.getUint16(0) >>> 4;
  const significand = ((bits.getUint32(0) & 0xfffff) + (biased > 0 ? 0x100000 : 0)) * 2 ** 32 + bits.getUint32(4);
  return ofUnits(BigInt(Math.sign(value) * significand), Math.max(biased, 1) - 1075);
}

/** Counts the same values in smaller units. */
function refine(sums: Sums, exponent: number): void {
  const shift = BigInt(sums.exponent - exponent);
  sums.sum <<= shift;
  sums.squares <<= shift + shift;
  sums.exponent = exponent;
}

/** √(dividend / divisor) × 2^exponent */
function rootOf(dividend: bigint, divisor: bigint, exponent: number): number {
  if (dividend === 0n) return 0;
  const shift = ROOT_BITS - ((dividend.toString(2).length - divisor.toString(2).length) >> 1);
  const square = shift >= 0 ? (dividend << BigInt(2 * shift)) / divisor : dividend / (divisor << BigInt(-2 * shift));
  const guess = BigInt(Math.sqrt(Number(square)));
  // One step of Newton's doubles the bits that are right. The power comes in halves, since it may be beyond a double.
  const power = exponent - shift;
  return Number((guess + square / guess) >> 1n) * 2 ** (power >> 1) * 2 ** (power - (power >> 1));
}
