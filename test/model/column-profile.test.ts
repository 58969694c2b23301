import { describe, expect, it } from 'vitest';
import { profileOf } from '../../model/column-profile.ts';
import type { Cell } from '../../model/trace.ts';
import { typeOf } from '../../model/values/column.ts';

const profile = (type: string, cells: Cell[]) => profileOf(cells, typeOf({ type }));
const times = <Value>(length: number, value: (at: number) => Value) =>
  Array.from({ length }, (_unused, at) => value(at));

describe('a column’s profile', () => {
  it('counts null, empty text and the word null apart', () => {
    expect(profile('string', [null, '', 'null', 'null', null, 'a'])).toMatchObject({
      rows: 6,
      nulls: 2,
      empty: 1,
      distinct: 3,
      range: { least: '', most: 'null' },
      frequent: [{ value: 'null', count: 2 }, { value: '' }, { value: 'a' }],
    });
  });

  it('tells apart ints that are one double', () => {
    const cells = times(32, (at) => String(9223372036854775807n - BigInt(at)));
    const { distinct, range, histogram = [] } = profile('int', cells);
    expect([distinct, range]).toEqual([32, { least: '9223372036854775776', most: '9223372036854775807' }]);
    expect(histogram.map(({ count }) => count)).toEqual(times(16, () => 2));
    expect(histogram.at(-1)).toMatchObject({ from: '9223372036854775806', to: '9223372036854775807' });
  });

  it('bins decimals at their scale, on both sides of zero', () => {
    const { histogram = [] } = profile('decimal(5,2)', [...times(9, (at) => (at - 4) / 100), 0.04, '***']);
    expect([histogram[0], histogram.at(-1)]).toEqual([
      { from: '-0.04', to: '-0.04', count: 1 },
      { from: '0.04', to: '0.04', count: 2 },
    ]);
  });

  it('has infinity in a double’s range, and only finite values in its bins', () => {
    const { range, histogram = [] } = profile('double', [...times(9, (at) => (at - 4) * 4e307), 'NaN', 'Infinity']);
    expect(range).toEqual({ least: -1.6e308, most: 'Infinity' });
    expect(histogram.reduce((sum, { count }) => sum + count, 0)).toBe(9);
  });

  it('bins dates by day', () => {
    const { histogram } = profile(
      'date',
      times(9, (at) => `0099-01-0${at + 1}`),
    );
    expect(histogram?.at(-1)).toEqual({ from: '0099-01-09', to: '0099-01-09', count: 1 });
  });

  it('orders text by code point', () => {
    expect(profile('string', ['😀', '\uFF21', 'a']).range).toEqual({ least: 'a', most: '😀' });
  });

  it('has no range where all is null', () => {
    expect(profile('int', [null])).toMatchObject({ nulls: 1, distinct: 0, range: undefined, frequent: [] });
  });
});
