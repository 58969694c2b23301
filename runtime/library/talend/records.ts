import { fittedText } from '../../../model/values/java/fitted-text.ts';
import { RowError } from '../../../model/values/row-error.ts';
import { LiteralCutter } from '../../csv/literal/literal-cutter.ts';
import { decimal } from '../java/decimals.ts';
import { decoded, parseByte, parseDouble, parseInt, parseLong, parseShort } from '../java/numbers.ts';
import { trim } from '../java/strings.ts';
import { readDate } from './fields.ts';

const NULL_POINTER = 'java.lang.NullPointerException: null';
const WHOLES = new Map<string, (text: string) => unknown>([
  ['Byte', parseByte],
  ['Short', parseShort],
  ['Integer', parseInt],
  ['Long', parseLong],
]);

function fails(read: () => unknown): boolean {
  try {
    read();
    return false;
  } catch (error) {
    if (error instanceof RowError) return true;
    throw error;
  }
}

function wholeFault(text: string, type: string, decodes: boolean): string | undefined {
  if (!fails(() => WHOLES.get(type)?.(decodes ? decoded(text) : text))) return undefined;
  const isInt = !fails(() => parseInt(decodes ? decoded(text) : text));
  if (!isInt) return `For input string: "${text}"`;
  return decodes
    ? `Value ${decoded(text)} out of range from input ${text}`
    : `Value out of range. Value:"${text}" Radix:10`;
}

function floatingFault(text: string): string | undefined {
  if (!fails(() => parseDouble(text))) return undefined;
  if (text === '') return 'empty String';
  return /^[+-]?\d*\.\d*\./.test(text) ? 'multiple points' : `For input string: "${text}"`;
}

function decimalFault(text: string): string | undefined {
  return fails(() => decimal(text)) ? `Incorrect input "${text}" for BigDecimal.` : undefined;
}

/**
 * The exception with which Java 8 refuses this text as a number of that type, or null. `decodes` is for `Java.decoded`.
 * @example Talend.numberFault("1x", "Integer") → "java.lang.NumberFormatException: For input string: \"1x\""
 */
export function numberFault(text: string | null, type: string, decodes?: boolean): string | null {
  if (text === null) return NULL_POINTER;
  const isFloating = type === 'Float' || type === 'Double';
  const fault = WHOLES.has(type)
    ? wholeFault(text, type, decodes ?? false)
    : isFloating
      ? floatingFault(trim(text))
      : decimalFault(text);
  return fault === undefined ? null : `java.lang.NumberFormatException: ${fault}`;
}

/**
 * The exception with which Talend refuses what `Talend.readDate` cannot read, or null.
 * @example Talend.dateFault("soon", "dd-MM-yyyy") → "java.lang.RuntimeException: Unparseable date: \"soon\""
 */
export function dateFault(text: string | null, pattern: string, lenient?: boolean): string | null {
  if (text === null) return NULL_POINTER;
  const isBad = fails(() => readDate(text, pattern, lenient));
  return isBad ? `java.lang.RuntimeException: Unparseable date: "${trim(text)}"` : null;
}

/**
 * What a reader of delimited text says of a field that caused an exception.
 * @example Talend.fieldFault("E", "id", "row1", "x") → "Couldn't parse value for column 'id' in 'row1', value is 'x'. Details: E"
 */
export function fieldFault(exception: string, column: string, flow: string, text: string): string {
  return `Couldn't parse value for column '${column}' in '${flow}', value is '${text}'. Details: ${exception}`;
}

/**
 * True for null. Any text is a row error, with that text as its message.
 * @example Talend.isSound(null) → true
 */
export function isSound(fault: string | null): boolean {
  if (fault !== null) throw new RowError(fault);
  return true;
}

/**
 * Padded or cut to a width. `align` and `keep` are `left`, `middle` or `right`, and `keep` may be `all`. Null is empty text.
 * @example Talend.fit("42", 5, "0", "right", "all") → "00042"
 */
export function fit(text: string | null, width: number, padding: string, align: string, keep: string): string {
  return fittedText(text ?? '', width, padding, align, keep);
}

/**
 * The fields of the first record of CSV text, as a JSON list. Null is one item. `escape` is `doubled` or `backslash`.
 * @example Talend.csvItems("a,'b,c',", ",", "'", "doubled", true) → "[\"a\",\"b,c\"]"
 */
export function csvItems(
  text: string | null,
  delimiter: string,
  quote: string,
  escape: string,
  dropsEmptyEnd: boolean,
): string {
  if (text === null) return '[null]';
  const cutter = new LiteralCutter({ delimiter, quote, escape: escape === 'backslash' ? escape : 'doubled' });
  // A quote that is never closed takes the rest of the text.
  const { fields = [] } =
    cutter.cut(text, 0, true) ??
    cutter.cut(text + quote, 0, true) ??
    cutter.cut(text.slice(0, -1) + quote, 0, true) ??
    {};
  return JSON.stringify(dropsEmptyEnd ? fields.slice(0, fields.findLastIndex((field) => field !== '') + 1) : fields);
}
