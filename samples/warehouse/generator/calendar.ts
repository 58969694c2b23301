// A day is a number of days since 1970, and a time a number of seconds since then. There are no time zones.

export const DAY = 86_400;

export function dayOf(date: string): number {
  return Date.parse(date) / (DAY * 1000);
}

export function dayAt(time: number): number {
  return Math.floor(time / DAY);
}

export const FIRST_DAY = dayOf('1950-01-01');
export const FIRST_TRADING_DAY = dayOf('2012-07-07');
export const FIRST_MARKET_DAY = dayOf('2015-07-06');
const HISTORY_END = dayOf('2017-07-07');

export const BATCHES = [1, 2, 3] as const;
export type Batch = (typeof BATCHES)[number];

export function batchDay(batch: Batch): number {
  return HISTORY_END + batch - 1;
}

/** The time of item `index` when `count` items are spread evenly from `start` to just before `end`. */
export function spread(index: number, count: number, start: number, end: number): number {
  return start + Math.floor(((end - start) * index) / count);
}

const dates = new Map<number, string>();

export function dateText(day: number): string {
  let text = dates.get(day);
  if (text === undefined) {
    text = new Date(day * DAY * 1000).toISOString().slice(0, 10);
    dates.set(day, text);
  }
  return text;
}

export function compactDate(day: number): string {
  return dateText(day).replaceAll('-', '');
}

export function twoDigits(value: number): string {
  return value < 10 ? `0${value}` : String(value);
}

export function clockText(time: number, separator = ':'): string {
  const second = time - dayAt(time) * DAY;
  const minute = Math.floor(second / 60);
  return twoDigits(Math.floor(minute / 60)) + separator + twoDigits(minute % 60) + separator + twoDigits(second % 60);
}

export function timestampText(time: number, separator = ' '): string {
  return dateText(dayAt(time)) + separator + clockText(time);
}
