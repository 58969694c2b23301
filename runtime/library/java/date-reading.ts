// How `SimpleDateFormat` reads text.

import { patternParts, type PatternField } from '../../../model/values/java/date-pattern.ts';
import { RowError, showValue } from '../../../model/values/row-error.ts';
import { cached } from '../arguments.ts';
import { dayNumber, FIELDS, instantAt, MONTHS, plusMonths, timeOf, WEEKDAYS, weekStart } from './calendar.ts';
import { exception } from './exceptions.ts';

/** By letter, in the order of reading: of two fields that say the same, the later counts. `Z` is in minutes. */
type Fields = Map<string, number>;
type Read = readonly [value: number, end: number];

const patterns = new Map<string, (string | PatternField)[]>();
export const partsOf = (pattern: string) => cached(patterns, pattern, patternParts);

/** In hours. Java's other names mean different zones on different machines. */
const ZONES = { UTC: 0, GMT: 0, CEST: 2, CET: 1, EST: -5, EDT: -4, MST: -7, MDT: -6, PST: -8, PDT: -7 };
/** Java takes CET for the time of Paris, which changed until then. */
const CET_SETTLED = Date.UTC(1946, 0);
const SAME_FIELDS: Record<string, string | undefined> = { L: 'M', k: 'H', h: 'K', u: 'E', z: 'Z', X: 'Z' };

function namesOf({ letter, count }: PatternField): readonly string[] | undefined {
  if (letter === 'M' || letter === 'L') return count >= 3 ? ['', ...MONTHS] : undefined;
  return { E: WEEKDAYS, a: ['AM', 'PM'], G: ['BC', 'AD'] }[letter];
}

const isZone = ({ letter }: PatternField) => 'zZX'.includes(letter);

function readName(text: string, at: number, names: readonly string[]): Read | undefined {
  for (const spellings of [names, names.map((name) => name.slice(0, 3))]) {
    const value = spellings.findIndex(
      (name) => name !== '' && text.slice(at, at + name.length).toLowerCase() === name.toLowerCase(),
    );
    if (value >= 0) return [value, at + (spellings[value]?.length ?? 0)];
  }
  return undefined;
}

function readZone(text: string, at: number, { letter, count }: PatternField): Read | undefined {
  const iso = [/^Z|^([+-])(\d\d)/, /^Z|^([+-])(\d\d)(\d\d)/, /^Z|^([+-])(\d\d):(\d\d)/][count - 1];
  const general = text.startsWith('GMT', at) ? /^GMT([+-])(\d\d?):(\d\d)|^GMT(?![+-])/ : /^([+-])(\d\d)(\d\d)/;
  const [all, sign, hours = 0, minutes = 0] = (letter === 'X' ? iso : general)?.exec(text.slice(at)) ?? [];
  if (all !== undefined) {
    const offset = (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
    return Number(hours) < 24 && Number(minutes) < 60 ? [offset, at + all.length] : undefined;
  }
  const named = Object.entries(ZONES).find(([name]) => text.slice(at).toUpperCase().startsWith(name));
  return named && letter !== 'X' && !/^GMT[+-]/.test(text.slice(at))
    ? [named[1] * 60, at + named[0].length]
    : undefined;
}

function readNumber(text: string, at: number, limit: number): Read | undefined {
  const [digits] = (limit > text.length ? undefined : /^-?\d+(?:E\d+)?/.exec(text.slice(at, limit))) ?? [];
  return digits === undefined ? undefined : [Number(digits) | 0, at + digits.length];
}

const BEYOND_DAY_OF_MONTH = Array.from('GYwWDFE');

function dayOf(fields: Fields): number {
  if (!BEYOND_DAY_OF_MONTH.some((letter) => fields.has(letter)))
    return dayNumber(fields.get('y') ?? 1970, fields.get('M') ?? 1, fields.get('d') ?? 1);
  const order = [...fields.keys()];
  const stamp = (letter: string) => order.indexOf(letter) + 1;
  const withWeekday = (letter: string) => (stamp(letter) && stamp('E') ? Math.max(stamp(letter), stamp('E')) : 0);
  const weekday = fields.get('E') ?? 0;
  const inWeek = (first: number, week = 1) => weekStart(first) + 7 * (week - 1) + weekday;
  if (stamp('Y') > stamp('y')) return inWeek(dayNumber(fields.get('Y') ?? 0, 1, 1), fields.get('w'));

  const given = fields.get('y') ?? 1970;
  const [year, month] = [fields.get('G') === 0 ? 1 - given : given, fields.get('M') ?? 1];
  const whole = { d: stamp('d'), W: withWeekday('W'), F: withWeekday('F'), D: stamp('D'), w: withWeekday('w') };
  const partial = { d: 0, W: stamp('W'), F: Math.max(stamp('F'), stamp('E')), D: 0, w: stamp('w') };
  const stamps = Object.values(whole).some(Boolean) ? whole : partial;
  const ties = (['W', 'F', 'w'] as const).toSorted((a, b) => stamp(b) - stamp(a));
  const latest = (['d', 'D', ...ties] as const).find((one) => stamps[one] === Math.max(...Object.values(stamps)));
  if (latest === 'D') return dayNumber(year, 1, fields.get('D') ?? 1);
  if (latest === 'w') return inWeek(dayNumber(year, 1, 1), fields.get('w'));
  if (latest === 'W') return inWeek(dayNumber(year, month, 1), fields.get('W'));
  if (latest !== 'F') return dayNumber(year, month, fields.get('d') ?? 1);
  const count = fields.get('F') ?? 1;
  const last = count < 0 ? dayNumber(year, month + 1, 7 * (count + 1)) : dayNumber(year, month, 7 * count);
  return weekStart(last - weekday) + weekday;
}

/** In milliseconds. Undefined if a field is out of its range, and must not be. */
export function timeOfFields(fields: Fields, isLenient: boolean): number | undefined {
  const field = (letter: string) => fields.get(letter) ?? 0;
  const last = [...fields.keys()].findLast((letter) => 'HKa'.includes(letter));
  const isHalfDay = !fields.has('H') || (fields.has('K') && fields.has('a') && last !== 'H');
  const hour = isHalfDay ? field('K') + 12 * field('a') : field('H');
  const millis = ((hour * 60 + field('m')) * 60 + field('s')) * 1000 + field('S');
  const local = timeOf({ days: dayOf(fields), millis });
  if (!isLenient) {
    const instant = instantAt(local);

    const overruled = fields.has('Y') ? 'ZMd' : 'Z';
    const isKept = ([letter, value]: [string, number]) =>
      overruled.includes(letter) || FIELDS[letter]?.(instant) === value;
    if (field('Z') < -13 * 60 || field('Z') > 14 * 60) return undefined;
    if (instant.year < 1 || ![...fields].every(isKept)) return undefined;
  }
  return local - field('Z') * 60_000;
}

/** The time in milliseconds, and where its text ends. */
export function readDate(text: string, pattern: string, isLenient: boolean): Read | undefined {
  const parts = partsOf(pattern);
  const fields: Fields = new Map();
  let at = 0;
  let shortYear: string | undefined;
  const zoneNames: string[] = [];
  for (const [index, part] of parts.entries()) {
    if (typeof part === 'string') {
      if (!text.startsWith(part, at)) return undefined;
      at += part.length;
      continue;
    }
    const { letter, count } = part;
    const next = parts[index + 1];
    const limit = typeof next === 'object' && !namesOf(next) && !isZone(next) ? at + count : text.length;
    const names = namesOf(part);
    while (!names && (text[at] === ' ' || text[at] === '\t')) at += 1;
    const read = isZone(part)
      ? readZone(text, at, part)
      : names
        ? readName(text, at, names)
        : readNumber(text, at, limit);
    if (read === undefined) return undefined;
    const [value, end] = read;
    const zoneName = isZone(part) ? /^[A-Z]{3,}$/i.exec(text.slice(at, end))?.[0].toUpperCase() : undefined;
    if (zoneName !== undefined) zoneNames.push(zoneName);
    if (zoneName === 'UTC' && fields.has('Z')) {
      // This name leaves an earlier offset as it is, and of an earlier name only its summer time.
      const earlier = zoneNames.at(-2);
      if (earlier !== undefined && earlier !== 'UTC') fields.set('Z', /DT$|^CEST$/.test(earlier) ? 60 : 0);
      at = end;
      continue;
    }
    const highest = { k: 24, h: 12, u: 7 }[letter];
    if (highest && (!isLenient || letter === 'u') && (value < 1 || value > highest)) return undefined;
    if (/y/i.test(letter)) shortYear = count <= 2 && /^\d\d$/.test(text.slice(at, end)) ? letter : undefined;
    const name = SAME_FIELDS[letter] ?? letter;
    fields.delete(name);
    fields.set(name, value === highest ? 0 : value);
    at = end;
  }
  const time = shortYear ? inNearCentury(fields, shortYear, isLenient) : timeOfFields(fields, isLenient);
  if (time === undefined) return undefined;
  if (time < CET_SETTLED && zoneNames.some((name) => name.startsWith('CE')))
    throw new RowError(
      `${showValue(text)} is from before 1946, when CET had other offsets. Give the offset as a number`,
    );
  return [time, at];
}

/** A year of two digits lies between 80 years ago and 20 years ahead. */
function inNearCentury(fields: Fields, letter: string, isLenient: boolean): number | undefined {
  const start = plusMonths(instantAt(Date.now()), -80 * 12);
  const first = instantAt(start).year;
  const year = first + (((fields.get(letter) ?? 0) + 100 - (first % 100)) % 100);
  const time = timeOfFields(fields.set(letter, year), isLenient);
  const isTooEarly = year === first && time !== undefined && time < start;
  return isTooEarly ? timeOfFields(fields.set(letter, year + 100), isLenient) : time;
}

/** Talend's routines turn Java's exception into another. */
export function noDate(text: string, pattern: string, name?: 'ParseException'): never {
  const message = `${showValue(text)} is not a date of the form ${pattern}`;
  throw name ? exception(name, message) : new RowError(message);
}
