/** These take and give exact numbers, at any size. A double that is given counts as the decimal that it prints as. */

import * as exactly from '../../model/values/exact.ts';
import type { Exact } from '../../model/values/exact.ts';
import { RowError, showValue } from '../../model/values/row-error.ts';
import { wholeNumber } from './arguments.ts';
import type { Rounding } from './types.ts';

const MOST_DECIMALS = 100;
const WITH_POINT = /^[+-]?(?:\d*|[1-9]\d{0,2}([,' \u00a0\u202f’])\d{3}(?:\1\d{3})*)(?:\.\d*)?(?:e[+-]?\d+)?$/i;
const counters = new Map<string, Exact>();

function toWhole(value: Exact, mode: Rounding): Exact {
  switch (mode) {
    case 'half-away':
      return exactly.toScale(value, 0);
    case 'half-even': {
      const nearest = exactly.toScale(value, 0);
      const isHalf = exactly.abs(exactly.minus(nearest, value)) === 0.5;
      return isHalf && exactly.remainder(nearest, 2) !== 0 ? exactly.trunc(value) : nearest;
    }
    case 'up':
      return sign(value) < 0 ? exactly.floor(value) : exactly.ceil(value);
    case 'down':
      return exactly.trunc(value);
    case 'floor':
      return exactly.floor(value);
    case 'ceil':
      return exactly.ceil(value);
    default:
      throw new RowError(`${showValue(mode)} is not a way of rounding`);
  }
}

/**
 * Rounded to so many decimals, by default none, and `half-away` as columns are. -2 decimals round to hundreds.
 * @example Numbers.round(2.665, 2, "half-even") → 2.66
 * @talend Mathematical.FIX
 */
export function round(value: Exact, decimals?: number, mode?: Rounding): Exact {
  const scale = wholeNumber(decimals ?? 0, 'count of decimals', -MOST_DECIMALS, MOST_DECIMALS);
  if (scale >= 0 && (mode ?? 'half-away') === 'half-away') return exactly.toScale(value, scale);
  const tenTo = (exponent: number) => exactly.fromDouble(Number(`1e${exponent}`));
  return exactly.times(toWhole(exactly.times(value, tenTo(scale)), mode ?? 'half-away'), tenTo(-scale));
}

/**
 * The quotient without its fraction, as Java divides two ints.
 * @example Numbers.div(-7, 2) → -3
 * @talend Mathematical.DIV
 */
export function div(dividend: Exact, divisor: Exact): Exact {
  return exactly.divide(exactly.minus(dividend, exactly.remainder(dividend, divisor)), divisor);
}

/**
 * The remainder with the sign of the divisor. That of `%` has the sign of the dividend.
 * @example Numbers.mod(-7, 3) → 2
 */
export function mod(dividend: Exact, divisor: Exact): Exact {
  const rest = exactly.remainder(dividend, divisor);
  return rest !== 0 && sign(rest) !== sign(divisor) ? exactly.plus(rest, divisor) : rest;
}

/**
 * The quotient, or null if the divisor is zero. With `decimals`, it is rounded half away from zero.
 * @example Numbers.ratio(5, 0) → null
 * @example Numbers.ratio(-1, 8, 2) → -0.13
 */
export function ratio(dividend: Exact, divisor: Exact, decimals?: number): Exact | null {
  if (divisor === 0) return null;
  if (decimals === undefined) return exactly.divide(dividend, divisor);
  const isPlain = Number.isInteger(decimals) && decimals >= 0;
  return isPlain
    ? exactly.divideToScale(dividend, divisor, decimals)
    : round(exactly.divide(dividend, divisor), decimals);
}

/**
 * -1, 0 or 1.
 * @example Numbers.sign(-0.5) → -1
 * @talend Mathematical.SCMP
 */
export function sign(value: Exact): number {
  return Math.sign(exactly.compare(value, 0));
}

/**
 * The value, or the bound that it lies beyond.
 * @example Numbers.clamp(120, 0, 100) → 100
 */
export function clamp(value: Exact, least: Exact, most: Exact): Exact {
  if (exactly.compare(least, most) > 0) throw new RowError(`the lower bound ${least} is above the upper one, ${most}`);
  return exactly.min(exactly.max(value, least), most);
}

function combined(values: readonly (Exact | null | undefined)[], combine: (a: Exact, b: Exact) => Exact): Exact | null {
  const present = values.filter((value) => value !== null && value !== undefined);
  return present.length === 0 ? null : present.reduce((a, b) => combine(a, b));
}

/**
 * The sum of those that are not null, or 0.
 * @example Numbers.sum(0.1, null, 0.2) → 0.3
 */
export function sum(...values: (Exact | null | undefined)[]): Exact {
  return combined(values, exactly.plus) ?? 0;
}

/**
 * The least of those that are not null.
 * @example Numbers.least(3, null, 2) → 2
 */
export function least(...values: (Exact | null | undefined)[]): Exact | null {
  return combined(values, exactly.min);
}

/**
 * The greatest of those that are not null.
 * @example Numbers.greatest(3, null, 2) → 3
 */
export function greatest(...values: (Exact | null | undefined)[]): Exact | null {
  return combined(values, exactly.max);
}

/**
 * Makes a double exact, so that arithmetic with it is.
 * @example Numbers.exact(Number("0.1")) + 0.2 → 0.3
 */
export function exact(value: Exact): Exact {
  return value;
}

/**
 * Reads a number with all its digits. Thousands may be set off in threes. Other text, empty text too, is a row error.
 * @example Numbers.parse("1.234,50", ",") → 1234.5
 * @talend Mathematical.INT Mathematical.REAL Numeric.convertImpliedDecimalFormat
 */
export function parse(text: string, decimalMark?: '.' | ','): Exact {
  const value = tryParse(text, decimalMark);
  if (value === null) throw new RowError(`${showValue(text)} is not a number such as 1234${decimalMark ?? '.'}5`);
  return value;
}

/**
 * As `parse`, but gives null for text that is no number.
 * @example Numbers.tryParse("1,5") → null
 */
export function tryParse(text: string, decimalMark?: '.' | ','): Exact | null {
  const pointed =
    decimalMark === ',' ? text.trim().replace(/[.,]/g, (mark) => (mark === ',' ? '.' : ',')) : text.trim();
  const match = WITH_POINT.exec(pointed);
  if (match === null) return null;
  return exactly.parse(match[1] === undefined ? pointed : pointed.replaceAll(match[1], '')) ?? null;
}

/**
 * Text with so many decimals, rounded `half-away`. By default it has a point, and nothing between thousands.
 * @example Numbers.format(-1234567.5, 2, ",", ".") → "-1.234.567,50"
 * @talend Mathematical.FFIX
 */
export function format(value: Exact, decimals: number, decimalMark?: string, thousands?: string): string {
  const [whole = '', fraction] = exactly.toFixed(value, decimals).split('.');
  const grouped = whole.replace(/\B(?=(\d{3})+$)/g, () => thousands ?? '');
  return fraction === undefined ? grouped : grouped + (decimalMark ?? '.') + fraction;
}

/**
 * A whole number in another base, from 2 to 36.
 * @example Numbers.toBase(255, 16) → "ff"
 * @talend DataOperation.DTX
 */
export function toBase(value: Exact, base: number): string {
  if (exactly.trunc(value) !== value) throw new RowError(`${exactly.toText(value)} is not a whole number`);
  return BigInt(value).toString(wholeNumber(base, 'base', 2, 36));
}

/**
 * Reads a whole number in another base.
 * @example Numbers.fromBase("FFFFFFFFFFFFFFFF", 16) → 18446744073709551615
 * @talend DataOperation.XTD
 */
export function fromBase(text: string, base: number): Exact {
  wholeNumber(base, 'base', 2, 36);
  const digits = Array.from(text.replace(/^-/, ''), (digit) => parseInt(digit, base));
  if (digits.length === 0 || digits.some(Number.isNaN)) {
    throw new RowError(`${showValue(text)} is not a number in base ${base}`);
  }
  const size = digits.reduce<Exact>((value, digit) => exactly.plus(exactly.times(value, base), digit), 0);
  return text.startsWith('-') ? exactly.negate(size) : size;
}

/**
 * The next number of the counter with this name: first `start`, then `step` more at each call. Both are 1 by default. A
 * counter lasts for the run, and [keeps state](../expressions.md#state-between-rows).
 * @example Numbers.sequence("id", 100, 10) → 100
 * @talend Numeric.sequence
 * @stateful
 */
export function sequence(name: string, start?: Exact, step?: Exact): Exact {
  const last = counters.get(name);
  const next = last === undefined ? (start ?? 1) : exactly.plus(last, step ?? 1);
  counters.set(name, next);
  return next;
}

/**
 * Forgets a counter, so that it starts again. It says whether there was one.
 * @example Numbers.resetSequence("unused") → false
 * @talend Numeric.resetSequence Numeric.removeSequence
 * @stateful
 */
export function resetSequence(name: string): boolean {
  return counters.delete(name);
}

/**
 * A whole number from `least` to `most`, both included. It differs from run to run.
 * @example Numbers.random(1, 6)
 * @talend Numeric.random
 */
export function random(least: number, most: number): number {
  const choices = wholeNumber(most, 'upper bound', wholeNumber(least, 'lower bound')) - least + 1;
  return least + Math.floor(Math.random() * choices);
}
