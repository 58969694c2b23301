// A span is the current row and some rows before it. Each row has a mark, and marks never fall within a key. The rows in
// the span are those whose marks are above the current row's cutoff, which never falls either.

import { DAY_MICROS } from '../../../model/values/calendar.ts';
import { dateOfDays, daysOfDate, microsOfTime, pad, timeOfMicros } from '../../../model/values/temporal.ts';

export type SpanUnit = 'rows' | 'seconds' | 'minutes' | 'hours' | 'days' | 'weeks' | 'months' | 'years';

export interface SpanLength {
  readonly length: number;
  readonly unit: SpanUnit;
}

/** A row's number, or the text of its date or timestamp. */
export type Mark = number | string;

const DAY_SECONDS = 86_400;
const SECONDS = { seconds: 1, minutes: 60, hours: 3600, days: DAY_SECONDS, weeks: 7 * DAY_SECONDS };
/** It is below every date. */
const BEFORE_ALL = '';
const MOST_REMEMBERED = 8192;

export function cutoffOf({ length, unit }: SpanLength): (mark: Mark) => Mark {
  if (unit === 'rows') return (mark) => Number(mark) - length;
  if (unit === 'months' || unit === 'years') return byMonths(unit === 'years' ? 12 * length : length);
  const seconds = length * SECONDS[unit];
  const [days, rest] = [Math.floor(seconds / DAY_SECONDS), seconds % DAY_SECONDS];
  const [earlier, oneMore] = [byDays(days), byDays(days + 1)];
  if (rest === 0) return (mark) => earlier(String(mark), String(mark).slice(10));
  return (mark) => {
    const text = String(mark);
    const micros = microsOfTime(text, 11) - rest * 1e6;
    return (micros < 0 ? oneMore : earlier)(text, ` ${timeOfMicros((micros + DAY_MICROS) % DAY_MICROS)}`);
  };
}

/** The day stays, even if that month lacks it: 02-31 lies between all of February and all of March. */
function byMonths(months: number): (mark: Mark) => string {
  const earlier = onEarlierDay((day) => {
    const month = 12 * Number(day.slice(0, 4)) + Number(day.slice(5, 7)) - 1 - months;
    return month < 12 ? BEFORE_ALL : `${pad(Math.floor(month / 12), 4)}-${pad((month % 12) + 1, 2)}${day.slice(7)}`;
  });
  return (mark) => earlier(String(mark), String(mark).slice(10));
}

function byDays(days: number) {
  return onEarlierDay((day) => dateOfDays(daysOfDate(day) - days) ?? BEFORE_ALL);
}

/** Gives the day that goes with that of a text, followed by `time`. Every key has much the same days. */
function onEarlierDay(dayBefore: (day: string) => string): (text: string, time: string) => string {
  const known = new Map<string, string>();
  return (text, time) => {
    const day = text.slice(0, 10);
    let earlier = known.get(day);
    if (earlier === undefined) {
      if (known.size === MOST_REMEMBERED) known.clear();
      known.set(day, (earlier = dayBefore(day)));
    }
    return earlier && earlier + time;
  };
}
