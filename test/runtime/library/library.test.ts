import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import * as exact from '../../../model/values/exact.ts';
import { RowError } from '../../../model/values/row-error.ts';
import { Dates, Hashes, Numbers, Text, Zones } from '../../../runtime/index.ts';

const DAY_MS = 86_400_000;
const textOf = (ms: number) =>
  new Date(ms)
    .toISOString()
    .replace('T', ' ')
    .replace(/\.?0*Z$/, '');
const dayOf = (ms: number) => textOf(ms).slice(0, 10);
const instants = fc.integer({ min: Date.parse('0200-01-01'), max: Date.parse('9800-01-01') });
const holds = (...parts) => fc.assert(fc.property(...parts), { numRuns: 300 });

describe('dates', () => {
  it('have the parts, and the sums, that Date gives', () => {
    holds(instants, fc.integer({ min: -1e12, max: 1e12 }), (ms, more) => {
      const [at, date] = [textOf(ms), new Date(ms)];
      expect([Dates.year(at), Dates.month(at), Dates.day(at), Dates.weekday(at) % 7, Dates.hour(at)]).toEqual([
        date.getUTCFullYear(),
        date.getUTCMonth() + 1,
        date.getUTCDate(),
        date.getUTCDay(),
        date.getUTCHours(),
      ]);
      expect(Dates.add(at, more, 'millisecond')).toBe(textOf(ms + more));
      expect(Dates.between(at, textOf(ms + more), 'hour')).toBe(Math.trunc(more / 3_600_000) + 0);
      expect(Dates.fromEpoch(Dates.toEpoch(at))).toBe(at);
      expect(exact.times(Dates.toEpoch(at), 1000)).toBe(ms);
      const pattern = "EEEE d MMM yyyy 'at' h:mm:ss.SSS a";
      expect(Dates.parseTimestamp(Dates.format(at, pattern), pattern)).toBe(at);
    });
  });

  it('lie within their unit, and are as many units apart as can be added', () => {
    const units = fc.constantFrom('year', 'quarter', 'month', 'week', 'day', 'minute');
    holds(instants, fc.nat(4000 * DAY_MS), units, (ms, more, unit) => {
      const [from, to] = [textOf(ms), textOf(ms + more)];
      const count = Dates.between(from, to, unit);
      expect(Dates.add(from, count, unit) <= to && to < Dates.add(from, count + 1, unit)).toBe(true);
      expect(Dates.startOf(from, unit) <= from && from <= Dates.endOf(from, unit)).toBe(true);
      expect(Dates.between(Dates.startOf(from, unit), Dates.endOf(from, unit), unit)).toBe(0);
    });
  });

  it('count working days as stepping over weekends does', () => {
    holds(instants, fc.integer({ min: -12, max: 12 }), (ms, amount) => {
      let reached = ms;
      for (let left = Math.abs(amount); left > 0; left -= Number(new Date(reached).getUTCDay() % 6 !== 0)) {
        reached += Math.sign(amount) * DAY_MS;
      }
      expect(Dates.addWorkdays(dayOf(ms), amount)).toBe(dayOf(reached));
      if (amount >= 0) expect(Dates.workdays(dayOf(ms), dayOf(reached))).toBe(amount);
    });
  });

  it('keep microseconds, ISO weeks and the ends of the calendar', () => {
    expect(Dates.add('23:59:59.000001', 2, 'second')).toBe('00:00:01.000001');
    expect(Dates.endOf('9999-12-31 01:00:00', 'year')).toBe('9999-12-31 23:59:59.999999');
    expect(Dates.format('2021-01-03', "YYYY-'W'ww DDD Q")).toBe('2020-W53 003 1');
    expect(Dates.between('0001-01-01', '9999-12-31', 'day')).toBe(3_652_058);
  });
});

describe('zones', () => {
  const zones = fc.constantFrom('Europe/Berlin', 'America/St_Johns', 'Australia/Lord_Howe', 'Pacific/Apia');
  const clocks = new Map<string, Intl.DateTimeFormat>();

  it('show the clocks that Intl does, and lead back', () => {
    holds(fc.integer({ min: -3e9, max: 3e9 }), zones, (seconds, timeZone) => {
      if (!clocks.has(timeZone))
        clocks.set(timeZone, new Intl.DateTimeFormat('sv-SE', { timeZone, dateStyle: 'short', timeStyle: 'medium' }));
      const utc = textOf(seconds * 1000);
      const local = Zones.fromUtc(utc, timeZone);
      expect(local).toBe(clocks.get(timeZone).format(seconds * 1000));
      expect([Zones.toUtc(local, timeZone), Zones.toUtc(local, timeZone, 'second')]).toContain(utc);
      expect(Zones.parse(Zones.format(utc, timeZone))).toBe(utc);
    });
  });

  it('say what becomes of the hours in which the clocks change', () => {
    expect(Zones.toUtc('2024-03-31 02:30:00', 'Europe/Berlin')).toBe('2024-03-31 01:30:00');
    expect(Zones.toUtc('2024-10-27 02:30:00', 'Europe/Berlin')).toBe('2024-10-27 00:30:00');
    expect(Zones.fromUtc('2024-03-31 00:59:59.5', 'Europe/Berlin')).toBe('2024-03-31 01:59:59.5');
    expect(Zones.fromUtc('2024-03-31 01:00:00', 'Europe/Berlin')).toBe('2024-03-31 03:00:00');
    expect(Zones.convert('2024-01-01', '+05:30', '-0100')).toBe('2023-12-31 17:30:00');
  });
});

describe('numbers', () => {
  const MODES = {
    'half-away': 'halfExpand',
    'half-even': 'halfEven',
    up: 'expand',
    down: 'trunc',
    floor: 'floor',
    ceil: 'ceil',
  };
  const units = fc.oneof(fc.bigInt(-9999n, 9999n), fc.bigInt(-(10n ** 30n), 10n ** 30n)).map((whole) => whole * 5n);

  it.each(Object.entries(MODES))('round %s as Intl does, at any size', (mode, roundingMode) => {
    const format = new Intl.NumberFormat('en-US', { roundingMode, maximumFractionDigits: 2, useGrouping: false });
    holds(units, (whole) => {
      const value = exact.parse(`${whole}e-3`);
      expect(Numbers.round(value, 2, mode)).toBe(exact.parse(format.format(exact.toText(value))));
    });
  });

  it('divide as BigInt does, and are read back from their text', () => {
    holds(units, units.filter(Boolean), (a, b) => {
      const [x, y] = [a, b].map((whole) => exact.parse(String(whole)));
      expect([Numbers.div(x, y), Numbers.mod(x, y)].map(String)).toEqual([a / b, ((a % b) + b) % b].map(String));
      expect(Numbers.parse(Numbers.format(x, 2, ',', '.'), ',')).toBe(x);
      expect(Numbers.fromBase(Numbers.toBase(x, 36), 36)).toBe(x);
    });
    expect(Numbers.round(1250, -2)).toBe(1300);
  });

  it.each(['', '.', '-', '1,5', '0,123', '1,23,456', '1 234,567', '0x10', 'NaN', 'e5'])('do not include %j', (text) => {
    expect(Numbers.tryParse(text)).toBeNull();
  });
});

describe('text', () => {
  const of = (...characters: string[]) => fc.string({ unit: fc.constantFrom(...characters), maxLength: 6 });

  it('is like a pattern where its regular expression matches', () => {
    holds(of('a', 'b', '😀'), of('a', '😀', '%', '_'), (text, pattern) => {
      const expression = new RegExp(`^${pattern.replaceAll('%', '.*').replaceAll('_', '.')}$`, 'u');
      expect(Text.like(text, pattern)).toBe(expression.test(text));
    });
    expect([Text.like('5%', '5\\%'), Text.like('55', '5\\%')]).toEqual([true, false]);
  });

  it('is never cut inside a character', () => {
    holds(of('a', '😀'), fc.nat(7), (text, count) => {
      const all = Array.from(text);
      expect([Text.left(text, count), Text.mid(text, count)]).toEqual([
        all.slice(0, count).join(''),
        all.slice(count).join(''),
      ]);
      expect(Text.right(text, count)).toBe(all.slice(Math.max(0, all.length - count)).join(''));
      expect(Text.length(Text.padStart(text, count, '😀-'))).toBe(Math.max(count, all.length));
    });
  });

  it('has the known codes and checksums', () => {
    expect(['Robert', 'Tymczak', 'Pfister', 'Honeyman', 'Lee', '42'].map(Text.soundex)).toEqual([
      'R163',
      'T522',
      'P236',
      'H555',
      'L000',
      '',
    ]);
    expect(Text.withoutAccents('йé')).toBe('йe');
    expect(Hashes.crc32('né😀')).toBe(gzipSync('né😀').subarray(-8).readUInt32LE());
    const repeating = /\d/g;
    expect([Text.extract('12', repeating), Text.extract('12', repeating)]).toEqual(['1', '1']);
  });
});

it.each([
  [() => Dates.add('2023-02-29', 1, 'day'), 'is not a date'],
  [() => Dates.add('9999-12-31', 1, 'day'), 'outside the years 1 to 9999'],
  [() => Dates.add('2024-01-01', 1.5, 'day'), 'must be a whole number'],
  [() => Dates.year('08:00:00'), 'has no date'],
  [() => Dates.compare('08:00:00', '2024-01-01'), 'only one has a date'],
  [() => Dates.tryParseDate('1', 'yyyy'), 'has no month'],
  [() => Dates.parseDate('31.02.2024', 'dd.MM.yyyy'), 'is not a date of the form dd.MM.yyyy'],
  [() => Dates.format('2024-01-01', 'yyyy-mm-dd'), 'the month is MM'],
  [() => Zones.toUtc('2024-03-31 02:30:00', 'Europe/Berlin', 'error'), 'does not occur'],
  [() => Zones.now('Europe/Atlantis'), 'is not a time zone'],
  [() => Zones.parse('2024-01-01T00:00:00'), 'is not a time with an offset'],
  [() => Numbers.div(1, 0), 'by zero'],
  [() => Numbers.fromBase('12', 2), 'is not a number in base 2'],
  [() => Text.left('a', -1), 'at least 0'],
  [() => Text.toBytes('abz', 'hex'), 'is not valid as hex'],
  [() => Text.fromBytes(Uint8Array.of(255)), 'not valid as utf8'],
])('a bad argument is a row error: %#', (call, says) => {
  expect(call).toThrow(RowError);
  expect(call).toThrow(says);
});
