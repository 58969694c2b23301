// Dates and times, from counts since 1970 or since midnight.

import { dateOfDays } from '../../model/values/temporal.ts';
import type { FaultyCell, SourceCell } from '../records/record.ts';
import type { Integer } from './integer.ts';
import type { TimeDigits } from './meaning.ts';

export interface TemporalReading {
  /** Whether the value goes where nine digits of a second have room. */
  readonly keepsNanoseconds: boolean;
  /** Whether the file's writer counted early days in the Julian calendar. */
  readonly hasHybridCalendar: boolean;
}

const DAY_SECONDS = 86_400;
const [FIRST_DAY, FIRST_GREGORIAN_DAY, LAST_DAY] = [-719_162, -141_427, 2_932_896];
const JULIAN_DAY_OF_1970 = 2_440_588;
const PER_SECOND = { 3: 1e3, 6: 1e6, 9: 1e9 };
const MOST_REMEMBERED = 50_000;
const TWO_DIGITS = Array.from({ length: 60 }, (_, part) => String(part).padStart(2, '0'));

const dayTexts = new Map<number, string>();

function dayText(day: number): string {
  let text = dayTexts.get(day);
  if (text === undefined) {
    if (dayTexts.size === MOST_REMEMBERED) dayTexts.clear();
    dayTexts.set(day, (text = dateOfDays(day) ?? ''));
  }
  return text;
}

function clockText(second: number, nanoseconds: number): string {
  const two = (part: number) => TWO_DIGITS[Math.floor(part) % 60] ?? '';
  const whole = `${two(second / 3600)}:${two(second / 60)}:${two(second)}`;
  if (nanoseconds === 0) return whole;
  let digits = 1e9 + nanoseconds;
  while (digits % 10 === 0) digits /= 10;
  return `${whole}.${String(digits).slice(1)}`;
}

function split(count: Integer, digits: TimeDigits): [seconds: number, nanoseconds: number] {
  const unit = PER_SECOND[digits];
  const rest = typeof count === 'number' ? count % unit : Number(count % BigInt(unit));
  const seconds = typeof count === 'number' ? (count - rest) / unit : Number(count / BigInt(unit));
  return rest < 0 ? [seconds - 1, (rest + unit) * (1e9 / unit)] : [seconds, rest * (1e9 / unit)];
}

function dayFault(day: number, { hasHybridCalendar }: TemporalReading): FaultyCell | undefined {
  if (day >= (hasHybridCalendar ? FIRST_GREGORIAN_DAY : FIRST_DAY) && day <= LAST_DAY) return undefined;
  const text = `day ${day} from 1970-01-01`;
  const reason =
    hasHybridCalendar && day < 0
      ? `${text} is before 1582-10-15, where the old Spark calendar of this file differs. Write it again with Spark's rebase mode CORRECTED`
      : `${text} is outside the years 1 to 9999`;
  return { kind: 'fault', text, reason };
}

function timed(kind: 'time' | 'timestamp', text: string, nanoseconds: number, reading: TemporalReading): SourceCell {
  if (nanoseconds % 1000 === 0 || reading.keepsNanoseconds) return { kind, text };
  const reason = `"${text}" has nanoseconds, and a ${kind} holds microseconds. Read it as a string to keep them`;
  return { kind: 'fault', text, reason };
}

function instantCell(seconds: number, nanoseconds: number, reading: TemporalReading): SourceCell {
  const day = Math.floor(seconds / DAY_SECONDS);
  return (
    dayFault(day, reading) ??
    timed('timestamp', `${dayText(day)} ${clockText(seconds - day * DAY_SECONDS, nanoseconds)}`, nanoseconds, reading)
  );
}

export function dateCell(day: number, reading: TemporalReading): SourceCell {
  return dayFault(day, reading) ?? { kind: 'date', text: dayText(day) };
}

export function timeCell(count: Integer, digits: TimeDigits, reading: TemporalReading): SourceCell {
  const [seconds, nanoseconds] = split(count, digits);
  if (seconds >= 0 && seconds < DAY_SECONDS)
    return timed('time', clockText(seconds, nanoseconds), nanoseconds, reading);
  const text = `${seconds} seconds from midnight`;
  return { kind: 'fault', text, reason: `${text} is not a time of day` };
}

export function timestampCell(count: Integer, digits: TimeDigits, reading: TemporalReading): SourceCell {
  const [seconds, nanoseconds] = split(count, digits);
  return instantCell(seconds, nanoseconds, reading);
}

export function int96Cell(julianDay: number, nanosecondsOfDay: Integer, reading: TemporalReading): SourceCell {
  const [seconds, nanoseconds] = split(nanosecondsOfDay, 9);
  return instantCell((julianDay - JULIAN_DAY_OF_1970) * DAY_SECONDS + seconds, nanoseconds, reading);
}

/** Spark says so in a file's metadata, or by its version. For INT96, it changed calendars one release later. */
export function hasHybridCalendar(metadata: (key: string) => string | undefined, isInt96 = false): boolean {
  if (metadata(`org.apache.spark.${isInt96 ? 'legacyINT96' : 'legacyDateTime'}`) !== undefined) return true;
  return parseFloat(metadata('org.apache.spark.version') ?? '') < (isInt96 ? 3.1 : 3);
}
