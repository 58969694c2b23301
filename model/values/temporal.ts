// Dates, times and timestamps have no time zone. Each is held as its text, which sorts in time order.

import { calendarDay, DAY_MS, daysInMonth, daysOf } from './calendar.ts';

const MIDNIGHT = '00:00:00';

/** Most text is already in its written form, and on a day that every month has. */
const PLAIN_DATE = /^(?!0000)\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8])$/;
const PLAIN_TIMESTAMP = /^(?!0000)\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8]) (?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d$/;

export const pad = (part: number, width: number) => String(part).padStart(width, '0');

/** `2024-01-31`, or undefined for a day that does not exist. */
export function makeDate(year: number, month: number, day: number): string | undefined {
  const isDay = month >= 1 && month <= 12 && day >= 1 && (day <= 28 || day <= daysInMonth(year, month));
  if (!(year >= 1 && year <= 9999 && isDay)) return undefined;
  return `${pad(year, 4)}-${pad(month, 2)}-${pad(day, 2)}`;
}

/** `08:05:00.25`, or undefined for a time that does not exist or is finer than microseconds. */
export function makeTime(hour: number, minute: number, second: number, fractionDigits = ''): string | undefined {
  if (!(hour <= 23 && minute <= 59 && second <= 59) || /[^0]/.test(fractionDigits.slice(6))) return undefined;
  const fraction = fractionDigits.slice(0, 6).replace(/0+$/, '');
  return `${pad(hour, 2)}:${pad(minute, 2)}:${pad(second, 2)}${fraction && '.'}${fraction}`;
}

export function parseDate(text: string): string | undefined {
  if (PLAIN_DATE.test(text)) return text;
  const match = /^(\d{4})-(\d\d)-(\d\d)$/.exec(text);
  return match ? makeDate(Number(match[1]), Number(match[2]), Number(match[3])) : undefined;
}

export function parseTime(text: string): string | undefined {
  const match = /^(\d\d):(\d\d)(?::(\d\d)(?:\.(\d+))?)?$/.exec(text);
  return match ? makeTime(Number(match[1]), Number(match[2]), Number(match[3] ?? 0), match[4]) : undefined;
}

/** Takes a space or a `T` before the time. A date alone is its midnight. */
export function parseTimestamp(text: string): string | undefined {
  if (PLAIN_TIMESTAMP.test(text)) return text;
  const date = parseDate(text.slice(0, 10));
  if (text.length === 10) return date && `${date} ${MIDNIGHT}`;
  const time = text[10] === ' ' || text[10] === 'T' ? parseTime(text.slice(11)) : undefined;
  return date && time && `${date} ${time}`;
}

// Between these texts and counts. Days count from 1970-01-01, and microseconds from midnight.

const pairAt = (text: string, at: number) => (text.charCodeAt(at) - 48) * 10 + text.charCodeAt(at + 1) - 48;

/** Of a date or a timestamp. */
export function daysOfDate(text: string): number {
  return daysOf(pairAt(text, 0) * 100 + pairAt(text, 2), pairAt(text, 5), pairAt(text, 8));
}

/** Of the time that starts at `at`, which in a timestamp is 11. A date has 0 there. */
export function microsOfTime(text: string, at = 0): number {
  if (text.length <= at) return 0;
  const fraction = text.length > at + 9 ? Number(text.slice(at + 9).padEnd(6, '0')) : 0;
  return (pairAt(text, at) * 3600 + pairAt(text, at + 3) * 60 + pairAt(text, at + 6)) * 1e6 + fraction;
}

/** Undefined outside the years 1 to 9999. */
export function dateOfDays(days: number): string | undefined {
  const { year, month, day } = calendarDay(days);
  return makeDate(year, month, day);
}

/** For less than a day. */
export function timeOfMicros(micros: number): string {
  const seconds = Math.floor(micros / 1e6);
  const whole = `${pad(Math.floor(seconds / 3600), 2)}:${pad(Math.floor(seconds / 60) % 60, 2)}:${pad(seconds % 60, 2)}`;
  return micros % 1e6 === 0 ? whole : `${whole}.${pad(micros % 1e6, 6).replace(/0+$/, '')}`;
}

/** In UTC, at so many milliseconds since 1970 began. Undefined outside the years 1 to 9999. */
export function timestampAt(ms: number): string | undefined {
  const days = Math.floor(ms / DAY_MS);
  const date = dateOfDays(days);
  return date && `${date} ${timeOfMicros((ms - days * DAY_MS) * 1000)}`;
}
