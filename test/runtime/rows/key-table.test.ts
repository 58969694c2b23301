import fc from 'fast-check';
import { expect, test } from 'vitest';
import { partWriter } from '../../../runtime/rows/key-bytes.ts';
import { KeyTable } from '../../../runtime/rows/key-table.ts';
import { ValueWriter } from '../../../runtime/rows/value-bytes.ts';

const [key, write] = [new ValueWriter(), partWriter('string')];

function get(table: KeyTable, text: string) {
  key.at = 0;
  write(key, text);
  return table.find(key) ? table.words[table.at] : undefined;
}

function set(table: KeyTable, text: string, value: number, words = 1) {
  get(table, text);
  table.add(key, words);
  table.words[table.at] = value;
}

test('it holds what a Map would, also for entries that are larger than a page', () => {
  const text = fc.string({ unit: fc.constantFrom('\0', 'a', 'b'), maxLength: 5 });
  const words = fc.oneof({ arbitrary: fc.integer({ min: 1, max: 300 }), weight: 200 }, fc.constant(300_000));
  fc.assert(
    fc.property(fc.array(fc.tuple(text, fc.integer(), words), { size: 'large' }), (steps) => {
      const [table, map] = [new KeyTable(), new Map()];
      for (const [name, value, size] of steps) {
        if (get(table, name) !== map.get(name)) return false;
        set(table, name, value, size);
        map.set(name, value);
      }
      const values = [];
      table.forEach(() => values.push(table.words[table.at]));
      expect(values.sort()).toEqual([...map.values()].sort());
      table.clear();
      return table.size === 0 && steps.every(([name]) => get(table, name) === undefined);
    }),
    { seed: 5, numRuns: 200 },
  );
});

test('another table searches its shared memory, among enough keys for some hashes to be equal', () => {
  const [table, other] = [new KeyTable((bytes) => new SharedArrayBuffer(bytes)), new KeyTable()];
  for (let number = 0; number < 300_000; number++) set(table, `k${number}`, number);
  other.adopt(structuredClone(table.memory()));
  const numbers = Array.from({ length: 600_000 }, (_unused, number) => number);
  expect(
    numbers.find((number) => get(other, `k${number}`) !== (number < 300_000 ? number : undefined)),
  ).toBeUndefined();
});
