import fc from 'fast-check';
import { expect, it } from 'vitest';
import { dateOfDays, daysOfDate, microsOfTime, parseTimestamp, timestampAt } from '../../../model/values/temporal.ts';

const [FIRST, LAST] = [Date.parse('0001-01-01T00:00:00Z'), Date.parse('9999-12-31T23:59:59.999Z')];

it("a timestamp's text and its counts agree with Date", () => {
  fc.assert(
    fc.property(fc.integer({ min: FIRST, max: LAST }), (ms) => {
      const text = timestampAt(ms);
      expect(text).toBe(parseTimestamp(new Date(ms).toISOString().slice(0, -1)));
      expect(daysOfDate(text) * 86_400_000 + microsOfTime(text, 11) / 1000).toBe(ms);
    }),
  );
});

it('counts outside the years 1 to 9999 have no text', () => {
  expect([timestampAt(FIRST - 1), timestampAt(LAST + 1), dateOfDays(NaN)]).toEqual([undefined, undefined, undefined]);
});
