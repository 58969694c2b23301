// Date patterns such as `dd.MM.yyyy`, in the letters that Java and Unicode use. Names are English in every locale.

import { MONTH_NAMES, WEEKDAY_NAMES, weekdayOf } from './calendar.ts';
import { patternPieces } from './pattern-pieces.ts';
import { plainPattern } from './plain-pattern.ts';
import { daysOfDate, makeDate, makeTime } from './temporal.ts';

export type TemporalKind = 'date' | 'time' | 'timestamp';

export function temporalKindOf({ kind }: { readonly kind: string }): TemporalKind | undefined {
  return kind === 'date' || kind === 'time' || kind === 'timestamp' ? kind : undefined;
}

/** As in POSIX, `yy` reads 69 to 99 as 1969 to 1999, and 00 to 68 as 2000 to 2068. */
const FIRST_SHORT_YEAR = 1969;

type Part = 'year' | 'month' | 'day' | 'weekday' | 'hour' | 'half of the day' | 'minute' | 'second' | 'fraction';

interface Field {
  readonly letters: string;
  readonly part: Part;
  /** The fewest and the most digits. A field without them is a word. */
  readonly digits?: readonly [number, number];
}
type Token = Field | string;

const FIELDS: readonly (readonly [RegExp, Part, Field['digits']?])[] = [
  [/^(yyyy|y|uuuu)$/, 'year', [4, 4]],
  [/^(yy|uu)$/, 'year', [2, 2]],
  [/^MM?$/, 'month', [1, 2]],
  [/^M{3,4}$/, 'month'],
  [/^dd?$/, 'day', [1, 2]],
  [/^E{1,4}$/, 'weekday'],
  [/^(HH?|hh?)$/, 'hour', [1, 2]],
  [/^a$/, 'half of the day'],
  [/^mm?$/, 'minute', [1, 2]],
  [/^ss?$/, 'second', [1, 2]],
  [/^S{1,9}$/, 'fraction', [1, 9]],
];

const ADVICE: Readonly<Record<string, string>> = {
  Y: 'the year is yyyy',
  y: 'the year is yyyy or yy',
  D: 'the day of the month is dd',
  A: 'AM or PM is a',
  X: 'columns have no time zone',
  Z: "columns have no time zone, and a plain Z is 'Z'",
  z: 'columns have no time zone',
};

function nameIndex(names: string, word: string): number | undefined {
  const lower = word.toLowerCase();
  const at = lower.length < 3 ? -1 : names.split(' ').findIndex((name) => name.toLowerCase().startsWith(lower));
  return at < 0 ? undefined : at;
}

/** 1 for `Jan` or `January`, in any case. */
export function monthNumber(word: string): number | undefined {
  const at = nameIndex(MONTH_NAMES, word);
  return at === undefined ? undefined : at + 1;
}

/** Whether a date such as `2024-01-31` falls on `Wed` or `Wednesday`. */
export function fallsOn(date: string, weekday: string): boolean {
  return weekdayOf(daysOfDate(date)) - 1 === nameIndex(WEEKDAY_NAMES, weekday);
}

/** The hour from 0 to 23, for one from 1 to 12 with `AM` or `PM`. NaN for any other. */
export function hourOfDay(hour: number, half: string): number {
  return hour >= 1 && hour <= 12 ? (hour % 12) + (/^p/i.test(half) ? 12 : 0) : NaN;
}

function tokenize(pattern: string): Token[] | { fault: string } {
  const fieldOf = (letters: string) => {
    const field = FIELDS.find(([known]) => known.test(letters));
    return field && { letters, part: field[1], digits: field[2] };
  };
  return patternPieces(pattern, fieldOf, ADVICE);
}

/** What is wrong with a pattern, as the rest of a sentence about it: "has no year". */
export function patternFault(pattern: string, kind: TemporalKind): string | undefined {
  if (/%[A-Za-z]/.test(pattern)) return 'uses % codes: write letters instead, as in dd.MM.yyyy HH:mm:ss';
  const tokens = tokenize(pattern);
  if ('fault' in tokens) return tokens.fault;
  const fields = tokens.filter((token) => typeof token !== 'string');
  const find = (part: Part) => fields.find((field) => field.part === part);

  const needed: Part[] = kind === 'time' ? ['hour'] : ['year', 'month', 'day'];
  const missing = needed.find((part) => !find(part));
  const repeated = fields.find((field) => find(field.part) !== field)?.part;
  const hint = (part: Part) => (part === 'month' || part === 'minute' ? ' (MM is the month, and mm the minute)' : '');
  if (missing) return `has no ${missing}${hint(missing)}`;
  if (repeated) return `has the ${repeated} twice${hint(repeated)}`;
  if (kind === 'time' && find('month') && !find('day'))
    return `has a month, which a time does not hold${hint('month')}`;

  const needs: [Part, Part][] = [
    ['fraction', 'second'],
    ['second', 'minute'],
    ['minute', 'hour'],
    ['half of the day', 'hour'],
  ];
  const gap = needs.find(([finer, coarser]) => find(finer) && !find(coarser));
  if (gap) return `has a ${gap[0]} but no ${gap[1]}`;
  const twelveHours = find('hour')?.letters.startsWith('h') ?? false;
  if (twelveHours && !find('half of the day')) return 'has a 12-hour h without a for AM or PM: HH counts to 23';
  if (!twelveHours && find('half of the day')) return 'has a for AM or PM with a 24-hour H: hh counts to 12';
  return undefined;
}

function sourceOf(token: Token, at: number, tokens: readonly Token[]): string {
  if (token === ' ') return '\\s+';
  if (typeof token === 'string') return plainPattern(token);
  if (token.part === 'half of the day') return '([ap]m)';
  if (token.digits === undefined) return '([a-z]{3,9})';
  // Where two numbers touch, only their widths can part them.
  const touches = [tokens[at - 1], tokens[at + 1]].some((next) => typeof next === 'object' && next.digits);
  const [fewest, most] = token.digits;
  if (touches && token.part === 'fraction') return `(\\d{${token.letters.length}})`;
  return touches ? `(\\d{${most}})` : `(\\d{${fewest},${most}})`;
}

type Parts = Partial<Record<Part, string>>;

function dateOf({ year = '', month = '', day, weekday }: Parts): string | undefined {
  const fullYear = year.length > 2 ? Number(year) : FIRST_SHORT_YEAR + ((Number(year) + 2000 - FIRST_SHORT_YEAR) % 100);
  const date = makeDate(fullYear, monthNumber(month) ?? Number(month), Number(day));
  return date === undefined || weekday === undefined || fallsOn(date, weekday) ? date : undefined;
}

function timeOf({ hour = '0', minute = '0', second = '0', fraction, 'half of the day': half }: Parts) {
  const hours = half === undefined ? Number(hour) : hourOfDay(Number(hour), half);
  return makeTime(hours, Number(minute), Number(second), fraction);
}

/**
 * Compiles a pattern that has no fault. The parser gives a value's text form, or undefined for text that does not fit
 * the pattern or names a day or time that does not exist. It leaves out parts that the kind does not hold.
 */
export function patternParser(pattern: string, kind: TemporalKind): (text: string) => string | undefined {
  const tokens = tokenize(pattern.trim());
  if ('fault' in tokens) throw new TypeError(`${pattern} ${tokens.fault}`);
  const fields = tokens.filter((token) => typeof token !== 'string');
  const expression = new RegExp(`^${tokens.map(sourceOf).join('')}$`, 'i');
  return (text) => {
    const match = expression.exec(text);
    if (match === null) return undefined;
    const parts: Parts = {};
    fields.forEach(({ part }, at) => (parts[part] = match[at + 1]));
    const time = timeOf(parts);
    if (kind === 'time' || time === undefined) return time;
    const date = dateOf(parts);
    return kind === 'date' ? date : date && `${date} ${time}`;
  };
}
