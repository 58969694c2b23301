// Java's GregorianCalendar in UTC, with the weeks of the United States. It is Julian before 15 October 1582.

import { calendarDay, daysOf, weekdayOf, type CalendarDay } from '../../../model/values/calendar.ts';
import { RowError } from '../../../model/values/row-error.ts';
import { datedPoint, textOfPoint } from '../moment.ts';

export const DAY_MILLIS = 86_400_000;
export const MONTHS = 'January February March April May June July August September October November December'.split(
  ' ',
);
export const WEEKDAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ');

const FIRST_GREGORIAN_DAY = -141_427;

export interface Instant extends CalendarDay {
  /** From 1970-01-01. */
  readonly days: number;
  /** From midnight. */
  readonly millis: number;
}

/** A month or a day beyond its range runs on into the next. */
export function dayNumber(year: number, month: number, day: number): number {
  const gregorian = daysOf(year, month, day);
  if (gregorian >= FIRST_GREGORIAN_DAY && year + Math.floor((month - 1) / 12) >= 1582) return gregorian;
  const fromMarch = Math.floor((year * 12 + month - 3) / 12);
  return gregorian + Math.floor(fromMarch / 100) - Math.floor(fromMarch / 400) - 2;
}

function dayAt(days: number): CalendarDay {
  if (days >= FIRST_GREGORIAN_DAY) return calendarDay(days);
  // The Julian calendar repeats every four years, as ours does from 2000 on.
  const cycles = Math.floor((days - dayNumber(0, 3, 1)) / 1461);
  const { year, month, day } = calendarDay(daysOf(2000, 3, 1) + days - dayNumber(0, 3, 1) - cycles * 1461);
  return { year: year - 2000 + cycles * 4, month, day };
}

export function instantAt(time: number): Instant {
  const days = Math.floor(time / DAY_MILLIS);
  return { ...dayAt(days), days, millis: time - days * DAY_MILLIS };
}

export function instantOf(timestamp: string): Instant {
  const point = datedPoint(timestamp);
  const { year, month, day } = calendarDay(point.days);
  return { year, month, day, days: dayNumber(year, month, day), millis: Math.floor(point.micros / 1000) };
}

export function timeOf({ days, millis }: Pick<Instant, 'days' | 'millis'>): number {
  return days * DAY_MILLIS + millis;
}

export function timestampAt(time: number): string {
  const { year, month, day, millis } = instantAt(time);
  const days = daysOf(year, month, day);
  if (calendarDay(days).day !== day) throw new RowError(`a timestamp cannot hold day ${day} of ${month}/${year}`);
  return textOfPoint({ kind: 'timestamp', days, micros: millis * 1000 });
}

/** A day that the month lacks becomes its last. */
export function plusMonths({ year, month, day, millis }: Instant, months: number): number {
  const days = Math.min(dayNumber(year, month + months, day), dayNumber(year, month + months + 1, 1) - 1);
  return timeOf({ days, millis });
}

/** The Sunday that starts a day's week. */
export const weekStart = (days: number) => days - (weekdayOf(days) % 7);

const weekFrom = (first: number, days: number) => (weekStart(days) - weekStart(first)) / 7 + 1;
const weekYear = ({ days }: Instant) => dayAt(weekStart(days) + 6).year;
const hour = ({ millis }: Instant) => Math.floor(millis / 3_600_000);

/** By their letters in a pattern. `E` is 0 for Sunday. */
export const FIELDS: Readonly<Record<string, ((instant: Instant) => number) | undefined>> = {
  G: ({ year }) => Number(year > 0),
  y: ({ year }) => year,
  Y: weekYear,
  M: ({ month }) => month,
  L: ({ month }) => month,
  w: (instant) => weekFrom(dayNumber(weekYear(instant), 1, 1), instant.days),
  W: ({ year, month, days }) => weekFrom(dayNumber(year, month, 1), days),
  D: ({ year, days }) => days - dayNumber(year, 1, 1) + 1,
  d: ({ day }) => day,
  F: ({ day }) => Math.ceil(day / 7),
  E: ({ days }) => weekdayOf(days) % 7,
  u: ({ days }) => weekdayOf(days),
  a: (instant) => Number(hour(instant) >= 12),
  H: hour,
  k: (instant) => hour(instant) || 24,
  K: (instant) => hour(instant) % 12,
  h: (instant) => hour(instant) % 12 || 12,
  m: ({ millis }) => Math.floor(millis / 60_000) % 60,
  s: ({ millis }) => Math.floor(millis / 1000) % 60,
  S: ({ millis }) => millis % 1000,
};
