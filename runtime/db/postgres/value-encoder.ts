// PostgreSQL rounds numbers and seconds, cuts timestamps to dates and drops offsets and trailing spaces, all in silence.
// So each value is checked against the table's column, and goes as the text of that column's type.

import { isUtf8 } from 'node:buffer';

import type { ColumnType, Present } from '../../../model/values/column.ts';
import * as exact from '../../../model/values/exact.ts';
import { formatValue } from '../../../model/values/text-form.ts';
import { refuse, toExact, toFloat } from '../values/column-fit.ts';
import { numberText, TEXT } from '../values/converting.ts';
import { shortestFloat } from '../values/float.ts';
import type { ValueEncoder } from '../values/row-encoder.ts';
import { byteaText, numericSize, type MoneyFormat } from './cells.ts';
import { MAX_NAME_BYTES } from './names.ts';
import type { StoredColumn } from './stored-table.ts';

const NOT_FINITE = /^(?:NaN|-?Infinity)$/;
/** A date, a time and an offset. Other spellings would be read by the server's DateStyle, or like `now` by its clock. */
const TEMPORAL =
  /^(\d{4,}-\d\d-\d\d)?(?:(?:^|[ T])(\d\d?:\d\d(?::[0-5]\d(?:\.(\d+))?)?) ?(Z|[+-]\d\d(?::?\d\d){0,2})?)?(?: BC)?$/;
const TEMPORAL_FAMILIES = ['date', 'time', 'timetz', 'timestamp', 'timestamptz'];

/** Whether it has a length or a precision that only the server can check a value against, as an array's does. */
export function needsServerCheck({ family, modifier }: StoredColumn): boolean {
  return modifier >= 0 && !['numeric', 'varchar', 'bpchar', ...TEMPORAL_FAMILIES].includes(family);
}

export function valueEncoder(type: ColumnType, column: StoredColumn, money: MoneyFormat): ValueEncoder<string> {
  const { family, modifier } = column;
  if (TEMPORAL_FAMILIES.includes(family)) {
    const fits = family.replace(/tz$/, '') === type.kind && (modifier < 0 || modifier === 6);
    return fits ? String : (value) => checkTemporal(toText(value, type, column), column);
  }
  switch (family) {
    case 'int2':
    case 'int4':
    case 'int8':
      return type.kind === 'int' ? String : (value) => exact.toText(toExact(value, type, column, 0));
    case 'numeric':
      return numericEncoder(type, column);
    case 'money':
      return (value) => moneyText(toExact(value, type, column, money.scale), money);
    case 'float4':
    case 'float8':
      return (value) => floatText(value, type, column);
    case 'bytea':
      return (value) => byteaText(value instanceof Uint8Array ? value : Buffer.from(formatValue(value, type)));
    default:
      return (value) => checkLength(toText(value, type, column), column);
  }
}

/** The server rounds and cuts times itself, but takes no fraction as the text of an integer. */
export function convertingEncoder(type: ColumnType, column: StoredColumn, money: MoneyFormat): ValueEncoder<string> {
  const { family, modifier } = column;
  if (TEMPORAL_FAMILIES.includes(family) && type.kind === 'timestamp') return String;
  const isWhole = /^int\d$/.test(family);
  const isNumeric = /^(?:int\d|float\d|numeric|money)$/.test(family);
  if ((isWhole && type.kind === 'int') || !(isNumeric || type.kind === 'decimal'))
    return valueEncoder(type, column, money);
  if (family.startsWith('float')) return (value) => (type.kind === 'double' ? String(value) : numberText(value, type));
  const scales: Record<string, number | undefined> = { money: money.scale, numeric: numericSize(modifier)?.scale };
  const encode = valueEncoder(TEXT, column, money);
  return (value) => encode(numberText(value, type, isWhole ? 0 : scales[family]));
}

function toText(value: Present, type: ColumnType, column: StoredColumn): string {
  if (value instanceof Uint8Array && !isUtf8(value)) refuse(value, 'are not UTF-8 text for', column);
  const text = value instanceof Uint8Array ? Buffer.from(value).toString() : formatValue(value, type);
  if (text.includes('\0')) refuse(value, 'has a NUL character, which cannot be held by', column);
  if (!text.isWellFormed()) refuse(value, 'has half a character, which cannot be held by', column);
  return text;
}

function numericEncoder(type: ColumnType, column: StoredColumn): ValueEncoder<string> {
  const scale = numericSize(column.modifier)?.scale;
  if (type.kind === 'decimal' && type.scale <= (scale ?? Infinity)) return (value) => formatValue(value, type);
  return (value) =>
    NOT_FINITE.test(String(value)) ? String(value) : exact.toText(toExact(value, type, column, scale));
}

/** Brackets mean a negative amount in every locale. */
function moneyText(amount: exact.Exact, { point }: MoneyFormat): string {
  const text = exact.toText(amount).replace('.', point);
  return text.startsWith('-') ? `(${text.slice(1)})` : text;
}

function floatText(value: Present, type: ColumnType, column: StoredColumn): string {
  const isKept = type.kind === 'double' && (column.family === 'float8' || value === 0);
  if (isKept || NOT_FINITE.test(String(value))) return formatValue(value, type);
  const isSingle = column.family === 'float4';
  const nearest = toFloat(value, toExact(value, type, column, undefined), column, isSingle);
  return String(isSingle ? shortestFloat(nearest) : nearest);
}

function checkTemporal(text: string, column: StoredColumn): string {
  if (/^-?infinity$/.test(text)) return text;
  const { family, modifier } = column;
  const [, date, time, fraction = '', offset] = TEMPORAL.exec(text) ?? [];
  const isTime = family === 'time' || family === 'timetz';
  if (date === undefined && time === undefined) refuse(text, 'is not in the form 2024-01-31 08:00:00 for', column);
  if (isTime && date !== undefined) refuse(text, 'would lose its date in', column);
  if (!isTime && date === undefined) refuse(text, 'has no date for', column);
  if (family === 'date' && /[1-9]/.test(time ?? '')) refuse(text, 'would lose its time in', column);
  if (!family.endsWith('tz') && /[1-9]/.test(offset ?? '')) refuse(text, 'would lose its offset in', column);
  if (/[1-9]/.test(fraction.slice(modifier < 0 ? 6 : modifier))) refuse(text, 'would be rounded by', column);
  return text;
}

function checkLength(text: string, column: StoredColumn): string {
  const { family, modifier } = column;
  const length = (family === 'varchar' || family === 'bpchar') && modifier >= 0 ? modifier - 4 : Infinity;
  const isTooLong =
    family === 'name' || family === 'char'
      ? Buffer.byteLength(text) > (family === 'name' ? MAX_NAME_BYTES : 1)
      : text.length > length && (text.length > 2 * length || Array.from(text).length > length);
  if (isTooLong) refuse(text, 'is too long for', column);
  return text;
}
