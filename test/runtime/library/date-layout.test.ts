import { expect, it } from 'vitest';
import { instantOf, timestampAt } from '../../../runtime/library/java/calendar.ts';
import { readByLayout, writeByLayout } from '../../../runtime/library/java/date-layout.ts';
import { readDate } from '../../../runtime/library/java/date-reading.ts';
import { writeDate } from '../../../runtime/library/java/date-writing.ts';

const PATTERNS = ['dd-MM-yyyy', "yyyy-MM-dd'T'HH:mm:ss.SSS", 'M/d/yyyy H:m:s', 'yyyyMMddHHmmss', 'Mdyyyy', 'HH:mm'];
const TIMESTAMPS = Array.from({ length: 200 }, (_, at) => timestampAt(-1.2e13 + at * 123_456_789_010));

it.each(PATTERNS)('writes %s as the calendar does', (pattern) => {
  expect(TIMESTAMPS.map((one) => writeByLayout(one, pattern))).toEqual(
    TIMESTAMPS.map((one) => writeDate(instantOf(one), pattern)),
  );
});

it.each(PATTERNS)('reads %s as the calendar does, or leaves it to that', (pattern) => {
  const sound = TIMESTAMPS.map((one) => writeDate(instantOf(one), pattern));
  const damaged = sound.flatMap((text, at) =>
    ['', '9', '00', ' ', '-', 'E'].map((put) =>
      Array.from(text)
        .with(at % text.length, put)
        .join(''),
    ),
  );
  const read = [...sound, ...damaged].filter((text) => readByLayout(text, pattern) !== undefined);
  expect(read.length).toBeGreaterThan(100);
  expect(read.map((text) => [readByLayout(text, pattern), text.length])).toEqual(
    read.map((text) => readDate(text, pattern, false)).map(([time, end]) => [timestampAt(time), end]),
  );
});

it('leaves Julian dates, days that do not exist and other patterns alone', () => {
  expect(['10-10-1582', '29-02-2023'].map((text) => readByLayout(text, 'dd-MM-yyyy'))).toEqual([undefined, undefined]);
  expect(readByLayout('01-02-24', 'dd-MM-yy')).toBeUndefined();
  expect(writeByLayout('2023-02-29 00:00:00', 'dd-MM-yyyy')).toBeUndefined();
});
