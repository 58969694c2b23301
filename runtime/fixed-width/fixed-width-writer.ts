import { isNumberKind, typeOf, type Column, type Value } from '../../model/values/column.ts';
import * as exact from '../../model/values/exact.ts';
import { showValue } from '../../model/values/row-error.ts';
import { countOf } from '../library/characters.ts';
import { lineEncoder, oneLineText, type LineOutput } from '../lines/line-writer.ts';
import {
  recordWriter,
  UnwritableValue,
  type FileWriter,
  type FileWriterSettings,
  type OnWriterReject,
} from '../records/record-writer.ts';
import type { Subjob } from '../run/subjob.ts';
import type { Counting } from './ruler.ts';

export interface WrittenField {
  readonly column: string;
  readonly width: number;
  /** Numbers stand to the right, and all else to the left, unless it is set. `zeros` fills up before the digits. */
  readonly align?: 'left' | 'right' | 'zeros';
  readonly impliedDecimals?: number;
}

export interface FixedWidthWriterSettings<Row> extends FileWriterSettings<Row>, LineOutput {
  readonly fields: readonly WrittenField[];
  readonly header?: boolean;
  readonly count?: Counting;
}

/** No value is ever cut to fit. */
export function fixedWidthWriter<Row extends object>(
  subjob: Subjob,
  settings: FixedWidthWriterSettings<Row>,
  onReject?: OnWriterReject<Row>,
): FileWriter<Row> {
  const widthOf = (text: string) => (settings.count === 'bytes' ? Buffer.byteLength(text) : countOf(text));
  const fields = settings.fields.flatMap((field) =>
    settings.columns.filter(({ name }) => name === field.column).map((column) => ({ field, column })),
  );
  const formatters = fields.map(({ field, column }) => fieldFormatter(field, column, widthOf));
  const lineOf = (values: readonly Value[]) => formatters.map((format, at) => format(values[at] ?? null)).join('');
  const header = settings.header ? fields.map(({ field }) => heading(field, widthOf)).join('') : undefined;
  const columns = fields.map(({ column }) => column);
  return recordWriter(subjob, { ...settings, columns }, () => lineEncoder(settings, lineOf, header), onReject);
}

type WidthOf = (text: string) => number;

export function fieldFormatter(field: WrittenField, column: Column, widthOf: WidthOf): (value: Value) => string {
  const { kind } = typeOf(column);
  const isNumber = isNumberKind(kind);
  const { width, align = isNumber ? 'right' : 'left', impliedDecimals } = field;
  const plain = oneLineText(column);
  return (value) => {
    if (value === null) return ' '.repeat(width);
    const text = impliedDecimals === undefined ? plain(value) : withoutPoint(plain(value), impliedDecimals, column);
    const spare = width - widthOf(text);
    if (spare < 0) throw new UnwritableValue(column.name, `${showValue(text)} does not fit a width of ${width}`);
    if (align === 'left') return text + ' '.repeat(spare);
    const hasDigits = align === 'zeros' && /^-?\d/.test(text);
    return hasDigits ? text.replace(/^-?/, (sign) => sign + '0'.repeat(spare)) : ' '.repeat(spare) + text;
  };
}

function withoutPoint(text: string, decimals: number, { name }: Column): string {
  const units = exact.parse(`${text}e${decimals}`);
  if (units !== undefined && exact.trunc(units) === units) return exact.toText(units);
  throw new UnwritableValue(name, `${text} has more than ${decimals} decimals`);
}

/** A name is only a label, so it is cut to fit. */
function heading({ column, width }: WrittenField, widthOf: WidthOf): string {
  const characters = Array.from(column.replace(/[\r\n]/g, ' '));
  while (widthOf(characters.join('')) > width) characters.pop();
  return characters.join('') + ' '.repeat(width - widthOf(characters.join('')));
}
