// The Gregorian calendar, on days counted from 1970-01-01.

export interface CalendarDay {
  readonly year: number;
  readonly month: number;
  readonly day: number;
}

export const DAY_MS = 86_400_000;
export const DAY_MICROS = 86_400e6;

export const MONTH_NAMES = 'January February March April May June July August September October November December';
export const WEEKDAY_NAMES = 'Monday Tuesday Wednesday Thursday Friday Saturday Sunday';

const DAYS_IN_400_YEARS = 146_097;
/** From 0000-03-01. A year that starts in March has its leap day last. */
const DAYS_TO_1970 = 719_468;

const daysBeforeYear = (year: number) => year * 365 + Math.floor(year / 4) - Math.floor(year / 100);
const daysBeforeMonth = (fromMarch: number) => Math.floor((153 * fromMarch + 2) / 5);

/** A month or a day beyond its range runs on into the next. */
export function daysOf(year: number, month: number, day: number): number {
  const months = year * 12 + month - 3;
  const fromMarch = Math.floor(months / 12);
  const leapCenturies = Math.floor(fromMarch / 400);
  return daysBeforeYear(fromMarch) + leapCenturies + daysBeforeMonth(months - fromMarch * 12) + day - 1 - DAYS_TO_1970;
}

export function calendarDay(days: number): CalendarDay {
  const era = Math.floor((days + DAYS_TO_1970) / DAYS_IN_400_YEARS);
  const inEra = days + DAYS_TO_1970 - era * DAYS_IN_400_YEARS;
  const leapDays = Math.floor(inEra / 1460) - Math.floor(inEra / 36_524) + Math.floor(inEra / 146_096);
  const year = Math.floor((inEra - leapDays) / 365);
  const inYear = inEra - daysBeforeYear(year);
  const fromMarch = Math.floor((5 * inYear + 2) / 153);
  return {
    year: era * 400 + year + (fromMarch < 10 ? 0 : 1),
    month: fromMarch < 10 ? fromMarch + 3 : fromMarch - 9,
    day: inYear - daysBeforeMonth(fromMarch) + 1,
  };
}

export function daysInMonth(year: number, month: number): number {
  return daysOf(year, month + 1, 1) - daysOf(year, month, 1);
}

/** 1 for Monday, and 7 for Sunday. */
export function weekdayOf(days: number): number {
  return ((((days + 3) % 7) + 7) % 7) + 1;
}

export function dayInYear(days: number): number {
  return days - daysOf(calendarDay(days).year, 1, 0);
}

/** By ISO 8601, a week belongs to the year that has its Thursday. */
export function isoWeek(days: number): { year: number; week: number } {
  const thursday = days + 4 - weekdayOf(days);
  return { year: calendarDay(thursday).year, week: Math.ceil(dayInYear(thursday) / 7) };
}
