// Exact arithmetic for `int` and `decimal`. Each operation tries doubles where they are provably exact, then BigInt.

import { RowError, showValue } from './row-error.ts';
import {
  align,
  divideWide,
  formatWide,
  parseWide,
  rescale,
  withoutTrailingZeros,
  type Rounding,
  type WideDecimal,
} from './wide-decimal.ts';

/**
 * An exact number. It is a JavaScript number when it is a safe integer, or has at most 15 digits and 22 decimals.
 * Otherwise it is text with no exponent and no spare zeros. So equal values are `===`, and zero is never negative.
 */
export type Exact = number | string;

const UNITS_LIMIT = 1e15;
const MAX_NUMBER_SCALE = 22;
/** Two more than the widest column holds. */
const QUOTIENT_SCALE = 40;
/** Room for compound interest: a quotient to the power of some thousands. */
const MAX_POWER_DIGITS = 100_000;

export const POWERS_OF_TEN = Float64Array.from({ length: MAX_NUMBER_SCALE + 1 }, (_, exponent) =>
  Number(`1e${exponent}`),
);
const tenTo = (exponent: number) => POWERS_OF_TEN[exponent] ?? NaN;
const fits = (units: number) => Math.abs(units) < UNITS_LIMIT;

/** Faster than `Math.round`, and the same wherever the result is used: next to a whole number that `fits`. */
const nearest = (units: number) => Math.floor(units + 0.5);

/** Whether a number is a whole count, that `fits`, of units of which `power` make one. */
function isInUnits(value: number, power: number): boolean {
  const units = nearest(value * power);
  return units / power === value && fits(units);
}

/** Enough decimals for a number. NaN if it is no short decimal, which then fails every `fits`. */
function scaleOf(value: number): number {
  if (Number.isInteger(value)) return fits(value) ? 0 : NaN;
  // Most are money.
  return isInUnits(value, 100) ? 2 : leastScaleOf(value);
}

function leastScaleOf(value: number): number {
  for (let scale = 1; scale <= MAX_NUMBER_SCALE && fits(value * tenTo(scale)); scale++)
    if (isInUnits(value, tenTo(scale))) return scale;
  return NaN;
}

function widen(value: Exact): WideDecimal {
  const wide = parseWide(String(value));
  if (wide === undefined) throw new RowError(`${showValue(value)} is not a number`);
  return wide;
}

function narrow(wide: WideDecimal): Exact {
  const shortest = withoutTrailingZeros(wide);
  const units = Number(shortest.units);
  const isNumber =
    shortest.scale === 0 ? Number.isSafeInteger(units) : fits(units) && shortest.scale <= MAX_NUMBER_SCALE;
  return isNumber ? units / tenTo(shortest.scale) : formatWide(shortest);
}

/** Reads plain or exponent notation, with a point as the decimal mark. */
export function parse(text: string): Exact | undefined {
  if (text.length <= 15 && /^-?\d+(?:\.\d+)?$/.test(text)) return Number(text) + 0;
  const wide = parseWide(text);
  return wide && narrow(wide);
}

/** `units / 10^scale`, for a reader that has gathered at most 15 digits, with at most 22 of them decimals. */
export function fromUnits(units: number, scale: number): Exact {
  return units / tenTo(scale) + 0;
}

/** The decimal that a double prints as. Null passes through. */
export function fromDouble(value: number): Exact;
export function fromDouble(value: number | null | undefined): Exact | null;
export function fromDouble(value: number | null | undefined): Exact | null {
  if (value === null || value === undefined) return null;
  if (!Number.isFinite(value)) throw new RowError(`${showValue(value)} is not a finite number`);
  return Number.isSafeInteger(value) ? value + 0 : narrow(widen(value));
}

/** The nearest double, for floating-point arithmetic. Null passes through. */
export function toDouble(value: Exact): number;
export function toDouble(value: Exact | null): number | null;
export function toDouble(value: Exact | undefined): number | undefined;
export function toDouble(value: Exact | null | undefined): number | null | undefined;
export function toDouble(value: Exact | null | undefined): number | null | undefined {
  return typeof value === 'string' ? Number(value) : value;
}

/** The nearest double, for a plain function. It refuses to lose digits of the whole part. */
export function toNumber(value: Exact): number;
export function toNumber(value: Exact | null): number | null;
export function toNumber(value: Exact | undefined): number | undefined;
export function toNumber(value: Exact | null | undefined): number | null | undefined;
export function toNumber(value: Exact | null | undefined): number | null | undefined {
  if (typeof value !== 'string') return value;
  const double = Number(value);
  if (Math.abs(double) > Number.MAX_SAFE_INTEGER && fromDouble(double) !== trunc(value)) {
    throw new RowError(`${value} would lose digits as a plain JavaScript number`);
  }
  return double;
}

/** The shortest text, never with an exponent. */
export function toText(value: Exact | null | undefined): string {
  return typeof value === 'number' && Math.abs(value) < 1e-6 ? formatWide(widen(value)) : String(value);
}

export function toTextOrNull(value: Exact | null | undefined): string | null {
  return value === null || value === undefined ? null : toText(value);
}

/** Text with exactly `scale` decimals, rounded half away from zero. */
export function toFixed(value: Exact, scale = 0): string {
  if (!Number.isInteger(scale) || scale < 0 || scale > 100) throw new RowError(`cannot write ${scale} decimals`);
  if (typeof value === 'number' && isInUnits(value, tenTo(scale))) return value.toFixed(scale);
  const [plain, decimals = ''] = /^-?\d+(?:\.(\d+))?$/.exec(String(value)) ?? [];
  if (plain !== undefined && decimals.length <= scale)
    return plain + (decimals === '' && scale > 0 ? '.' : '') + '0'.repeat(scale - decimals.length);
  return formatWide(rescale(widen(value), scale, 'half-away'));
}

export function plus(a: Exact, b: Exact): Exact {
  if (typeof a === 'number' && typeof b === 'number') {
    if (Number.isInteger(a) && Number.isInteger(b) && Number.isSafeInteger(a + b)) return a + b;
    const power = tenTo(Math.max(scaleOf(a), scaleOf(b)));
    const x = nearest(a * power);
    const y = nearest(b * power);
    if (fits(x) && fits(y) && fits(x + y)) return (x + y) / power;
  }
  return widePlus(a, b);
}

// The slow ways are functions of their own, so that V8 finds the fast ones small enough to inline.
function widePlus(a: Exact, b: Exact): Exact {
  const [x, y, scale] = align(widen(a), widen(b));
  return narrow({ units: x + y, scale });
}

export function minus(a: Exact, b: Exact): Exact {
  return plus(a, negate(b));
}

export function negate(value: Exact): Exact {
  if (typeof value === 'number') return 0 - value;
  return value.startsWith('-') ? value.slice(1) : `-${value}`;
}

export function times(a: Exact, b: Exact): Exact {
  if (typeof a === 'number' && typeof b === 'number') {
    if (Number.isInteger(a) && Number.isInteger(b) && Number.isSafeInteger(a * b)) return a * b + 0;
    // Most are a count times an amount of money.
    const count = Number.isInteger(a) ? a : b;
    const amount = Number.isInteger(a) ? b : a;
    const cents = nearest(amount * 100);
    if (Number.isInteger(count) && cents / 100 === amount && fits(count * cents)) return (count * cents) / 100 + 0;
  }
  return anyTimes(a, b);
}

function anyTimes(a: Exact, b: Exact): Exact {
  if (typeof a === 'number' && typeof b === 'number') {
    const scaleA = scaleOf(a);
    const scaleB = scaleOf(b);
    const units = nearest(a * tenTo(scaleA)) * nearest(b * tenTo(scaleB));
    if (fits(units) && scaleA + scaleB <= MAX_NUMBER_SCALE) return fromUnits(units, scaleA + scaleB);
  }
  const [x, y] = [widen(a), widen(b)];
  return narrow({ units: x.units * y.units, scale: x.scale + y.scale });
}

/** The quotient, rounded to 40 decimals. */
export function divide(a: Exact, b: Exact): Exact {
  refuseZero(a, b);
  if (typeof a === 'number' && typeof b === 'number') {
    const guess = a / b + 0;
    if (scaleOf(guess) >= 0 && times(guess, b) === a) return guess;
  }
  return narrow(divideWide(widen(a), widen(b), QUOTIENT_SCALE));
}

/** The same as `toScale(divide(a, b), scale)`, mostly without making the 40 decimals. */
export function divideToScale(a: Exact, b: Exact, scale: number): Exact {
  if (typeof a === 'number' && typeof b === 'number' && b !== 0) {
    const power = tenTo(Math.max(scaleOf(a), scaleOf(b)));
    const dividend = nearest(Math.abs(a) * power) * tenTo(scale);
    const divisor = nearest(Math.abs(b) * power);
    if (fits(dividend) && fits(divisor)) {
      const rest = dividend % divisor;
      const units = (dividend - rest) / divisor + (2 * rest >= divisor ? 1 : 0);
      return fromUnits(a < 0 === b < 0 ? units : -units, scale);
    }
  }
  return toScale(divide(a, b), scale);
}

/** As JavaScript's `%`: the result has the sign of `a`. */
export function remainder(a: Exact, b: Exact): Exact {
  refuseZero(a, b);
  if (typeof a === 'number' && typeof b === 'number' && Number.isInteger(a) && Number.isInteger(b)) return (a % b) + 0;
  const [x, y, scale] = align(widen(a), widen(b));
  return narrow({ units: x % y, scale });
}

function refuseZero(dividend: Exact, divisor: Exact): void {
  if (divisor === 0) throw new RowError(`cannot divide ${toText(dividend)} by zero`);
}

/** Exact for a whole exponent. Any other is a root, which only floating point can give. */
export function power(base: Exact, exponent: Exact): Exact {
  if (typeof exponent !== 'number' || !Number.isInteger(exponent)) return fromDouble(Number(base) ** Number(exponent));
  if (exponent < 0) return divide(1, power(base, -exponent));
  if (toText(base).length * exponent > MAX_POWER_DIGITS) {
    throw new RowError(`${toText(base)} ** ${exponent} has too many digits; Math.pow gives a double`);
  }
  const { units, scale } = widen(base);
  return narrow({ units: units ** BigInt(exponent), scale: scale * exponent });
}

/** Negative, zero or positive, as `a` is below, equal to or above `b`. */
export function compare(a: Exact, b: Exact): number {
  if (typeof a === 'number' && typeof b === 'number') return a - b;
  return wideCompare(a, b);
}

function wideCompare(a: Exact, b: Exact): number {
  // Rounding to a double keeps order, so only near neighbours need all their digits.
  const roughly = Number(a) - Number(b);
  if (roughly < 0 || roughly > 0) return roughly;
  const [x, y] = align(widen(a), widen(b));
  return x < y ? -1 : x > y ? 1 : 0;
}

export function abs(value: Exact): Exact {
  return compare(value, 0) < 0 ? negate(value) : value;
}

export function min(first: Exact, ...others: Exact[]): Exact {
  return others.reduce((least, value) => (compare(value, least) < 0 ? value : least), first);
}

export function max(first: Exact, ...others: Exact[]): Exact {
  return others.reduce((most, value) => (compare(value, most) > 0 ? value : most), first);
}

function wideToWhole(value: Exact, rounding: Rounding): Exact {
  return narrow(rescale(widen(value), 0, rounding));
}

/** As `Math.round`: a half goes up, so -2.5 gives -2. */
export function round(value: Exact): Exact {
  return typeof value === 'number' ? Math.round(value) + 0 : wideToWhole(value, 'half-up');
}

export function floor(value: Exact): Exact {
  return typeof value === 'number' ? Math.floor(value) : wideToWhole(value, 'floor');
}

export function ceil(value: Exact): Exact {
  return typeof value === 'number' ? Math.ceil(value) + 0 : wideToWhole(value, 'ceil');
}

export function trunc(value: Exact): Exact {
  return typeof value === 'number' ? Math.trunc(value) + 0 : wideToWhole(value, 'trunc');
}

/** Rounds to `scale` decimals, half away from zero. */
export function toScale(value: Exact, scale: number): Exact {
  return typeof value === 'number' && isInUnits(value, tenTo(scale)) ? value : rounded(value, scale);
}

function rounded(value: Exact, scale: number): Exact {
  if (typeof value === 'number') {
    const present = scaleOf(value);
    if (present <= scale || Number.isInteger(value)) return value;
    const units = Math.round(Math.abs(value) * tenTo(present));
    const step = tenTo(present - scale);
    const rest = units % step;
    return fromUnits(Math.sign(value) * ((units - rest) / step + (2 * rest >= step ? 1 : 0)), scale);
  }
  return narrow(rescale(widen(value), scale, 'half-away'));
}

/** Whether the whole part has at most so many digits. */
export function hasWholeDigits(value: Exact, digits: number): boolean {
  if (typeof value === 'number') return digits > MAX_NUMBER_SCALE || Math.abs(value) < tenTo(digits);
  return value.replace(/^-?0?|\..*$/g, '').length <= digits;
}
