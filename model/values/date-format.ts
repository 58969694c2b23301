// Writes dates and times by a pattern. `date-pattern.ts` reads them, with fewer letters.

import { calendarDay, dayInYear, isoWeek, MONTH_NAMES, WEEKDAY_NAMES, weekdayOf } from './calendar.ts';
import { patternPieces } from './pattern-pieces.ts';
import { pad } from './temporal.ts';

/** `days` count from 1970-01-01, and `micros` from midnight. */
type Field = (days: number, micros: number, width: number) => string;

const hourOf = (micros: number) => Math.floor(micros / 3600e6);

function nameOf(names: string, number: number, width: number): string {
  return (names.split(' ')[number - 1] ?? '').slice(0, width < 4 ? 3 : undefined);
}

const DATE_FIELDS: readonly (readonly [RegExp, Field])[] = [
  [/^(yyyy|y|uuuu)$/, (days) => pad(calendarDay(days).year, 4)],
  [/^(yy|uu)$/, (days) => pad(calendarDay(days).year % 100, 2)],
  [/^YYYY$/, (days) => pad(isoWeek(days).year, 4)],
  [/^Q$/, (days) => String(Math.ceil(calendarDay(days).month / 3))],
  [/^MM?$/, (days, _micros, width) => pad(calendarDay(days).month, width)],
  [/^M{3,4}$/, (days, _micros, width) => nameOf(MONTH_NAMES, calendarDay(days).month, width)],
  [/^ww?$/, (days, _micros, width) => pad(isoWeek(days).week, width)],
  [/^dd?$/, (days, _micros, width) => pad(calendarDay(days).day, width)],
  [/^DDD$/, (days) => pad(dayInYear(days), 3)],
  [/^E{1,4}$/, (days, _micros, width) => nameOf(WEEKDAY_NAMES, weekdayOf(days), width)],
];

const TIME_FIELDS: readonly (readonly [RegExp, Field])[] = [
  [/^HH?$/, (_days, micros, width) => pad(hourOf(micros), width)],
  [/^hh?$/, (_days, micros, width) => pad(hourOf(micros) % 12 || 12, width)],
  [/^a$/, (_days, micros) => (hourOf(micros) < 12 ? 'AM' : 'PM')],
  [/^mm?$/, (_days, micros, width) => pad(Math.floor(micros / 60e6) % 60, width)],
  [/^ss?$/, (_days, micros, width) => pad(Math.floor(micros / 1e6) % 60, width)],
  [/^S{1,9}$/, (_days, micros, width) => `${pad(micros % 1e6, 6)}000`.slice(0, width)],
];

export interface DateFormat {
  /** The first letters in the pattern that show a part of a date, and of a time. */
  readonly dateField?: string;
  readonly timeField?: string;
  write(days: number, micros: number): string;
}

function fieldOf(letters: string): readonly [field: Field, width: number, letters: string] | undefined {
  const [, field] = [...DATE_FIELDS, ...TIME_FIELDS].find(([known]) => known.test(letters)) ?? [];
  return field && [field, letters.length, letters];
}

/** A fault is the rest of a sentence about the pattern. */
export function dateFormat(pattern: string): DateFormat | { fault: string } {
  const pieces = patternPieces(pattern, fieldOf, { D: 'the day of the month is dd' });
  if ('fault' in pieces) return pieces;
  const letters = pieces.flatMap((piece) => (typeof piece === 'string' ? [] : piece[2]));
  const fault = likelyMistake(letters.join(''));
  if (fault !== undefined) return { fault };
  return {
    dateField: letters.find((text) => DATE_FIELDS.some(([known]) => known.test(text))),
    timeField: letters.find((text) => TIME_FIELDS.some(([known]) => known.test(text))),
    write: (days, micros) =>
      pieces.map((piece) => (typeof piece === 'string' ? piece : piece[0](days, micros, piece[1]))).join(''),
  };
}

/** These would give text that looks right, and is not. */
function likelyMistake(letters: string): string | undefined {
  if (letters.includes('Y') && !letters.includes('w')) return 'has YYYY, the year of a week: the year is yyyy';
  if (letters.includes('h') && !letters.includes('a')) return 'has a 12-hour h without a for AM or PM: HH counts to 23';
  const takesMinuteForMonth = letters.includes('m') && /[yd]/.test(letters) && !/[MHh]/.test(letters);
  return takesMinuteForMonth ? 'has mm, the minute, but no hour: the month is MM' : undefined;
}
