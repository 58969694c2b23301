import { timestampAt } from '../java/calendar.ts';
import { readByLayout } from '../java/date-layout.ts';
import { recalled, type DateMemory } from '../java/date-memory.ts';
import { noDate } from '../java/date-reading.ts';
import { split, trim } from '../java/strings.ts';
import type { TimestampText } from '../types.ts';
import { readTalendDate } from './date-reading.ts';

const WITH_ZERO_MILLIS = "yyyy-MM-dd'T'HH:mm:ss'000Z'";

const lenientlyRead: DateMemory = new Map();
const strictlyRead: DateMemory = new Map();

function wholeDate(field: string, pattern: string, isLenient: boolean): string {
  if (pattern === WITH_ZERO_MILLIS && field.endsWith('000Z')) {
    return wholeDate(field.slice(0, -4), "yyyy-MM-dd'T'HH:mm:ss", isLenient);
  }
  const [time, end] = readTalendDate(field, pattern, isLenient) ?? noDate(field, pattern);
  return end === field.length ? timestampAt(time) : noDate(field, pattern);
}

/**
 * A date as Talend's readers take it: trimmed, and with nothing after it. Blank text is null.
 * @example Talend.readDate(" 29-02-2024 ", "dd-MM-yyyy") → "2024-02-29 00:00:00"
 */
export function readDate(text: string | null, pattern: string, lenient?: boolean): TimestampText | null {
  const field = trim(text ?? '');
  if (field === '') return null;
  const plain = readByLayout(field, pattern);
  if (plain !== undefined) return plain;
  const read = () => wholeDate(field, pattern, lenient ?? true);
  return pattern.includes('mm')
    ? read()
    : recalled(lenient === false ? strictlyRead : lenientlyRead, pattern, field, read);
}

/**
 * True for `1`, and for `true` in any case. Other text is false.
 * @example Talend.readBoolean("yes") → false
 */
export function readBoolean(text: string): boolean {
  return text === '1' || text.toLowerCase() === 'true';
}

/**
 * A list, as Java prints it. Text in square brackets is split at the separator, and any other is the only item.
 * @example Talend.readList("[a,b]", ",") → "[a, b]"
 */
export function readList(text: string, separator?: string): string {
  const isList = separator && text.startsWith('[') && text.endsWith(']');
  return `[${isList ? split(text.slice(1, -1), separator, -1).join(', ') : text}]`;
}

/**
 * The text of a number, without its marks for thousands and with a point.
 * @example Talend.withoutMarks("1.234,5", ".", ",") → "1234.5"
 */
export function withoutMarks(text: string, thousands: string, decimalMark: string): string {
  return text.replaceAll(thousands, '').replaceAll(decimalMark || '.', '.');
}

/**
 * The text of a number, with these marks.
 * @example Talend.withMarks("-1234.5", ".", ",") → "-1.234,5"
 */
export function withMarks(text: string, thousands: string, decimalMark: string): string {
  const [whole = '', ...decimals] = text.split('.');
  return [whole.replace(/(?<=[^-])(?=(?:.{3})+$)/g, () => thousands), ...decimals].join(decimalMark || '.');
}
