// Writes dates and times by the patterns that `date-pattern.ts` reads. A pattern for writing may leave parts out.

import type { TemporalKind } from './date-pattern.ts';

const MONTHS = 'January February March April May June July August September October November December';
const WEEKDAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday';

/** Takes a timestamp's text. */
type Piece = (timestamp: string) => string;

function digits(start: number, letters: string): Piece {
  return (text) => text.slice(letters.length === 1 && text[start] === '0' ? start + 1 : start, start + 2);
}

function word(words: string, letters: string, indexOf: (text: string) => number): Piece {
  const shown = words.split(' ').map((whole) => (letters.length < 4 ? whole.slice(0, 3) : whole));
  return (text) => shown[indexOf(text)] ?? '';
}

const hourOf = (text: string) => Number(text.slice(11, 13));
const weekdayOf = (text: string) => new Date(`${text.slice(0, 10)}T00:00:00Z`).getUTCDay();

const FIELDS: readonly (readonly [RegExp, 'date' | 'time', (letters: string) => Piece])[] = [
  [/^(yyyy|y|uuuu)$/, 'date', () => (text) => text.slice(0, 4)],
  [/^(yy|uu)$/, 'date', () => (text) => text.slice(2, 4)],
  [/^MM?$/, 'date', (letters) => digits(5, letters)],
  [/^M{3,4}$/, 'date', (letters) => word(MONTHS, letters, (text) => Number(text.slice(5, 7)) - 1)],
  [/^dd?$/, 'date', (letters) => digits(8, letters)],
  [/^E{1,4}$/, 'date', (letters) => word(WEEKDAYS, letters, weekdayOf)],
  [/^HH?$/, 'time', (letters) => digits(11, letters)],
  [/^hh?$/, 'time', (letters) => (text) => String(hourOf(text) % 12 || 12).padStart(letters.length, '0')],
  [/^a$/, 'time', () => (text) => (hourOf(text) < 12 ? 'AM' : 'PM')],
  [/^mm?$/, 'time', (letters) => digits(14, letters)],
  [/^ss?$/, 'time', (letters) => digits(17, letters)],
  [/^S{1,9}$/, 'time', (letters) => (text) => text.slice(20, 20 + letters.length).padEnd(letters.length, '0')],
];

/** A `fault` is the rest of a sentence about the pattern. */
export function patternWriter(pattern: string, kind: TemporalKind): ((value: string) => string) | { fault: string } {
  if (/%[A-Za-z]/.test(pattern)) return { fault: 'uses % codes: write letters instead, as in dd.MM.yyyy HH:mm:ss' };
  const pieces: Piece[] = [];
  for (const [text, quoted, letter] of pattern.matchAll(/''|'((?:[^']|'')+)'|([A-Za-z])\2*|./gs)) {
    if (text === "'") return { fault: 'has a quote that is never closed' };
    if (letter === undefined) {
      const plain = (quoted ?? text).replaceAll("''", "'");
      pieces.push(() => plain);
      continue;
    }
    const [, part, pieceOf] = FIELDS.find(([letters]) => letters.test(text)) ?? [];
    if (pieceOf === undefined)
      return { fault: `has ${text}, which is not a known field: write as in yyyy-MM-dd'T'HH:mm` };
    if (kind !== 'timestamp' && part !== kind) {
      const hint = /m/i.test(text) ? ' (MM is the month, and mm the minute)' : '';
      return { fault: `has ${text}, which a ${kind} does not hold${hint}` };
    }
    pieces.push(pieceOf(text));
  }
  return (value) => {
    const timestamp = kind === 'time' ? `0001-01-01 ${value}` : value;
    let written = '';
    for (const piece of pieces) written += piece(timestamp);
    return written;
  };
}
