// Even in strict mode MySQL rounds numbers and seconds, and cuts timestamps to dates, mostly without a warning.
// So each value is checked against the table's column first. A key is bound in that column's type, so that it compares
// exactly too.

import type { ColumnType, Present } from '../../../model/values/column.ts';
import * as exact from '../../../model/values/exact.ts';
import { RowError } from '../../../model/values/row-error.ts';
import { formatValue } from '../../../model/values/text-form.ts';
import { refuse, toExact, toFloat } from '../values/column-fit.ts';
import { numberText, TEXT } from '../values/converting.ts';
import type { ValueEncoder } from '../values/row-encoder.ts';
import type { StoredColumn } from './stored-table.ts';

const CLEAR_DATE = /^\s*(?:\d{4}\D\d\d?\D\d|(?:\d{8}|\d{14})$)/;
const CLEAR_TIME = /\d:\d|^\d{5,6}$/;

/** Makes what is sent for a number of each of the protocol's types. */
export interface NumberForms<Sent> {
  LONGLONG(value: exact.Exact): Sent;
  NEWDECIMAL(text: string): Sent;
  DOUBLE(value: number): Sent;
}

/**
 * A number that is only stored goes as text, which is as exact, and takes mysql2 far less time to send. One that is
 * loaded stays as it is, since a load writes the digits itself.
 */
export function valueEncoder<Sent>(
  type: ColumnType,
  column: StoredColumn,
  typed: NumberForms<Sent>,
  use: 'stored' | 'compared' | 'loaded',
): ValueEncoder<Sent | exact.Exact | Uint8Array> {
  const asNumber = (value: Present) => {
    const number = toExact(value, type, column, column.scale ?? 0);
    return Number.isInteger(number) ? typed.LONGLONG(number) : typed.NEWDECIMAL(exact.toText(number));
  };
  switch (column.family) {
    case 'tinyint':
    case 'smallint':
    case 'mediumint':
    case 'int':
    case 'bigint':
    case 'decimal':
      if (use === 'loaded') return (value) => toExact(value, type, column, column.scale ?? 0);
      return use === 'compared' ? asNumber : (value) => exact.toText(toExact(value, type, column, column.scale ?? 0));
    case 'year':
    case 'bit':
      return (value) => asNumber(checkRange(value, type, column));
    case 'enum':
    case 'set':
      return memberChecker(type, column);
    case 'double':
    case 'float':
      return (value) => typed.DOUBLE(toFloatingPoint(value, type, column));
    case 'date':
    case 'time':
    case 'datetime':
    case 'timestamp':
      if (type.kind === 'date' && column.family === 'date') return (value) => toText(value, type);
      return (value) => checkTemporal(toText(value, type), column);
    case 'json':
      return (value) => checkJsonNumbers(toText(value, type), column);
    default:
      return (value) => checkLength(value instanceof Uint8Array ? value : toText(value, type), column);
  }
}

/** What the server would change with a note is changed here, since a note undoes a load. */
export const convertingEncoder: typeof valueEncoder = (type, column, typed, use) => {
  const { family, scale } = column;
  const encode = valueEncoder(TEXT, column, typed, use);
  if (type.kind === 'timestamp') {
    if (family === 'date') return (value) => String(value).slice(0, 10);
    if (family === 'time') return (value) => String(value).slice(11);
    if (family === 'datetime' || family === 'timestamp') return String;
  }
  if (family === 'float' || family === 'double') {
    const double = valueEncoder({ kind: 'double' }, { ...column, family: 'double', scale: undefined }, typed, use);
    const asStored = (number: number) => (family === 'float' ? Math.fround(number) : number);
    return (value) => double(asStored(Number(toExact(value, type, column, undefined))));
  }
  const isExactColumn = /(?<!po)int$|^decimal$/.test(family);
  if (type.kind === 'int' || !(isExactColumn || type.kind === 'decimal')) return valueEncoder(type, column, typed, use);
  return (value) => encode(numberText(value, type, isExactColumn ? (scale ?? 0) : undefined));
};

function toText(value: Present, type: ColumnType): string {
  return typeof value === 'string' && type.kind !== 'decimal' ? value : formatValue(value, type);
}

/** A YEAR takes 24 as 2024, and a BIT takes -1 as all ones. */
function checkRange(value: Present, type: ColumnType, column: StoredColumn): Present {
  const number = Number(toExact(value, type, column, 0));
  const isShortYear = column.family === 'year' && number > 0 && number < 100;
  return number < 0 || isShortYear ? refuse(value, 'is out of range for', column) : value;
}

/** A number that is not among the members would be taken as the position of one. */
function memberChecker(type: ColumnType, column: StoredColumn): ValueEncoder<string> {
  const members = Array.from(column.declared.matchAll(/'((?:[^']|'')*)'/g), ([, member]) => member);
  return (value) => {
    const text = toText(value, type);
    return /^\s*[+-]?\d+\s*$/.test(text) && !members.includes(text)
      ? refuse(value, 'is not a member of', column)
      : text;
  };
}

function toFloatingPoint(value: Present, type: ColumnType, column: StoredColumn): number {
  const isDouble = type.kind === 'double' && typeof value === 'number';
  if (isDouble && !Number.isFinite(value)) refuse(value, 'cannot be held by', column);
  if (isDouble && column.family === 'double' && column.scale === undefined) return value;

  return toFloat(value, toExact(value, type, column, column.scale), column, column.family === 'float');
}

function checkTemporal(text: string, column: StoredColumn): string {
  const hasDate = /^\d{4}\D\d\d?\D\d/.test(text);
  if (column.family === 'time' && hasDate) refuse(text, 'would lose its date in', column);
  if (column.family !== 'time' && /^\d\d?:/.test(text)) refuse(text, 'has no date for', column);
  // The server would take 01/02/03 as a day in 2001, 12 as twelve seconds, and empty text as midnight.
  if (!(column.family === 'time' ? CLEAR_TIME : CLEAR_DATE).test(text)) refuse(text, 'is not in the form of', column);
  if (column.family === 'date' && /[ T].*[1-9]/.test(text)) refuse(text, 'would lose its time in', column);
  const fraction = /:\d\d?\.(\d*[1-9])/.exec(text)?.[1] ?? '';
  if (fraction.length > (column.scale ?? 0)) refuse(text, 'would be rounded by', column);
  return text;
}

/** The JSON type holds 64-bit integers and doubles. */
function checkJsonNumbers(text: string, column: StoredColumn): string {
  const numbers = text.replace(/"(?:[^"\\]|\\.)*"/g, '').match(/-?[\d.]{16,}(?:e[+-]?\d+)?/gi) ?? [];
  for (const number of numbers) {
    const isInteger = /^-?\d+$/.test(number) && BigInt(number) >= -(2n ** 63n) && BigInt(number) < 2n ** 64n;
    if (isInteger || exact.parse(String(Number(number))) === exact.parse(number)) continue;
    throw new RowError(`${number} would be rounded by the table's ${column.declared}`);
  }
  return text;
}

/** The server refuses most values that are too long, but drops surplus spaces, and pads BINARY with zeros. */
function checkLength(value: string | Uint8Array, column: StoredColumn): string | Uint8Array {
  const { family, length = Infinity, utf8Bytes = Infinity } = column;
  if (family === 'binary' && Buffer.byteLength(value) < length) refuse(value, 'would be padded by', column);
  if (value.length > length && typeof value === 'string' && Array.from(value).length > length) {
    refuse(value, 'is too long for', column);
  }
  if (value.length * 3 > utf8Bytes && Buffer.byteLength(value) > utf8Bytes && family.endsWith('text')) {
    refuse(value, 'is too long for', column);
  }
  return value;
}
