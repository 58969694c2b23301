// Most patterns are only numbers between marks, and most dates fit theirs exactly. These need no calendar.

import { daysInMonth } from '../../../model/values/calendar.ts';
import type { PatternField } from '../../../model/values/java/date-pattern.ts';
import { cached } from '../arguments.ts';
import { partsOf } from './date-reading.ts';

interface Slot {
  /** Its place in `LETTERS`. */
  readonly field: number;
  readonly least: number;
  readonly most: number;
}

type Layout = readonly (string | Slot)[];

const LETTERS = 'yMdHmsS';
const PLAIN_FIELD = /^(yyyy|MM?|dd?|HH?|mm?|ss?|SSS)$/;
const TIMESTAMP = /^[1-9]\d{3}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01]) ([01]\d|2[0-3]):[0-5]\d:[0-5]\d(\.\d{1,6})?$/;
const FIRST_GREGORIAN_YEAR = 1583;
const PAIRS = Array.from({ length: 60 }, (_unused, number) => String(number).padStart(2, '0'));

const layouts = new Map<string, Layout | null>();

function layoutOf(pattern: string): Layout | null {
  const parts = partsOf(pattern);
  // Java reads a digit or an `E` after a number as a part of it.
  const isPlain = (part: string | PatternField) =>
    typeof part === 'string' ? !/^[\dE]/.test(part) : PLAIN_FIELD.test(part.letter.repeat(part.count));
  if (!parts.every(isPlain)) return null;
  return parts.map((part, at) => {
    if (typeof part === 'string') return part;
    const { letter, count } = part;
    const most = typeof parts[at + 1] === 'object' ? count : Math.max(count, 2);
    return { field: LETTERS.indexOf(letter), least: count, most };
  });
}

const pair = (number: number) => PAIRS[number] ?? '';

/** The timestamp, if the whole text is a real date in a plain pattern. Undefined says nothing about the text. */
export function readByLayout(text: string, pattern: string): string | undefined {
  const layout = cached(layouts, pattern, layoutOf);
  if (layout === null) return undefined;
  const fields: [number, number, number, number, number, number, number] = [1970, 1, 1, 0, 0, 0, 0];
  let at = 0;
  for (const part of layout) {
    if (typeof part === 'string') {
      if (!text.startsWith(part, at)) return undefined;
      at += part.length;
      continue;
    }
    const start = at;
    let value = 0;
    for (const end = Math.min(start + part.most, text.length); at < end; at += 1) {
      const digit = text.charCodeAt(at) - 48;
      if (digit < 0 || digit > 9) break;
      value = value * 10 + digit;
    }
    if (at - start < part.least) return undefined;
    fields[part.field] = value;
  }
  const [year, month, day, hour, minute, second, millis] = fields;
  const isDay = month >= 1 && month <= 12 && day >= 1 && (day <= 28 || day <= daysInMonth(year, month));
  if (at < text.length || year < FIRST_GREGORIAN_YEAR || !isDay || hour > 23 || minute > 59 || second > 59)
    return undefined;
  const fraction = millis === 0 ? '' : String(millis / 1000).slice(1);
  return `${year}-${pair(month)}-${pair(day)} ${pair(hour)}:${pair(minute)}:${pair(second)}${fraction}`;
}

function digitsOf(timestamp: string, { field, least }: Slot): string {
  if (field === 0) return timestamp.slice(0, 4);
  if (field === 6) return timestamp.slice(20, 23).padEnd(3, '0');
  const start = 2 + 3 * field;
  return timestamp.slice(least === 1 && timestamp[start] === '0' ? start + 1 : start, start + 2);
}

/** Undefined unless both the timestamp and the pattern are plain. */
export function writeByLayout(timestamp: string, pattern: string): string | undefined {
  const layout = cached(layouts, pattern, layoutOf);
  if (layout === null || !TIMESTAMP.test(timestamp) || timestamp < '1583') return undefined;
  const day = Number(timestamp.slice(8, 10));
  if (day > 28 && day > daysInMonth(Number(timestamp.slice(0, 4)), Number(timestamp.slice(5, 7)))) return undefined;
  let text = '';
  for (const part of layout) text += typeof part === 'string' ? part : digitsOf(timestamp, part);
  return text;
}
