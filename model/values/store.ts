// The gate into a column: each function returns the value as that type holds it, or throws a RowError.
// They check JavaScript types too, because strict TypeScript still lets `undefined` and `any` through.

import { compare, hasWholeDigits, toScale, toText, trunc, type Exact } from './exact.ts';
import { RowError, shortened, showValue } from './row-error.ts';
import { parseDate, parseTime, parseTimestamp } from './temporal.ts';

const MIN_INT = '-9223372036854775808';
const MAX_INT = '9223372036854775807';

function refuse(value: unknown, wanted: string): never {
  throw new RowError(`${showValue(value)} is not ${wanted}`);
}

const showNumber = (value: Exact) => shortened(toText(value));

export function int(value: Exact): Exact {
  if (Number.isInteger(value)) return value;
  if (typeof value !== 'number' && typeof value !== 'string') refuse(value, 'a number');
  if (trunc(value) !== value) throw new RowError(`${showNumber(value)} has a fraction, which an int cannot hold`);
  if (compare(value, MIN_INT) < 0 || compare(value, MAX_INT) > 0)
    throw new RowError(`${showNumber(value)} does not fit an int`);
  return value;
}

export function decimal(value: Exact, precision: number, scale: number): Exact {
  const rounded = toScale(value, scale);
  if (hasWholeDigits(rounded, precision - scale)) return rounded;
  throw new RowError(`${showNumber(value)} does not fit decimal(${precision},${scale})`);
}

export function double(value: unknown): number {
  return typeof value === 'number' ? value : refuse(value, 'a number');
}

export function string(value: unknown, length = Infinity): string {
  if (typeof value !== 'string') refuse(value, 'text');
  if (!value.isWellFormed()) throw new RowError(`${showValue(value)} holds half a character`);
  if (value.length <= length) return value;
  const characters = Array.from(value).length;
  if (characters <= length) return value;
  throw new RowError(`${showValue(value)} has ${characters} characters, too many for string(${length})`);
}

export function boolean(value: unknown): boolean {
  return typeof value === 'boolean' ? value : refuse(value, 'true or false');
}

export function date(value: unknown): string {
  return parseDate(string(value)) ?? refuse(value, 'a date such as 2024-01-31');
}

export function time(value: unknown): string {
  return parseTime(string(value)) ?? refuse(value, 'a time such as 08:05:00');
}

export function timestamp(value: unknown): string {
  return parseTimestamp(string(value)) ?? refuse(value, 'a timestamp such as 2024-01-31 08:05:00');
}

export function bytes(value: unknown): Uint8Array {
  return value instanceof Uint8Array ? value : refuse(value, 'bytes');
}

/** Text is taken as JSON and kept as it is, so that long numbers keep their digits. Anything else is serialised. */
export function json(value: unknown): string {
  if (['undefined', 'function', 'symbol'].includes(typeof value)) refuse(value, 'JSON');
  if (typeof value !== 'string') return JSON.stringify(value);
  try {
    JSON.parse(value);
  } catch {
    refuse(value, 'JSON');
  }
  return string(value.trim());
}
