import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { parse } from 'csv-parse/sync';
import { afterAll, expect, test } from 'vitest';
import { firstDifference } from '../../bench/engine/first-difference.ts';
import { race } from '../../bench/engine/race.ts';
import { tableText, type TableName } from '../../bench/engine/tables.ts';

const folder = mkdtempSync(path.join(tmpdir(), 'millrace-test-'));
afterAll(() => rmSync(folder, { recursive: true }));

const textOf = (name: TableName) => [...tableText(name, 2000)].join('');

test('the data is the same each time, and has what is hard to read', () => {
  const text = textOf('orders');
  expect(textOf('orders')).toBe(text);
  for (const hard of [/,-\d/, /""/, /"back door\n/, /👍/u, /,\n/]) expect(text).toMatch(hard);
});

test('the sorted orders are the shuffled ones in the order of their ids', () => {
  const [shuffled, sorted] = [parse(textOf('orders'), { from: 2 }), parse(textOf('orders-sorted'), { from: 2 })];
  expect(shuffled).not.toEqual(sorted);
  expect(shuffled.toSorted((a, b) => Number(a[0]) - Number(b[0]))).toEqual(sorted);
});

test('a changed, missing or extra byte is found far into a file', () => {
  const start = 'x'.repeat(2 ** 21);
  const write = (name: string, end: string) => {
    writeFileSync(path.join(folder, name), start + end);
    return path.join(folder, name);
  };
  const expected = write('expected', 'a');
  expect(firstDifference(expected, write('actual', 'a'))).toBeUndefined();
  expect(firstDifference(expected, write('actual', 'b'))).toContain(`at byte ${start.length}:`);
  expect(firstDifference(expected, write('actual', ''))).toContain(`at byte ${start.length}:`);
  expect(firstDifference(expected, write('actual', 'ab'))).toContain(`at byte ${start.length + 1}:`);
});

test('programs whose outputs differ get no times', async () => {
  const writing = (name: string) => ({ name, args: ['--eval', `fs.writeFileSync('out', '${name}')`] });
  const course = { folder, output: path.join(folder, 'out'), rounds: 1 };
  await expect(race([writing('one'), writing('two')], course)).rejects.toThrow('two and one differ at byte 0');
});
