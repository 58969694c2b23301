// A sheet's value as a declared column should get it. One number is a code, an amount or a date by the column's type.

import { isNumberKind, typeOf, type Column } from '../../model/values/column.ts';
import * as exact from '../../model/values/exact.ts';
import { patternWriter } from '../../model/values/pattern-writer.ts';
import { cellText, type SourceCell, type TypedCell } from '../records/record.ts';
import type { DateSystem } from '../text/serial-date.ts';
import { GENERAL } from './number-formats.ts';
import { fromSerial, type Duration } from './serial-dates.ts';
import type { PlainNumber, SheetCell, SheetValue } from './sheet-cell.ts';

export interface CellRules {
  /** Whether a plain number in a column of dates or times is Excel's count of days. */
  readonly serialDates?: boolean;
  readonly nullValues?: readonly string[];
  readonly errorsAreEmpty?: boolean;
  /** These two are for string columns. */
  readonly storedNumbers?: boolean;
  readonly dateFormat?: string;
}

const EXCEL_DIGITS = 15;
/** As in 20240131. The last serial has seven. */
const DATE_DIGITS = /^\d{8}$/;

export function sheetCellReader(column: Column, rules: CellRules, system: DateSystem): (cell: SheetCell) => SourceCell {
  const { kind } = typeOf(column);
  const isNumber = isNumberKind(kind);

  function fromPlain(plain: PlainNumber): SourceCell {
    if (kind === 'double') return plain.number;
    if (kind === 'string') return shownNumber(plain);
    if (kind !== 'date' && kind !== 'time' && kind !== 'timestamp') return numberCell(plain);
    const { text } = numberCell(plain);
    if (DATE_DIGITS.test(text) || (column.format !== undefined && !rules.serialDates)) return shownNumber(plain);
    const meant = fromSerial(plain.number, kind, system);
    if (rules.serialDates) return read(meant);
    const advice =
      meant.kind === kind ? `. If it stands for ${meant.text}, set "serialDates", or format the cell as a ${kind}` : '';
    return { kind: 'fault', text, reason: `${text} is a plain number, not a ${kind}${advice}` };
  }

  function fromDuration({ text, days }: Duration): SourceCell {
    if (isNumber) return fromPlain({ kind: 'plain', text: String(days), number: days, format: GENERAL });
    if (kind === 'string' || (kind === 'time' && /^([01]\d|2[0-3]):/.test(text))) return text;
    return { kind: 'fault', text, reason: `${text} is a duration. Read it as a string, or as a double for its days` };
  }

  function read(value: SheetValue): SourceCell {
    if (typeof value !== 'object') return value;
    if (column.nullable && rules.nullValues?.includes(textOf(value))) return null;
    if (value.kind === 'plain') return fromPlain(value);
    return value.kind === 'duration' ? fromDuration(value) : value;
  }

  const ownText = kind === 'string' ? textReader(rules, system) : undefined;
  return (cell) => {
    const { value } = cell;
    if (typeof value !== 'object') return value;
    if (rules.errorsAreEmpty && value.kind === 'fault' && value.text.startsWith('#')) return emptyCell(column);
    return ownText?.(value, cell.formula !== undefined) ?? read(value);
  };
}

/** As in delimited text, nothing is "" where it cannot be null. */
export function emptyCell(column: Column): SourceCell {
  return !column.nullable && typeOf(column).kind === 'string' ? '' : null;
}

/** Excel shows a time with no date on its day 0. */
const DAY_ZERO = { 1900: '1899-12-31', 1904: '1904-01-01' };

/** What the rules make of a value in a string column. Undefined where they say nothing. */
function textReader({ storedNumbers, dateFormat }: CellRules, system: DateSystem) {
  const writeDate = dateFormat === undefined ? undefined : patternWriter(dateFormat, 'timestamp');
  return (value: Extract<SheetValue, object>, isComputed: boolean): string | undefined => {
    if (value.kind === 'plain') {
      if (!storedNumbers) return undefined;
      return isComputed ? numberCell(value).text : exact.toText(exact.parse(String(value.number)));
    }
    if (typeof writeDate !== 'function') return undefined;
    const { kind, text } = value.kind === 'duration' ? fromSerial(value.days, 'timestamp', system) : value;
    if (kind === 'time') return writeDate(`${DAY_ZERO[system]} ${text}`);
    return kind === 'date' || kind === 'timestamp' ? writeDate(text) : undefined;
  };
}

/** Excel shows 15 digits, and what the file has beyond them is noise. A whole number that is spelled out keeps all. */
export function numberCell({ text, number }: PlainNumber): TypedCell {
  if (Number.isSafeInteger(number)) return { kind: 'number', text: String(number) };
  if (/^-?[1-9]\d*$/.test(text)) return { kind: 'number', text };
  const rounded = text.length <= EXCEL_DIGITS ? number : Number(number.toPrecision(EXCEL_DIGITS));
  const shortest = String(Number.isFinite(rounded) ? rounded : number);
  return { kind: 'number', text: shortest.includes('e') ? exact.toText(exact.parse(shortest)) : shortest };
}

/** With no exponent, and with the zeros of a format such as `00000`. */
function shownNumber(plain: PlainNumber): string {
  const { text } = numberCell(plain);
  const { digits } = plain.format;
  if (digits === undefined || !/^\d+$/.test(text)) return text;
  const places = digits.replace(/[^0]/g, '').length;
  const padded = text.padStart(places, '0');
  let at = padded.length - places;
  return padded.slice(0, at) + digits.replace(/0/g, () => padded.charAt(at++));
}

/** As a header, a reject or a column of text has it. */
export function textOf(value: SheetValue): string {
  if (typeof value !== 'object') return cellText(value);
  return value.kind === 'plain' ? shownNumber(value) : value.text;
}
