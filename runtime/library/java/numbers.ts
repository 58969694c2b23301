import * as exactly from '../../../model/values/exact.ts';
import type { Exact } from '../../../model/values/exact.ts';
import { floatingText, heldFloat } from '../../../model/values/java/float-text.ts';
import { showValue } from '../../../model/values/row-error.ts';
import type { Double } from '../types.ts';
import { exception } from './exceptions.ts';
import { trim } from './strings.ts';

const FLOATING = /^[+-]?(?:NaN|Infinity|(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?[fFdD]?)$/;

const exactOf = (whole: bigint): Exact => (Number.isSafeInteger(Number(whole)) ? Number(whole) : String(whole));

/**
 * The low 32 bits of a whole number, which is what an `int` keeps when it overflows.
 * @example Java.int(2147483647 + 1) → -2147483648
 */
export function int(value: Exact): number {
  return typeof value === 'number' ? value | 0 : Number(BigInt.asIntN(32, BigInt(exactly.trunc(value))));
}

/**
 * The low 64 bits.
 * @example Java.long(9223372036854775807 + 2) → -9223372036854775807
 */
export function long(value: Exact): Exact {
  const whole = exactly.trunc(value);
  return typeof whole === 'number' ? whole : exactOf(BigInt.asIntN(64, BigInt(whole)));
}

/**
 * The low 16 bits.
 * @example Java.short(40000) → -25536
 */
export function short(value: Exact): number {
  return (int(value) << 16) >> 16;
}

/**
 * The low 8 bits.
 * @example Java.byte(200) → -56
 */
export function byte(value: Exact): number {
  return (int(value) << 24) >> 24;
}

/**
 * The nearest `float`. `Math.fround` gives the double that Java computes with.
 * @example Java.float(1 / 3) → 0.33333334
 */
export function float(value: Double): Double {
  return heldFloat(value);
}

/**
 * The nearest double.
 * @example Java.double(0.1) + 0.2 → 0.30000000000000004
 */
export function double(value: Double): Double {
  return value;
}

/**
 * The double that a `float` really is.
 * @example Java.floatToDouble(0.1) → 0.10000000149011612
 */
export function floatToDouble(value: Double): Double {
  return Math.fround(value);
}

/**
 * The cast `(int)`: without the fraction, at most the largest `int`, and 0 for NaN.
 * @example Java.doubleToInt(1e10) → 2147483647
 */
export function doubleToInt(value: Double): number {
  return Math.max(-(2 ** 31), Math.min(2 ** 31 - 1, value)) | 0;
}

/**
 * The cast `(long)`.
 * @example Java.doubleToLong(-2.9) → -2
 */
export function doubleToLong(value: Double): Exact {
  if (value >= 2 ** 63) return String(2n ** 63n - 1n);
  return Number.isNaN(value) ? 0 : exactOf(BigInt(Math.trunc(Math.max(value, -(2 ** 63)))));
}

/**
 * `Math.rint`: a half goes to the even neighbour.
 * @example Java.rint(2.5) → 2
 */
export function rint(value: Double): Double {
  return Math.abs(value % 1) === 0.5 ? 2 * Math.round(value / 2) : Math.round(value);
}

/**
 * `Double.compare`: -0.0 is below 0.0, and NaN above all.
 * @example Java.compareDoubles(NaN, 1) → 1
 */
export function compareDoubles(a: Double, b: Double): number {
  if (Object.is(a, b)) return 0;
  return Number.isNaN(a) || a > b || (a === b && Object.is(b, -0)) ? 1 : -1;
}

function parseWhole(text: string, bits: number, name: string): Exact {
  if (/^[+-]?\d+$/.test(text)) {
    if (text.length < 16 && Math.abs(Number(text)) < 2 ** (bits - 1)) return Number(text) + 0;
    const whole = BigInt(text);
    if (BigInt.asIntN(bits, whole) === whole) return exactOf(whole);
  }
  throw exception('NumberFormatException', `${showValue(text)} is not ${name}`);
}

/**
 * `Integer.parseInt`: a sign and digits, with no spaces. Anything else is a row error.
 * @example Java.parseInt("+007") → 7
 */
export function parseInt(text: string): number {
  return Number(parseWhole(text, 32, 'an int'));
}

/**
 * `Long.parseLong`.
 * @example Java.parseLong("9007199254740993") → 9007199254740993
 */
export function parseLong(text: string): Exact {
  return parseWhole(text, 64, 'a long');
}

/**
 * `Short.parseShort`.
 * @example Java.parseShort("-32768") → -32768
 */
export function parseShort(text: string): number {
  return Number(parseWhole(text, 16, 'a short'));
}

/**
 * `Byte.parseByte`.
 * @example Java.parseByte("127") → 127
 */
export function parseByte(text: string): number {
  return Number(parseWhole(text, 8, 'a byte'));
}

/**
 * The decimal digits of what `Integer.decode` reads: `0x` and `#` start hexadecimal, and `0` octal.
 * @example Java.decoded("-010") → "-8"
 */
export function decoded(text: string): string {
  const [, sign, hex, octal, plain] = /^([+-]?)(?:(?:0x|#)([\da-f]+)|0([0-7]+)|(0|[1-9]\d*))$/i.exec(text) ?? [];
  if (sign === undefined)
    throw exception('NumberFormatException', `${showValue(text)} is not a decimal, hexadecimal or octal number`);
  return sign + (plain ?? String(BigInt(hex ? `0x${hex}` : `0o${octal ?? ''}`)));
}

/**
 * `Double.parseDouble`, but for hexadecimal. It allows spaces around the number, and `d` or `f` after it.
 * @example Java.parseDouble(" 1e3d") → 1000
 */
export function parseDouble(text: string): Double {
  const trimmed = trim(text);
  if (!FLOATING.test(trimmed)) throw exception('NumberFormatException', `${showValue(text)} is not a number`);
  return Number.parseFloat(trimmed);
}

/**
 * `Float.parseFloat`.
 * @example Java.parseFloat("3.14159265") → 3.1415927
 */
export function parseFloat(text: string): Double {
  return heldFloat(parseDouble(text));
}

/**
 * `Double.toString`, as up to Java 18.
 * @example Java.doubleText(12345678) → "1.2345678E7"
 */
export function doubleText(value: Double): string {
  return floatingText(value, 53);
}

/**
 * `Float.toString`, as up to Java 18.
 * @example Java.floatText(3) → "3.0"
 */
export function floatText(value: Double): string {
  return floatingText(value, 24);
}
