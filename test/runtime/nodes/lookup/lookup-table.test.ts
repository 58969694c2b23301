import { isDeepStrictEqual } from 'node:util';
import { expect, test } from 'vitest';
import { memoryBudget } from '../../../../runtime/flow/memory-budget.ts';
import { SpillSpace } from '../../../../runtime/flow/spill-space.ts';
import { lookupTable } from '../../../../runtime/nodes/lookup/lookup-table.ts';
import { Tap } from '../../../../runtime/run/trace/tap.ts';
import { randomSource } from '../../../partitioning/random-job.ts';

const SIZE = 40_000;
const KEYS = {
  'dense integers': ['int', (number) => number - 500],
  'scattered integers': ['int', (number) => Math.imul(number, 0x9e3779b1)],
  'integers at the end of 32 bits': ['int', (number) => 2 ** 31 - SIZE / 2 + number],
  texts: ['string', (number) => `key ${number}`],
};
const cases = Object.keys(KEYS).flatMap((keys) => ['first', 'last', 'all'].map((match) => [keys, match]));

test.for(cases)('a lookup by %s, matching %s, finds what a Map would', async ([keys, match]) => {
  const { below, chance, pick } = randomSource(keys.length);
  const [type, keyOf] = KEYS[keys];
  const subjob = {
    tap: () => new Tap(),
    spillSpace: new SpillSpace(memoryBudget(2 ** 30, 1)),
    transport: { partitions: 1 },
  };
  const columns = [
    { name: 'key', type, nullable: true },
    { name: 'text', type: 'string', nullable: true },
    { name: 'amount', type: 'double' },
  ];
  const table = lookupTable(subjob, { node: 'n', link: 'l', columns, keys: ['key'], match, reads: ['text', 'amount'] });
  const map = new Map();
  // The contents are partly common, and partly so many that rows and texts outgrow what is kept as objects.
  for (let at = 0; at < 2 * SIZE; at++) {
    const key = chance(1) ? null : keyOf(below(SIZE));
    const text = chance(40) ? pick([null, '', 'é', 'x'.repeat(300)]) : `${at}${'.'.repeat(below(40))}`;
    const found = { text, amount: pick([0, -0, 1.5, 7]) };
    table.add({ key, ...found });
    if (key !== null) map.set(key, [...(map.get(key) ?? []), found]);
  }
  await table.finish();
  const asked = [null, ...Array.from({ length: SIZE + 200 }, (_unused, at) => keyOf(at - 100))];
  const simply = (rows = []) => ({ first: rows[0], last: rows.at(-1), all: rows })[match];
  const isRight = (key) =>
    isDeepStrictEqual(match === 'all' ? table.findAll(key) : table.find(key), simply(map.get(key)));
  expect(asked.filter((key) => !isRight(key))).toEqual([]);
});
