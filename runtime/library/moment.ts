// Dates, times and timestamps as numbers, for arithmetic.

import {
  calendarDay,
  DAY_MICROS,
  DAY_MS,
  daysInMonth,
  daysOf,
  weekdayOf,
  type CalendarDay,
} from '../../model/values/calendar.ts';
import { patternFault, patternParser, type TemporalKind } from '../../model/values/date-pattern.ts';
import { RowError, showValue } from '../../model/values/row-error.ts';
import { dateOfDays, timeOfMicros } from '../../model/values/temporal.ts';
import { cached } from './arguments.ts';
import type { Unit } from './types.ts';

export interface TimePoint {
  readonly kind: TemporalKind;
  /** From 1970-01-01. A time has 0. */
  readonly days: number;
  /** From midnight. */
  readonly micros: number;
}

const FORM = /^(?:(\d{4})-(\d\d)-(\d\d)(?:$|[ T](?!$)))?(?:(\d\d):(\d\d)(?::(\d\d)(?:\.(\d{1,6})0*)?)?)?$/;

/** How long each unit is. */
const SPANS: Record<Unit, { readonly months: number } | { readonly micros: number }> = {
  year: { months: 12 },
  quarter: { months: 3 },
  month: { months: 1 },
  week: { micros: 604_800e6 },
  day: { micros: 86_400e6 },
  hour: { micros: 3600e6 },
  minute: { micros: 60e6 },
  second: { micros: 1e6 },
  millisecond: { micros: 1e3 },
};

/** The number in two characters, or NaN. */
function pairAt(text: string, at: number): number {
  const tens = text.charCodeAt(at) - 48;
  const ones = text.charCodeAt(at + 1) - 48;
  return tens >= 0 && tens <= 9 && ones >= 0 && ones <= 9 ? tens * 10 + ones : NaN;
}

/** A date, or a timestamp in whole seconds, as columns hold them. It is several times faster than the pattern. */
function isPlain(text: string): boolean {
  if (text[4] !== '-' || text[7] !== '-') return false;
  const year = yearIn(text);
  const month = pairAt(text, 5);
  const day = pairAt(text, 8);
  if (!(year >= 1 && month >= 1 && month <= 12 && day >= 1 && (day <= 28 || day <= daysInMonth(year, month))))
    return false;
  if (text.length === 10) return true;
  if (text.length !== 19 || text[10] !== ' ' || text[13] !== ':' || text[16] !== ':') return false;
  return pairAt(text, 11) < 24 && pairAt(text, 14) < 60 && pairAt(text, 17) < 60;
}

const yearIn = (text: string) => pairAt(text, 0) * 100 + pairAt(text, 2);

export function pointOf(text: string): TimePoint {
  if (!isPlain(text)) return matchedPoint(text);
  const days = daysOf(yearIn(text), pairAt(text, 5), pairAt(text, 8));
  if (text.length === 10) return { kind: 'date', days, micros: 0 };
  return {
    kind: 'timestamp',
    days,
    micros: (pairAt(text, 11) * 3600 + pairAt(text, 14) * 60 + pairAt(text, 17)) * 1e6,
  };
}

function matchedPoint(text: string): TimePoint {
  const [, year, month, day, hour, minute = 0, second = 0, fraction = ''] = FORM.exec(text) ?? [];
  const [y, m, d] = [Number(year), Number(month), Number(day)];
  const isDay = y >= 1 && m >= 1 && m <= 12 && d >= 1 && d <= daysInMonth(y, m);
  const isTime = Number(hour ?? 0) < 24 && Number(minute) < 60 && Number(second) < 60;
  if (!isTime || (year === undefined ? hour === undefined : !isDay)) {
    throw new RowError(`${showValue(text)} is not a date, a time or a timestamp such as 2024-01-31 08:05:00`);
  }
  const seconds = Number(hour ?? 0) * 3600 + Number(minute) * 60 + Number(second);
  return {
    kind: year === undefined ? 'time' : hour === undefined ? 'date' : 'timestamp',
    days: year === undefined ? 0 : daysOf(y, m, d),
    micros: seconds * 1e6 + Number(fraction.padEnd(6, '0')),
  };
}

/** The year, the month and the day, without counting days. */
export function dayOf(text: string): CalendarDay {
  if (!isPlain(text)) datedPoint(text);
  return { year: yearIn(text), month: pairAt(text, 5), day: pairAt(text, 8) };
}

/** For what needs a day. */
export function datedPoint(text: string): TimePoint {
  const point = pointOf(text);
  if (point.kind === 'time') throw new RowError(`${showValue(text)} is a time, and has no date`);
  return point;
}

/** For arithmetic in a unit. A time knows nothing of days and longer units. */
export function pointFor(text: string, unit: Unit): TimePoint {
  return isWithinDay(unit) ? pointOf(text) : datedPoint(text);
}

/** A date counts as its midnight, but a time can be set against neither. */
export function comparablePoints(a: string, b: string): [TimePoint, TimePoint] {
  const points = [pointOf(a), pointOf(b)] satisfies [TimePoint, TimePoint];
  if ((points[0].kind === 'time') === (points[1].kind === 'time')) return points;
  throw new RowError(`of ${showValue(a)} and ${showValue(b)}, only one has a date`);
}

export function textOfPoint({ kind, days, micros }: TimePoint): string {
  if (kind === 'time') return timeOfMicros(micros);
  const date = dateOfDays(days);
  if (date === undefined) throw new RowError('the result lies outside the years 1 to 9999');
  return kind === 'date' ? date : `${date} ${timeOfMicros(micros)}`;
}

export function shifted(point: TimePoint, days: number, micros: number): TimePoint {
  const carried = Math.floor((point.micros + micros) / DAY_MICROS);
  return { kind: point.kind, days: point.days + days + carried, micros: point.micros + micros - carried * DAY_MICROS };
}

export function timestampOfClock(): TimePoint {
  const now = Date.now();
  return { kind: 'timestamp', days: Math.floor(now / DAY_MS), micros: (now % DAY_MS) * 1000 };
}

function spanOf(unit: Unit) {
  if (Object.hasOwn(SPANS, unit)) return SPANS[unit];
  throw new RowError(`${showValue(unit)} is not a unit: use ${Object.keys(SPANS).join(', ')}`);
}

function isWithinDay(unit: Unit): boolean {
  const span = spanOf(unit);
  return 'micros' in span && span.micros < DAY_MICROS;
}

export function plusUnits(point: TimePoint, amount: number, unit: Unit): TimePoint {
  const span = spanOf(unit);
  if ('months' in span) {
    const { year, month, day } = calendarDay(point.days);
    const later = month + amount * span.months;
    return { ...point, days: daysOf(year, later, Math.min(day, daysInMonth(year, later))) };
  }
  if (span.micros >= DAY_MICROS) return shifted(point, amount * (span.micros / DAY_MICROS), 0);
  // Centuries of microseconds are more than a double counts exactly.
  const perDay = DAY_MICROS / span.micros;
  const kind = point.kind === 'date' ? 'timestamp' : point.kind;
  return shifted({ ...point, kind }, Math.trunc(amount / perDay), (amount % perDay) * span.micros);
}

export function comparePoints(a: TimePoint, b: TimePoint): number {
  return Math.sign(a.days - b.days || a.micros - b.micros);
}

/** The most that can be added to `from` without passing `to`. */
export function unitsBetween(from: TimePoint, to: TimePoint, unit: Unit): number {
  if (comparePoints(from, to) > 0) return 0 - unitsBetween(to, from, unit);
  const span = spanOf(unit);
  if ('months' in span) {
    const [first, last] = [calendarDay(from.days), calendarDay(to.days)];
    const months = (last.year - first.year) * 12 + last.month - first.month;
    const isShort = comparePoints(plusUnits(from, months, 'month'), to) > 0;
    return Math.floor((months - Number(isShort)) / span.months);
  }
  const { days, micros } = shifted(to, -from.days, -from.micros);
  if (span.micros >= DAY_MICROS) return Math.floor(days / (span.micros / DAY_MICROS));
  return days * (DAY_MICROS / span.micros) + Math.floor(micros / span.micros);
}

export function startOfUnit(point: TimePoint, unit: Unit): TimePoint {
  const span = spanOf(unit);
  if (unit === 'week') return { ...point, days: point.days - weekdayOf(point.days) + 1, micros: 0 };
  if ('micros' in span) return { ...point, micros: point.micros - (point.micros % span.micros) };
  const { year, month } = calendarDay(point.days);
  return { ...point, days: daysOf(year, month - ((month - 1) % span.months), 1), micros: 0 };
}

const parsers = new Map<string, (text: string) => string | undefined>();

/** By the first pattern that fits. A wrong pattern is an error even so, or it would make every value null. */
export function readByPatterns(text: string, kind: TemporalKind, patterns: readonly string[]): string | null {
  const all = patterns.map((pattern) =>
    cached(parsers, `${kind} ${pattern}`, () => {
      const fault = patternFault(pattern, kind);
      if (fault !== undefined) throw new RowError(`the pattern ${showValue(pattern)} ${fault}`);
      return patternParser(pattern, kind);
    }),
  );
  return all.reduce<string | undefined>((found, parse) => found ?? parse(text.trim()), undefined) ?? null;
}

export function parseByPatterns(text: string, kind: TemporalKind, patterns: readonly string[]): string {
  const value = readByPatterns(text, kind, patterns);
  if (value === null) throw new RowError(`${showValue(text)} is not a ${kind} of the form ${patterns.join(' or ')}`);
  return value;
}
