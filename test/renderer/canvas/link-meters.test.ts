import { expect, it } from 'vitest';
import { describeRate, metered, NO_METERS } from '../../../renderer/canvas/link-meters.ts';

const rows = { read: 0, written: 0, rejected: 0 };
const ratesAfter = (...reports: [number, Record<string, number[]>][]) => {
  const { links } = reports.reduce(
    (meters, [elapsedMs, counts]) => metered(meters, { elapsedMs, rows, links: counts }),
    NO_METERS,
  );
  return Object.fromEntries([...links].map(([link, { perSecond }]) => [link, perSecond]));
};

it('counts a link’s speed from its first rows to its last, in all partitions', () => {
  expect(
    ratesAfter(
      [1000, { early: [300, 200], late: [0] }],
      [9000, { early: [300, 200], late: [0] }],
      [9500, { early: [300, 200], late: [1000] }],
    ),
  ).toEqual({ early: 500, late: 2000 });
});

it('starts afresh with another run', () => {
  expect(ratesAfter([9000, { a: [0] }], [500, { a: [100] }])).toEqual({ a: 200 });
});

it('shortens large speeds', () => {
  expect(describeRate(1_254_000)).toBe('1.25M rows/s');
});
