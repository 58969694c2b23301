import { expect, it } from 'vitest';
import { columnsRead, tokensOf } from '../../../renderer/expression/tokens.ts';

it.each([
  ['a.x + b?.y.length', ['a.x', 'b.y']],
  [`a["Unit price"] * a['it\\'s']`, ['a.Unit price', "a.it's"]],
  ['"a.x" + a.new // b.y', ['a.new']],
  ['`a.x ${b.y + `${{ k: c.z }.k}`} d.w`', ['b.y', 'c.z']],
  ['a.', []],
  ['`${a.x', ['a.x']],
])('finds what %s reads, and keeps every character', (source, expected) => {
  expect(columnsRead(source).map(({ row, column }) => `${row}.${column}`)).toEqual(expected);
  expect(tokensOf(source).reduce((whole, { text }) => whole + text, '')).toBe(source);
});
