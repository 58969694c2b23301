import { expect, test } from 'vitest';
import { patternFault, patternParser, type TemporalKind } from '../../model/values/date-pattern.ts';

test.each<[string, TemporalKind, string, string | undefined]>([
  ['dd.MM.yyyy', 'date', '29.02.2024', '2024-02-29'],
  ['dd.MM.yyyy', 'date', '1.2.2024', '2024-02-01'],
  ['dd.MM.yyyy', 'date', '30.02.2024', undefined],
  ['dd.MM.yyyy', 'date', '01x02x2024', undefined],
  ['dd.MM.yyyy', 'date', '01.02.24', undefined],
  ['d/M/yy', 'date', '1/2/68', '2068-02-01'],
  ['d/M/yy', 'date', '1/2/69', '1969-02-01'],
  ['yyyyMMdd', 'date', '20240131', '2024-01-31'],
  ['yyyyMMdd', 'date', '2024111', undefined],
  ['EEE, d MMMM yyyy', 'date', 'wed, 31 JANUARY 2024', '2024-01-31'],
  ['EEE, d MMM yyyy', 'date', 'Thu, 31 Jan 2024', undefined],
  ['dd.MM.yyyy HH:mm', 'date', '31.01.2024 08:05', '2024-01-31'],
  ['dd.MM.yyyy', 'timestamp', '31.01.2024', '2024-01-31 00:00:00'],
  ["yyyy-MM-dd'T'HH:mm:ss.SSS'Z'", 'timestamp', '2024-01-31T08:05:00.250Z', '2024-01-31 08:05:00.25'],
  ["h 'o''clock' a", 'time', "12 o'clock AM", '00:00:00'],
  ['h:mm a', 'time', '8:05\u202fpm', '20:05:00'],
  ['h:mm a', 'time', '13:05 pm', undefined],
  ['HHmmssSS', 'time', '08050025', '08:05:00.25'],
])('%s as a %s reads %j', (pattern, kind, text, value) => {
  expect(patternFault(pattern, kind)).toBeUndefined();
  expect(patternParser(pattern, kind)(text)).toBe(value);
});

test.each<[string, TemporalKind, string]>([
  ['dd.MM', 'date', 'has no year'],
  ['dd.mm.yyyy', 'date', 'has no month (MM is the month, and mm the minute)'],
  ['YYYY-MM-DD', 'date', 'has YYYY, which is not a known field: the year is yyyy'],
  ['%Y-%m-%d', 'date', 'uses % codes'],
  ["yyyy-MM-dd'T", 'date', 'has a quote that is never closed'],
  ['yyyy-MM-dd HH:MM', 'timestamp', 'has the month twice'],
  ['yyyy-MM-dd hh:mm', 'timestamp', 'has a 12-hour h without a'],
  ['HH:ss', 'time', 'has a second but no minute'],
  ['HH:MM', 'time', 'has a month, which a time does not hold'],
  ['', 'time', 'has no hour'],
])('%j is faulty as a %s', (pattern, kind, fault) => {
  expect(patternFault(pattern, kind)).toContain(fault);
});
