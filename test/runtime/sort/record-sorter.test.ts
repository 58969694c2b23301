import fc from 'fast-check';
import { expect, test } from 'vitest';
import { memoryBudget } from '../../../runtime/flow/memory-budget.ts';
import { SpillSpace } from '../../../runtime/flow/spill-space.ts';
import { partWriter } from '../../../runtime/rows/key-bytes.ts';
import { RecordSorter } from '../../../runtime/sort/record-sorter.ts';
import { RunMerge } from '../../../runtime/sort/run-merge.ts';

/** Gives the indexes of the keys in sorted order, read in the slices that `cutEvery` blocks make. */
function sortedIndexes(kind, keys, memory: number, cutEvery = Infinity) {
  const space = new SpillSpace(memoryBudget(memory, 1));
  const [sorter, write] = [new RecordSorter(space), partWriter(kind)];
  for (const [index, key] of keys.entries()) {
    sorter.start();
    write(sorter.writer, key);
    sorter.endKey();
    sorter.endRank();
    sorter.writer.put(index);
    sorter.end();
  }
  const runs = sorter.finish();
  const firstKeys = [...new Set(runs.flatMap((run) => run.firstKeys))].sort();
  const cuts = firstKeys.filter((_key, at) => (at + 1) % cutEvery === 0);
  const indexes = [];
  for (const [at, to] of [...cuts, undefined].entries()) {
    const merge = new RunMerge(runs, { from: cuts[at - 1], to });
    for (let cursor = merge.next(); cursor; cursor = merge.next()) indexes.push(cursor.content().take());
  }
  space.close();
  return { indexes, runs };
}

const simply = (keys) =>
  keys.map((_key, at) => at).sort((a, b) => (keys[a] < keys[b] ? -1 : keys[a] > keys[b] ? 1 : 0));

test('it sorts stably, in memory and spilled, whole and in slices', () => {
  const lists = (item) => fc.array(item, { maxLength: 700, size: 'max' });
  const keys = fc.oneof(
    fc.tuple(
      fc.constant('double'),
      lists(fc.oneof(fc.integer({ min: -9, max: 9 }), fc.integer(), fc.double({ noNaN: true }))),
    ),
    fc.tuple(
      fc.constant('string'),
      lists(fc.string({ unit: fc.constantFrom('a', 'b', '\0', 'common start'), maxLength: 4 })),
    ),
  );
  fc.assert(
    fc.property(
      keys,
      fc.constantFrom(1, 20_000, 200_000, 2 ** 30),
      fc.constantFrom(3, 20, Infinity),
      ([kind, values], memory, cutEvery) => {
        expect(sortedIndexes(kind, values, memory, cutEvery).indexes).toEqual(simply(values));
      },
    ),
    { seed: 9, numRuns: 150 },
  );
});

test('very many runs are merged into a few as they come', () => {
  const keys = Array.from({ length: 30_000 }, (_unused, at) => (at * 7919) % 1009);
  const { indexes, runs } = sortedIndexes('int', keys, 1);
  expect(indexes).toEqual(simply(keys));
  expect(runs.filter(({ level }) => level === 1)).toHaveLength(2);
});
