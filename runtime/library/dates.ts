/**
 * Dates, times and timestamps are their text, and have no zone. The calendar is the Gregorian one, from year 1 to 9999.
 * Reading takes the [patterns of file columns](files.md#date-patterns).
 */

import { DAY_MICROS, dayInYear, isoWeek, weekdayOf } from '../../model/values/calendar.ts';
import { dateFormat, type DateFormat } from '../../model/values/date-format.ts';
import * as exact from '../../model/values/exact.ts';
import type { Exact } from '../../model/values/exact.ts';
import { RowError, showValue } from '../../model/values/row-error.ts';
import { makeDate } from '../../model/values/temporal.ts';
import { cached, wholeNumber } from './arguments.ts';
import {
  comparablePoints,
  comparePoints,
  datedPoint,
  dayOf,
  parseByPatterns,
  plusUnits,
  pointFor,
  pointOf,
  readByPatterns,
  shifted,
  startOfUnit,
  textOfPoint,
  timestampOfClock,
  unitsBetween,
} from './moment.ts';
import type { DateText, Moment, TimestampText, TimeText, Unit } from './types.ts';

const formats = new Map<string, DateFormat | { fault: string }>();

/**
 * The time in UTC, read anew at each call.
 * @example Dates.now()
 * @talend TalendDate.getCurrentDate
 */
export function now(): TimestampText {
  return textOfPoint(timestampOfClock());
}

/**
 * The date in UTC.
 * @example Dates.today()
 */
export function today(): DateText {
  return date(now());
}

/**
 * A date from its parts. One that does not exist is a row error.
 * @example Dates.of(2024, 2, 29) → "2024-02-29"
 * @talend TalendDate.setDate
 */
export function of(year: number, month: number, day: number): DateText {
  const made = makeDate(wholeNumber(year, 'year'), wholeNumber(month, 'month'), wholeNumber(day, 'day'));
  if (made === undefined) throw new RowError(`there is no day ${day} in month ${month} of the year ${year}`);
  return made;
}

/**
 * The day of the first at the time of the second.
 * @example Dates.at("2024-02-29", "17:30:00") → "2024-02-29 17:30:00"
 */
export function at(day: DateText, time: TimeText): TimestampText {
  return textOfPoint({ kind: 'timestamp', days: datedPoint(day).days, micros: pointOf(time).micros });
}

/**
 * The date alone.
 * @example Dates.date("2024-02-29 17:30:00") → "2024-02-29"
 */
export function date(moment: Moment): DateText {
  return textOfPoint({ ...datedPoint(moment), kind: 'date' });
}

/**
 * The time alone.
 * @example Dates.time("2024-02-29 17:30:00") → "17:30:00"
 */
export function time(moment: Moment): TimeText {
  return textOfPoint({ ...pointOf(moment), kind: 'time' });
}

/**
 * Reads a date by the first pattern that fits. Other text, or a day that does not exist, is a row error.
 * @example Dates.parseDate("29.2.2024", "yyyyMMdd", "dd.MM.yyyy") → "2024-02-29"
 * @talend TalendDate.parseDate TalendDate.TO_DATE
 */
export function parseDate(text: string, pattern: string, ...others: string[]): DateText {
  return parseByPatterns(text, 'date', [pattern, ...others]);
}

/**
 * As `parseDate`, for a timestamp.
 * @example Dates.parseTimestamp("2/29/24 5:30 PM", "M/d/yy h:mm a") → "2024-02-29 17:30:00"
 */
export function parseTimestamp(text: string, pattern: string, ...others: string[]): TimestampText {
  return parseByPatterns(text, 'timestamp', [pattern, ...others]);
}

/**
 * As `parseDate`, for a time.
 * @example Dates.parseTime("1730", "HHmm") → "17:30:00"
 */
export function parseTime(text: string, pattern: string, ...others: string[]): TimeText {
  return parseByPatterns(text, 'time', [pattern, ...others]);
}

/**
 * As `parseDate`, but gives null for text that does not fit.
 * @example Dates.tryParseDate("30.02.2024", "dd.MM.yyyy") → null
 * @talend TalendDate.isDate
 */
export function tryParseDate(text: string, pattern: string, ...others: string[]): DateText | null {
  return readByPatterns(text, 'date', [pattern, ...others]);
}

/**
 * As `parseTimestamp`, but gives null for text that does not fit.
 * @example Dates.tryParseTimestamp("soon", "yyyy-MM-dd HH:mm") → null
 */
export function tryParseTimestamp(text: string, pattern: string, ...others: string[]): TimestampText | null {
  return readByPatterns(text, 'timestamp', [pattern, ...others]);
}

/**
 * Text by a pattern, with English names. Beside the letters for reading, it has `Q` for the quarter, `DDD` for the day of
 * the year, `ww` for the ISO week and `YYYY` for that week's year.
 * @example Dates.format("2024-02-29", "EEE d MMMM yyyy") → "Thu 29 February 2024"
 * @talend TalendDate.formatDate TalendDate.TO_CHAR
 */
export function format(moment: Moment, pattern: string): string {
  const compiled = cached(formats, pattern, dateFormat);
  if ('fault' in compiled) throw new RowError(`the pattern ${showValue(pattern)} ${compiled.fault}`);
  const { days, micros } = compiled.dateField ? datedPoint(moment) : pointOf(moment);
  return compiled.write(days, micros);
}

/**
 * So many units later, or earlier if the amount is negative. A day that the month lacks becomes its last. Hours and less
 * make a timestamp of a date, and take a time round the clock.
 * @example Dates.add("2024-01-31", 1, "month") → "2024-02-29"
 * @talend TalendDate.addDate TalendDate.ADD_TO_DATE
 */
export function add(moment: Moment, amount: number, unit: Unit): Moment {
  return textOfPoint(plusUnits(pointFor(moment, unit), wholeNumber(amount, 'amount'), unit));
}

/**
 * The whole units that pass from one to the other, so in years it is an age. It is negative if `to` is the earlier.
 * @example Dates.between("1990-06-15", "2024-06-14", "year") → 33
 * @talend TalendDate.diffDate TalendDate.diffDateFloor
 */
export function between(from: Moment, to: Moment, unit: Unit): number {
  const [, last] = comparablePoints(from, to);
  return unitsBetween(pointFor(from, unit), last, unit);
}

/**
 * The first day, or the first instant, of the unit that it lies in.
 * @example Dates.startOf("2024-05-17", "quarter") → "2024-04-01"
 * @talend TalendDate.getFirstDayOfMonth
 */
export function startOf(moment: Moment, unit: Unit): Moment {
  return textOfPoint(startOfUnit(pointFor(moment, unit), unit));
}

/**
 * The last day, or the last microsecond, of the unit that it lies in.
 * @example Dates.endOf("2024-02-10", "month") → "2024-02-29"
 * @talend TalendDate.getLastDayOfMonth
 */
export function endOf(moment: Moment, unit: Unit): Moment {
  const point = pointFor(moment, unit);
  return textOfPoint({ ...shifted(plusUnits(startOfUnit(point, unit), 1, unit), 0, -1), kind: point.kind });
}

/**
 * -1, 0 or 1, as the first is earlier, the same or later. Unlike `===`, it takes a date for its midnight.
 * @example Dates.compare("2024-02-29", "2024-02-29 00:00:00") → 0
 * @talend TalendDate.compareDate
 */
export function compare(a: Moment, b: Moment): number {
  return comparePoints(...comparablePoints(a, b));
}

function furthest(moments: readonly (Moment | null | undefined)[], direction: number): Moment | null {
  return moments.reduce<Moment | null>(
    (best, one) =>
      one === null || one === undefined || (best !== null && compare(one, best) !== direction) ? best : one,
    null,
  );
}

/**
 * The earliest of those that are not null.
 * @example Dates.earliest("2024-03-01", null, "2024-02-29") → "2024-02-29"
 */
export function earliest(...moments: (Moment | null | undefined)[]): Moment | null {
  return furthest(moments, -1);
}

/**
 * The latest of those that are not null.
 * @example Dates.latest("2024-03-01", null, "2024-02-29") → "2024-03-01"
 */
export function latest(...moments: (Moment | null | undefined)[]): Moment | null {
  return furthest(moments, 1);
}

/**
 * The year.
 * @example Dates.year("2024-02-29") → 2024
 * @talend TalendDate.getPartOfDate
 */
export function year(moment: Moment): number {
  return dayOf(moment).year;
}

/**
 * From 1 to 4.
 * @example Dates.quarter("2024-04-01") → 2
 */
export function quarter(moment: Moment): number {
  return Math.ceil(month(moment) / 3);
}

/**
 * From 1 to 12.
 * @example Dates.month("2024-02-29") → 2
 */
export function month(moment: Moment): number {
  return dayOf(moment).month;
}

/**
 * The day of the month.
 * @example Dates.day("2024-02-29") → 29
 */
export function day(moment: Moment): number {
  return dayOf(moment).day;
}

/**
 * From 0 to 23.
 * @example Dates.hour("17:30:05") → 17
 */
export function hour(moment: Moment): number {
  return Math.floor(pointOf(moment).micros / 3600e6);
}

/**
 * From 0 to 59.
 * @example Dates.minute("17:30:05") → 30
 */
export function minute(moment: Moment): number {
  return Math.floor(pointOf(moment).micros / 60e6) % 60;
}

/**
 * From 0 to 59, without the fraction.
 * @example Dates.second("17:30:05.9") → 5
 */
export function second(moment: Moment): number {
  return Math.floor(pointOf(moment).micros / 1e6) % 60;
}

/**
 * From 1 for Monday to 7 for Sunday.
 * @example Dates.weekday("2024-03-03") → 7
 */
export function weekday(moment: Moment): number {
  return weekdayOf(datedPoint(moment).days);
}

/**
 * From 1 to 366.
 * @example Dates.dayOfYear("2024-12-31") → 366
 */
export function dayOfYear(moment: Moment): number {
  return dayInYear(datedPoint(moment).days);
}

/**
 * The key of a date dimension: the day's digits as a number.
 * @example Dates.dayKey("2024-02-29 17:30:00") → 20240229
 */
export function dayKey(moment: Moment): number {
  const { year, month, day } = dayOf(moment);
  return year * 10_000 + month * 100 + day;
}

/**
 * The date that such a key stands for.
 * @example Dates.ofDayKey(20240229) → "2024-02-29"
 */
export function ofDayKey(key: number): DateText {
  return of(Math.floor(key / 10_000), Math.floor(key / 100) % 100, key % 100);
}

/**
 * The key of a time dimension: the digits of the hour, the minute and the second as a number.
 * @example Dates.timeKey("2024-02-29 07:30:05.5") → 73005
 */
export function timeKey(moment: Moment): number {
  const seconds = Math.floor(pointOf(moment).micros / 1e6);
  return Math.floor(seconds / 3600) * 10_000 + (Math.floor(seconds / 60) % 60) * 100 + (seconds % 60);
}

/**
 * The ISO week, from 1 to 53.
 * @example Dates.week("2024-12-30") → 1
 */
export function week(moment: Moment): number {
  return isoWeek(datedPoint(moment).days).week;
}

/**
 * The year that the ISO week belongs to.
 * @example Dates.weekYear("2024-12-30") → 2025
 */
export function weekYear(moment: Moment): number {
  return isoWeek(datedPoint(moment).days).year;
}

/** The working days up to and with this one, counted from Monday, 1969-12-29. */
function workdaysThrough(days: number): number {
  return Math.floor((days + 3) / 7) * 5 + Math.min(5, weekdayOf(days));
}

/**
 * So many of the days from Monday to Friday later, or earlier. It knows no holidays.
 * @example Dates.addWorkdays("2024-03-01", 1) → "2024-03-04"
 */
export function addWorkdays(moment: Moment, amount: number): Moment {
  const point = datedPoint(moment);
  if (wholeNumber(amount, 'amount') === 0) return textOfPoint(point);
  const before = amount > 0 ? workdaysThrough(point.days) + amount - 1 : workdaysThrough(point.days - 1) + amount;
  return textOfPoint({ ...point, days: before + 2 * Math.floor(before / 5) - 3 });
}

/**
 * How many of the days after `from`, up to and with `to`, are Monday to Friday. It is negative if `to` is the earlier.
 * @example Dates.workdays("2024-03-01", "2024-03-05") → 2
 */
export function workdays(from: Moment, to: Moment): number {
  return workdaysThrough(datedPoint(to).days) - workdaysThrough(datedPoint(from).days);
}

/**
 * The seconds since 1970 began, with their fraction, for a time in UTC.
 * @example Dates.toEpoch("2024-01-01 00:00:00.25") → 1704067200.25
 */
export function toEpoch(moment: Moment): Exact {
  const { days, micros } = datedPoint(moment);
  return exact.plus(days * 86_400, exact.fromUnits(micros, 6));
}

/**
 * The time in UTC at so many seconds since 1970 began, to the nearest microsecond. Divide milliseconds by 1000.
 * @example Dates.fromEpoch(1704067200250 / 1000) → "2024-01-01 00:00:00.25"
 */
export function fromEpoch(seconds: Exact): TimestampText {
  const micros = exact.round(exact.times(seconds, 1e6));
  const rest = exact.remainder(micros, DAY_MICROS);
  const days = Number(exact.divide(exact.minus(micros, rest), DAY_MICROS));
  return textOfPoint(shifted({ kind: 'timestamp', days, micros: 0 }, 0, Number(rest)));
}
