// Flows of several batches, on one partition, and on three with no memory to spare.

import { expect, it } from 'vitest';
import { loadJob, runLoaded } from '../../partitioning/run-in-process.ts';
import { job } from '../../support/job-parts.ts';

const COUNT = 4000;
const ALL = Array.from({ length: COUNT }, (_unused, at) => at + 1);
const make = {
  component: 'generate-rows',
  count: COUNT,
  columns: [
    { name: 'n', type: 'int', generator: 'sequence' },
    { name: 'k', type: 'string', generator: 'pattern', pattern: '[a-f]{1,3}', nullPercent: 5 },
  ],
};

/** The rows of each port. A parallel node stands before the step. */
async function run(step, ports = ['out']) {
  const outputs = Object.fromEntries(ports.map((port) => [port, `step.${port} > ${port}.csv`]));
  const spread = { component: 'select', columns: [{ column: 'n' }, { column: 'k' }] };
  const loaded = await loadJob(job({ make, spread, step }, { a: 'make > spread', b: 'spread > step', ...outputs }));
  const [one, many] = [await runLoaded(loaded, {}, 1), await runLoaded(loaded, {}, 3, 1)];
  expect(many.written).toEqual(one.written);
  const rowsOf = (text) =>
    text
      .split('\n')
      .slice(1, -1)
      .map((line) => line.split(','));
  return ports.map((port) => rowsOf(one.written[`${port}.csv`]));
}
const numbersOf = (rows) => rows.map(([n]) => Number(n));

it.each([
  [{ offset: 1000, count: 1100 }, ALL.slice(1000, 2100)],
  [{ offset: 3990 }, ALL.slice(3990)],
  [{ count: 0 }, []],
  [{ from: 'end', count: 0 }, []],
  [{ from: 'end', offset: 1000, count: 953 }, ALL.slice(-1953, -1000)],
  [{ from: 'end', offset: 1 }, ALL.slice(0, -1)],
  [{ from: 'end', count: 9000 }, ALL],
])('limit %j', async (settings, wanted) => {
  const [out] = await run({ component: 'limit', ...settings });
  expect(numbersOf(out)).toEqual(wanted);
});

it.each([
  ['limit', { from: 'end', count: 5 }, 5, 5],
  ['sample', { count: 1500 }, 1500, 1500],
  ['sample', { count: 9000 }, COUNT, COUNT],
  ['sample', { percent: 25 }, 900, 1100],
  ['sample', { percent: 25, keys: ['n'] }, 900, 1100],
])('%s %j gives each row to one port, in order', async (component, settings, least, most) => {
  const [out, rest] = (await run({ component, ...settings }, ['out', 'rest'])).map(numbersOf);
  const chosen = new Set(out);
  expect([out, rest]).toEqual([ALL.filter((n) => chosen.has(n)), ALL.filter((n) => !chosen.has(n))]);
  expect(out.length).toBeGreaterThanOrEqual(least);
  expect(out.length).toBeLessThanOrEqual(most);
  if (component === 'sample') expect(out.filter((n) => n <= COUNT / 2).length / out.length).toBeCloseTo(0.5, 1);
});

it('a sample by keys never parts the rows of a key', async () => {
  const [out, rest] = await run({ component: 'sample', percent: 50, keys: ['k'] }, ['out', 'rest']);
  const chosen = new Set(out.map(([, k]) => k));
  expect(chosen.size).toBeGreaterThan(90);
  expect(rest.filter(([, k]) => chosen.has(k))).toEqual([]);
});

it('numbers the rows of each key alike, whether or not the keys spill', async () => {
  const [rows] = await run({ component: 'number-rows', name: 'turn', keys: ['k'] });
  const counts = new Map();
  expect(numbersOf(rows)).toEqual(ALL);
  expect(rows.map(([, , turn]) => Number(turn))).toEqual(
    rows.map(([, k]) => counts.set(k, (counts.get(k) ?? 0) + 1).get(k)),
  );
});

it.each([
  [
    { component: 'select', columns: [{ column: 'k', type: 'int' }] },
    /^step: k: "\w+" is not a number\. The row has n = 1,/,
  ],
  [{ component: 'replace', rules: [{ column: 'n', find: '7' }] }, /^step: n: nothing is left of the value.* n = 7,/],
])('$0.component fails the job where its reject port has no link', async (step, message) => {
  const loaded = await loadJob(job({ make, step }, { a: 'make > step', b: 'step > out.csv' }));
  expect((await runLoaded(loaded, {}, 1)).failure).toMatch(message);
});
