import { expect, it } from 'vitest';
import { typeOf } from '../../../model/values/column.ts';
import { generatorOf } from '../../../model/values/generators.ts';
import { formatValue, parseValue } from '../../../model/values/text-form.ts';

function draw(type, generator, settings = {}, count = 2000, seed = '1') {
  const valueOf = generatorOf({ name: 'c', type, generator, ...settings }, seed);
  return Array.from({ length: count }, (_unused, row) => valueOf(row));
}
const shareOf = (values, wanted) => values.filter((value) => value === wanted).length / values.length;

it.each([
  ['decimal(3,1)', { start: 0.1, step: 0.1 }, [0.1, 0.2, 0.3]],
  ['double', { start: 0.1, step: 0.1 }, [0.1, 0.2, 0.3]],
  ['int', { start: '9007199254740991' }, [9007199254740991, '9007199254740992', '9007199254740993']],
  ['string', { step: -1 }, ['1', '0', '-1']],
  ['date', { start: '2024-02-28' }, ['2024-02-28', '2024-02-29', '2024-03-01']],
  ['time', { start: '08:00', step: 90 }, ['08:00:00', '08:01:30', '08:03:00']],
  [
    'timestamp',
    { start: '0001-01-01', step: 43_200 },
    ['0001-01-01 00:00:00', '0001-01-01 12:00:00', '0001-01-02 00:00:00'],
  ],
])('counts in %s', (type, settings, wanted) => expect(draw(type, 'sequence', settings, 3)).toEqual(wanted));

it.each([
  ['int', ['-1', '0', '1']],
  ['int', ['9223372036854775805', '9223372036854775806', '9223372036854775807']],
  ['decimal(3,2)', ['-0.01', '0', '0.01']],
  ['decimal(30,25)', ['0', '1e-25', '2e-25']],
  ['date', ['1969-12-31', '1970-01-01', '1970-01-02']],
  ['timestamp', ['2023-12-31 23:59:59', '2024-01-01 00:00:00', '2024-01-01 00:00:01']],
])('draws each %s of a range alike, with both ends', (type, texts) => {
  const values = draw(type, 'random', { min: texts[0], max: texts[2] });
  const wanted = texts.map((text) => parseValue(text, typeOf({ type })));
  expect(new Set(values)).toEqual(new Set(wanted));
  for (const value of wanted) expect(shareOf(values, value)).toBeCloseTo(1 / 3, 1);
});

it.each([
  ['int', '-9223372036854775808', '9223372036854775807'],
  ['decimal(15,3)', '-999999999999.999', '999999999999.999'],
  ['double', '-1e308', '1e308'],
])('spreads over the widest %s, in the one form of each value', (type, min, max) => {
  const values = draw(type, 'random', { min, max });
  expect(values.map((value) => parseValue(formatValue(value, typeOf({ type })), typeOf({ type })))).toEqual(values);
  expect(values.filter((value) => value < Number(max) / -2).length / values.length).toBeCloseTo(0.25, 1);
});

it('picks by weight, and cycles in turn', () => {
  const picked = draw('string', 'pick', { values: ['a', 'b', 'c'], weights: [3, 0, 1] });
  expect(shareOf(picked, 'a')).toBeCloseTo(0.75, 1);
  expect(shareOf(picked, 'b')).toBe(0);
  expect(draw('boolean', 'cycle', { values: [true, 'false'] }, 3)).toEqual([true, false, true]);
});

it.each([String.raw`[A-Z]{2}-\d{4}`, String.raw`(ab|c{2,3}|)x?\.\w`, String.raw`[😀é\]\d-]{3}`])(
  'text matches %s',
  (pattern) => {
    const texts = draw('string', 'pattern', { pattern });
    expect(texts.filter((text) => !new RegExp(`^(?:${pattern})$`, 'u').test(text))).toEqual([]);
    expect(new Set(texts).size).toBeGreaterThan(200);
  },
);

it('writes the number of the row for #', () => {
  expect(draw('string', 'pattern', { pattern: String.raw`\##.##-#{3}` }, 2)).toEqual(['#1.01-001', '#2.02-002']);
});

it.each(['a+', '(a', 'a)', '[a', '[^a]', '[z-a]', 'a{3,2}', '{2}', '\\p', 'a\\', '(a{999}){999}', '('.repeat(99)])(
  'refuses the pattern %s',
  (pattern) =>
    expect(() => draw('string', 'pattern', { pattern })).toThrow(expect.objectContaining({ path: ['pattern'] })),
);

it('makes distinct UUIDs of version 4, also across seeds', () => {
  const keys = ['1', '2', '11'].flatMap((seed) => draw('string', 'uuid', {}, 5000, seed));
  expect(keys.filter((key) => !/^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/.test(key))).toEqual(
    [],
  );
  expect(new Set(keys).size).toBe(keys.length);
});

it('gives each column values of its own, which its nulls only hide', () => {
  const range = { min: 0, max: 9 };
  const [plain, other, holed] = [{}, { name: 'd' }, { nullPercent: 30 }].map((more) =>
    draw('int', 'random', { ...range, ...more }),
  );
  expect(plain.filter((value, at) => value === other[at]).length / plain.length).toBeCloseTo(0.1, 1);
  expect(holed.map((value, at) => value ?? plain[at])).toEqual(plain);
  expect(shareOf(holed, null)).toBeCloseTo(0.3, 1);
});
