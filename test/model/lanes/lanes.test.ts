import { describe, expect, it } from 'vitest';
import { methodSample } from '../../../model/lanes/method-sample.ts';
import { rowsWithout } from '../../../model/lanes/row-difference.ts';
import { skewOf } from '../../../model/values/skew.ts';
import { splitGroups, strandedPairs } from '../../../model/lanes/stranded-rows.ts';
import type { Cell } from '../../../model/trace.ts';

const rowsOf = (keys: Cell[]) => keys.map((id) => ({ id }));
const lanesOf = (lanes: Cell[][]) => lanes.map((keys) => ({ count: keys.length, rows: rowsOf(keys) }));
const side = (lanes: Cell[][], { type = 'int', copies = false } = {}) => ({
  lanes: lanesOf(lanes),
  keys: [{ name: 'id', type }],
  copies,
});

describe('stranded pairs', () => {
  it('marks both rows of a lost pair with the lane of the other, and no row that has no partner', () => {
    const found = strandedPairs([side([[1, 2, 9], []]), side([[1], [2]])]);
    expect(found).toMatchObject({ total: 2, broken: 1 });
    expect([...found.elsewhere]).toEqual([
      [{ id: 2 }, [1]],
      [{ id: 2 }, [0]],
    ]);
  });

  it('counts every pair of a key that repeats', () => {
    expect(strandedPairs([side([[1, 1], [1]]), side([[1], [1]])])).toMatchObject({ total: 6, broken: 3 });
  });

  it('loses nothing opposite copies, and counts them once', () => {
    const found = strandedPairs([
      side([[1], [2]]),
      side(
        [
          [1, 2],
          [1, 2],
        ],
        { copies: true },
      ),
    ]);
    expect(found).toEqual({ total: 2, broken: 0, elsewhere: new Map() });
  });

  it('matches numbers across types, but not text that only looks alike', () => {
    const decimals = side([[], ['10.00', '0.00']], { type: 'decimal(8,2)' });
    expect(strandedPairs([side([[10, 1, 0], []]), decimals]).broken).toBe(2);
    const text = (value: string) => side([[value]], { type: 'string' });
    expect(strandedPairs([text('1.0'), text('1')]).total).toBe(0);
  });

  it('matches nulls only where the node does', () => {
    const sides = [side([[null], []]), side([[], [null]])] as const;
    expect(strandedPairs(sides).total).toBe(0);
    expect(strandedPairs(sides, { nullsMatch: true }).broken).toBe(1);
  });
});

it('finds groups that lie in several lanes, that of null too', () => {
  const found = splitGroups(side([[1, 2, null], [1], [1, null]]));
  expect(found).toMatchObject({ total: 3, broken: 2 });
  expect([...found.elsewhere.values()]).toEqual([[1, 2], [0, 2], [0, 1], [2], [0]]);
});

it('takes away one equal row for each other row', () => {
  expect(rowsWithout(rowsOf([1, 1, 1, 2, null]), rowsOf([1, 2, 'null']))).toEqual(rowsOf([1, 1, null]));
});

it('names skew, but not in even counts, a handful of rows or none', () => {
  expect(skewOf([10, 90, 0, 0])).toEqual({ fullest: 1, share: 0.9, factor: 3.6, idle: 2 });
  for (const counts of [[50, 60], [3, 0], [0, 0], [100]]) expect(skewOf(counts)).toBeUndefined();
});

describe('a method’s sample', () => {
  const sampleOf = (given: Cell[][], taken: Cell[][], isEntire = false) => {
    const { before, after } = methodSample({ given: lanesOf(given), taken: lanesOf(taken) }, { isEntire });
    return [before, after].map((lanes) => lanes.map((rows) => rows.map(({ id }) => id)));
  };

  it('shows each row once on either side, even among equal rows', () => {
    const ones = (length: number) => Array<Cell>(length).fill(1);
    expect(sampleOf([ones(20)], [ones(10), ones(10)])).toEqual([[ones(8)], [ones(4), ones(4)]]);
  });

  it('shows copies in every lane', () => {
    expect(
      sampleOf(
        [[1, 2]],
        [
          [1, 2],
          [1, 2],
        ],
        true,
      )[1],
    ).toEqual([
      [1, 2],
      [1, 2],
    ]);
  });

  it('prefers rows that were kept at both ends, and else shows the first of each', () => {
    expect(sampleOf([[9, 2, 1]], [[1], [2, 3]])).toEqual([[[2, 1]], [[1], [2]]]);
    expect(sampleOf([[9, 8]], [[1], [2]])).toEqual([[[9, 8]], [[1], [2]]]);
  });
});
