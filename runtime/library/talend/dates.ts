import type { Exact } from '../../../model/values/exact.ts';
import { RowError, showValue } from '../../../model/values/row-error.ts';
import {
  DAY_MILLIS,
  dayNumber,
  FIELDS,
  instantAt,
  instantOf,
  plusMonths,
  timeOf,
  timestampAt,
} from '../java/calendar.ts';
import { readByLayout } from '../java/date-layout.ts';
import { noDate, partsOf, readDate } from '../java/date-reading.ts';
import { writeDate } from '../java/date-writing.ts';
import { formatDate, millis } from '../java/dates.ts';
import { compareTo, equalsIgnoreCase } from '../java/strings.ts';
import type { TimestampText } from '../types.ts';
import { readTalendDate } from './date-reading.ts';

const EPOCH = '1970-01-01 00:00:00';
const LENGTHS: Record<string, number | undefined> = { dd: DAY_MILLIS, HH: 3_600_000, mm: 60_000, ss: 1000, sss: 1 };

/** Each part's letter in a pattern, and what Java's `Calendar` adds to it. */
const PARTS: Record<string, readonly [string, number] | undefined> = {
  YEAR: ['y', 0],
  MONTH: ['M', -1],
  HOUR: ['K', 0],
  MINUTE: ['m', 0],
  SECOND: ['s', 0],
  DAY_OF_WEEK: ['E', 1],
  DAY_OF_MONTH: ['d', 0],
  DAY_OF_YEAR: ['D', 0],
  WEEK_OF_MONTH: ['W', 0],
  DAY_OF_WEEK_IN_MONTH: ['F', 0],
  WEEK_OF_YEAR: ['w', 0],
};

const unitOf = (unit: string) => (/^(yyyy|dd|sss?)$/i.test(unit) ? unit.toLowerCase() : unit);
const monthsIn = (unit: string) => ({ yyyy: 12, MM: 1 })[unitOf(unit)];

function noUnit(unit: string): never {
  throw new RowError(`${showValue(unit)} is not a unit that this function knows`);
}

/**
 * As `Java.parseDate`, but `yyyy-MM-dd` and `yyyy-MM-dd HH:mm:ss` go by position alone. A pattern with `z` or `Z` is a
 * row error, since Talend keeps that zone with the date.
 * @example Talend.parseDate("2024/02/29", "yyyy-MM-dd") → "2024-02-29 00:00:00"
 */
export function parseDate(text: string, pattern: string, lenient?: boolean): TimestampText {
  const plain = readByLayout(text, pattern);
  if (plain !== undefined) return plain;
  if (partsOf(pattern).some((part) => typeof part === 'object' && /z/i.test(part.letter))) {
    throw new RowError(`a timestamp cannot keep the zone that ${showValue(pattern)} reads`);
  }
  const [time] = readTalendDate(text, pattern, lenient ?? true) ?? noDate(text, pattern);
  return timestampAt(time);
}

/**
 * Whether the text is just what the pattern would write. With `byLength`, a real date of the same length will do.
 * @example Talend.isDate("2024-2-29", "yyyy-MM-dd") → false
 */
export function isDate(text: string | null, pattern: string, byLength?: boolean): boolean {
  const read = text === null ? undefined : readDate(text, pattern, !byLength);
  if (read === undefined) return false;
  const written = writeDate(instantAt(read[0]), pattern);
  return byLength ? written.length === text?.length : equalsIgnoreCase(written, text);
}

/**
 * -1, 0 or 1. Null is the earliest. With a pattern, it compares the two texts.
 * @example Talend.compareDate("2024-02-29 08:00:00", "2024-02-01 09:00:00", "yyyy-MM") → 0
 */
export function compareDate(a: TimestampText | null, b: TimestampText | null, pattern?: string): number {
  if (a === null || b === null) return Number(a !== null) - Number(b !== null);
  if (pattern === undefined) return Math.sign(Number(millis(a)) - Number(millis(b)));
  return Math.sign(compareTo(formatDate(a, pattern), formatDate(b, pattern)));
}

/**
 * So many units later: `yyyy`, `MM`, `dd`, `HH`, `mm`, `ss` or `SSS`.
 * @example Talend.addDate("2024-01-31 00:00:00", 1, "MM") → "2024-02-29 00:00:00"
 */
export function addDate(date: TimestampText, amount: number, unit: string): TimestampText {
  const [instant, months] = [instantOf(date), monthsIn(unit)];
  if (months) return timestampAt(plusMonths(instant, amount * months));
  return timestampAt(timeOf(instant) + amount * (LENGTHS[unitOf(unit)] ?? noUnit(unit)));
}

/**
 * `a` minus `b`, where null is the start of 1970. Years and months go by their numbers alone.
 * @example Talend.diffDate("2024-01-01 00:00:00", "2023-12-31 00:00:00", "yyyy") → 1
 */
export function diffDate(a: TimestampText | null, b: TimestampText | null, unit: string): Exact {
  const [x, y, months] = [instantOf(a ?? EPOCH), instantOf(b ?? EPOCH), monthsIn(unit)];
  if (months) return months === 12 ? x.year - y.year : (x.year - y.year) * 12 + x.month - y.month;
  const length = LENGTHS[/^hh$/i.test(unit) ? 'HH' : unitOf(unit)] ?? noUnit(unit);
  return Math.trunc((timeOf(x) - timeOf(y)) / length) + 0;
}

/**
 * The whole years (`yyyy`) or months (`MM`) from `b` to `a`.
 * @example Talend.diffDateFloor("2024-01-01 00:00:00", "2023-12-31 00:00:00", "yyyy") → 0
 */
export function diffDateFloor(a: TimestampText | null, b: TimestampText | null, unit: string): number {
  const [x, y] = [instantOf(a ?? EPOCH), instantOf(b ?? EPOCH)];
  if (timeOf(x) < timeOf(y)) return 0 - diffDateFloor(b, a, unit);
  const months = Number(diffDate(a, b, 'MM'));
  return Math.floor((months - Number(plusMonths(y, months) > timeOf(x))) / (monthsIn(unit) ?? noUnit(unit)));
}

/**
 * A field by its name in Java's `Calendar`. January is 0, Sunday is 1, and `HOUR` ends at 11. Null and an unknown name give 0.
 * @example Talend.partOfDate("2024-02-29 17:30:00", "MONTH") → 1
 */
export function partOfDate(date: TimestampText | null, part: string | null): number {
  const [letter = '', shift = 0] = (part !== null && Object.hasOwn(PARTS, part) ? PARTS[part] : undefined) ?? [];
  return date === null ? 0 : (FIELDS[letter]?.(instantOf(date)) ?? 0) + shift;
}

/**
 * With another `yyyy`, `MM`, `dd`, `HH` or `mm`. A field beyond its range runs on into the next.
 * @example Talend.setDate("2024-01-31 08:00:00", 2, "MM") → "2024-03-02 08:00:00"
 */
export function setDate(date: TimestampText, value: number, unit: string): TimestampText {
  const instant = instantOf(date);
  const name = /^hh$/i.test(unit) ? 'HH' : unitOf(unit);
  if (name === 'HH' || name === 'mm') return addDate(date, value - (FIELDS[name.charAt(0)]?.(instant) ?? 0), name);
  if (!['yyyy', 'MM', 'dd'].includes(name)) noUnit(unit);
  const part = (letters: string, old: number) => (name === letters ? value : old);
  const days = dayNumber(part('yyyy', instant.year), part('MM', instant.month), part('dd', instant.day));
  return timestampAt(timeOf({ days, millis: instant.millis }));
}

/**
 * The last day of its month, at the same time of day.
 * @example Talend.lastDayOfMonth("2024-02-10 08:00:00") → "2024-02-29 08:00:00"
 */
export function lastDayOfMonth(date: TimestampText): TimestampText {
  const { year, month, millis: ofDay } = instantOf(date);
  return timestampAt(timeOf({ days: dayNumber(year, month + 1, 1) - 1, millis: ofDay }));
}

/**
 * A time between two days, each taken at the present time of day. It differs from run to run.
 * @example Talend.randomDate("2020-01-01", "2024-12-31")
 */
export function randomDate(first: string, last: string): TimestampText {
  const [from, to] = [Number(millis(first)), Number(millis(last))];
  return timestampAt(from + (Date.now() % DAY_MILLIS) + Math.trunc((to - from + 1) * Math.random()));
}
