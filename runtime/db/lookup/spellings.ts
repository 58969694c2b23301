// The stored values that are read as a given key, by the type of the column that stores them.

import { isNumberKind, type ColumnType, type TypeKind } from '../../../model/values/column.ts';
import * as exact from '../../../model/values/exact.ts';
import { RowError } from '../../../model/values/row-error.ts';
import type { Cell, Parameter } from '../driver.ts';
import { cellReader } from '../values/cell-reader.ts';
import type { KeyValue, Narrowing } from './narrowing.ts';

/** `decimal` holds any exact number, and `double` any floating-point one. */
export type StoredKind = Exclude<TypeKind, 'json'>;
type Speller = Narrowing['spellings'];

const PLAIN_NUMBER = /^-?\d{1,65}(?:\.\d{1,38})?$/;
/** The digits of a second that text may have. Those beyond six are zeros. */
const FRACTION_DIGITS = 9;

export const asText = (value: string): Parameter => ({ type: { kind: 'string' }, value });
export const asDouble = (value: number): Parameter => ({ type: { kind: 'double' }, value });
export const isTemporal = (kind: TypeKind) => kind === 'date' || kind === 'time' || kind === 'timestamp';

/** Undefined if a key of that kind has too many spellings there. */
export function spellerFor(kind: TypeKind, stored: StoredKind): Speller | undefined {
  const mayBeNumber = isNumberKind(kind) || kind === 'string' || kind === 'boolean';
  switch (stored) {
    case 'string':
      if (isTemporal(kind)) return (key) => temporalTexts(String(key), kind).map(asText);
      return kind === 'string' || kind === 'bytes' ? converting({ kind: stored }) : undefined;
    case 'bytes':
      return kind === 'string' || kind === 'bytes' ? converting({ kind: stored }) : undefined;
    case 'boolean':
      return kind === 'boolean' ? (value) => [{ type: { kind }, value }] : undefined;
    case 'double':
      // A column of single precision is read as the shortest number that it could be.
      return mayBeNumber ? (key) => [...new Set([Number(key), Math.fround(Number(key))])].map(asDouble) : undefined;
    case 'int':
      return mayBeNumber ? (key) => wholeSpellings(key, kind) : undefined;
    case 'decimal':
      if (kind === 'double') return (key) => [asDouble(Number(key))];
      return mayBeNumber ? (key) => exactOf(key, kind).map(asDecimal) : undefined;
    default: {
      const convert = converting({ kind: stored });
      // Text may stand for what no job's type holds, such as a time of 30 hours.
      if (kind === 'string') return (key) => (convert(key).length > 0 ? convert(key) : undefined);
      return isTemporal(kind) ? convert : undefined;
    }
  }
}

/** Nothing for a key that the type cannot hold. */
export function converting(type: ColumnType): (key: KeyValue) => Parameter[] {
  const read = cellReader(type, false);
  return (key) => {
    const cell: Cell = typeof key === 'boolean' ? Number(key) : key;
    try {
      return [{ type, value: read(cell) }];
    } catch (error) {
      if (error instanceof RowError) return [];
      throw error;
    }
  };
}

const asInt = converting({ kind: 'int' });

function asDecimal(value: exact.Exact): Parameter {
  const [whole = '', fraction = ''] = exact.toText(value).split('.');
  return { type: { kind: 'decimal', precision: whole.length + fraction.length, scale: fraction.length }, value };
}

export function wholeSpellings(key: KeyValue, kind: TypeKind): Parameter[] | undefined {
  // Many integers are read as one such double.
  if (kind === 'double' && Number.isInteger(key) && !Number.isSafeInteger(key)) return undefined;
  return exactOf(key, kind).flatMap(asInt);
}

/** One number, or none. */
function exactOf(key: KeyValue, kind: TypeKind): exact.Exact[] {
  if (typeof key === 'object') return [];
  if (typeof key === 'boolean') return [Number(key)];
  if (kind === 'double') return Number.isFinite(key) ? [exact.fromDouble(Number(key))] : [];
  if (kind !== 'string') return [key];
  const parsed = PLAIN_NUMBER.test(String(key)) ? exact.parse(String(key)) : undefined;
  return parsed === undefined ? [] : [parsed];
}

function temporalTexts(value: string, kind: TypeKind): string[] {
  if (kind === 'time') return timeTexts(value);
  const [date = '', time = '00:00:00'] = value.split(' ');
  const withTimes = timeTexts(time).flatMap((text) => [`${date} ${text}`, `${date}T${text}`]);
  return time === '00:00:00' ? [date, ...withTimes] : withTimes;
}

function timeTexts(time: string): string[] {
  const [whole = '', fraction = ''] = time.split('.');
  const texts = fraction === '' ? [whole, ...(whole.endsWith(':00') ? [whole.slice(0, -3)] : [])] : [];
  for (let digits = Math.max(1, fraction.length); digits <= FRACTION_DIGITS; digits++) {
    texts.push(`${whole}.${fraction.padEnd(digits, '0')}`);
  }
  return texts;
}
