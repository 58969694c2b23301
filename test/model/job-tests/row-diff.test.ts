import { expect, it } from 'vitest';
import { rowDiff } from '../../../model/job-tests/row-diff.ts';
import { columns } from '../../support/job-parts.ts';

const some = <Item>(...shown: Item[]) => ({ count: shown.length, shown });
const none = { missing: some(), extra: some(), changed: some() };

it('aligns changed, missing and unexpected rows, and tells null from text', () => {
  const changed = some({ one: { id: 1, s: 'a', v: 11.9 }, many: { id: 1, s: 'a', v: 12 } });
  const differences = { changed, missing: some({ id: 20, s: null, v: 1 }), extra: some({ id: 3, s: 'null', v: 0 }) };
  expect(rowDiff(differences, columns('id int', 's string?', 'v decimal(5,2)'))).toEqual([
    '   id  s       v',
    '~  1   "a"     11.90 → 12.00',
    '-  20  null    1.00',
    '+  3   "null"  0.00',
  ]);
});

it('shows where long texts part, and characters that cannot be seen', () => {
  const changed = some({ one: { s: `${'x'.repeat(90)} a` }, many: { s: `${'x'.repeat(90)}\u00a0a` } });
  expect(rowDiff({ ...none, changed }, columns('s string'))[1]).toBe('~  …"xxxxxxxxxx a" → …"xxxxxxxxxx\\u00a0a"');
});

it('leaves out the equal columns of wide rows, and counts the rows that it does not show', () => {
  const names = Array.from('abcdefghij');
  const one = Object.fromEntries(names.map((name) => [name, 0]));
  const changed = { count: 25, shown: Array.from({ length: 25 }, () => ({ one, many: { ...one, i: 1 } })) };
  const lines = rowDiff({ ...none, changed }, columns(...names.map((name) => `${name} int`)));
  expect([lines[0], lines[1], lines.length, lines.at(-1)]).toEqual([
    '   a  b  i',
    '~  0  0  0 → 1',
    22,
    '… and 5 more',
  ]);
});

it('shows an accent that is a character of its own, since both texts would look the same', () => {
  const none = { count: 0, shown: [] };
  const changed = { count: 1, shown: [{ one: { a: 'é' }, many: { a: 'e\u0301' } }] };
  expect(rowDiff({ missing: none, extra: none, changed }, [{ name: 'a', type: 'string' }])[1]).toBe(
    '~  "é" → "e\\u0301"',
  );
});
