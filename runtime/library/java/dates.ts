import type { Exact } from '../../../model/values/exact.ts';
import type { TimestampText } from '../types.ts';
import { instantOf, timeOf, timestampAt } from './calendar.ts';
import { readByLayout, writeByLayout } from './date-layout.ts';
import { recalled, type DateMemory } from './date-memory.ts';
import { noDate, readDate } from './date-reading.ts';
import { writeDate } from './date-writing.ts';

const written: DateMemory = new Map();

/**
 * Text by a pattern of `SimpleDateFormat`.
 * @example Java.formatDate("2024-02-29 17:30:00", "EEE d MMM yy, h:mm a") → "Thu 29 Feb 24, 5:30 PM"
 */
export function formatDate(date: TimestampText, pattern: string): string {
  const plain = writeByLayout(date, pattern);
  if (plain !== undefined) return plain;
  const write = () => writeDate(instantOf(date), pattern);
  return date.endsWith(' 00:00:00') ? recalled(written, pattern, date, write) : write();
}

/**
 * Reads the start of a text by a pattern of `SimpleDateFormat`. A field beyond its range runs on into the next, unless
 * `lenient` is false. A year of two digits lies between 80 years ago and 20 years ahead.
 * @example Java.parseDate("30/2/2024 or so", "dd/MM/yyyy") → "2024-03-01 00:00:00"
 */
export function parseDate(text: string, pattern: string, lenient?: boolean): TimestampText {
  const plain = readByLayout(text, pattern);
  if (plain !== undefined) return plain;
  const [time] = readDate(text, pattern, lenient ?? true) ?? noDate(text, pattern, 'ParseException');
  return timestampAt(time);
}

/**
 * `getTime`: the milliseconds since 1970 began.
 * @example Java.millis("1970-01-02 00:00:00") → 86400000
 */
export function millis(date: TimestampText): Exact {
  return timeOf(instantOf(date));
}

/**
 * `new Date(millis)`.
 * @example Java.dateAt(1500) → "1970-01-01 00:00:01.5"
 */
export function dateAt(millis: Exact): TimestampText {
  return timestampAt(Number(millis));
}
