// A span is the current row and some rows before it. Each row has a mark, and marks never fall within a key. The rows in
// the span are those whose marks are above the current row's cutoff, which never falls either.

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
const FIRST_DAY = /* @__PURE__ */ Date.parse('0001-01-01');
const MOST_REMEMBERED = 8192;

const pad = (part: number, width: number) => String(part).padStart(width, '0');

export function cutoffOf({ length, unit }: SpanLength): (mark: Mark) => Mark {
  if (unit === 'rows') return (mark) => Number(mark) - length;
  if (unit === 'months' || unit === 'years') return byMonths(unit === 'years' ? 12 * length : length);
  const seconds = length * SECONDS[unit];
  const [days, rest] = [Math.floor(seconds / DAY_SECONDS), seconds % DAY_SECONDS];
  const [earlier, oneMore] = [byDays(days), byDays(days + 1)];
  if (rest === 0) return (mark) => earlier(String(mark), String(mark).slice(10));
  return (mark) => {
    const text = String(mark);
    const part = (at: number) => Number(text.slice(at, at + 2));
    const second = 3600 * part(11) + 60 * part(14) + part(17) - rest;
    return (second < 0 ? oneMore : earlier)(text, ` ${clock((second + DAY_SECONDS) % DAY_SECONDS)}${text.slice(19)}`);
  };
}

function clock(second: number): string {
  return `${pad(Math.floor(second / 3600), 2)}:${pad(Math.floor(second / 60) % 60, 2)}:${pad(second % 60, 2)}`;
}

/** The day stays, even if that month lacks it: 02-31 lies between all of February and all of March. */
function byMonths(months: number): (mark: Mark) => string {
  const earlier = remembering((day) => {
    const month = 12 * Number(day.slice(0, 4)) + Number(day.slice(5, 7)) - 1 - months;
    return month < 12 ? BEFORE_ALL : `${pad(Math.floor(month / 12), 4)}-${pad((month % 12) + 1, 2)}${day.slice(7)}`;
  });
  return (mark) => earlier(String(mark), String(mark).slice(10));
}

function byDays(days: number) {
  return remembering((day) => {
    const instant = Date.parse(day) - 1000 * DAY_SECONDS * days;
    return instant < FIRST_DAY ? BEFORE_ALL : new Date(instant).toISOString().slice(0, 10);
  });
}

/** Gives the day that goes with that of a text, followed by `time`. Every key has much the same days. */
function remembering(dayBefore: (day: string) => string): (text: string, time: string) => string {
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
