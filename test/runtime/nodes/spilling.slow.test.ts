// Nodes that hold rows, beside simple versions of them, with all the memory they want and with nearly none.

import { describe, expect, test } from 'vitest';
import { randomSource } from '../../partitioning/random-job.ts';
import { loadJob, runLoaded } from '../../partitioning/run-in-process.ts';
import { job, output, read, through } from '../../support/job-parts.ts';
import { runJob } from '../../support/run-job.ts';

const { pick, chance } = randomSource(1);
const SPECS = ['k int?', 'cents int?', 'x double', 'word string?'];
const ROWS = Array.from({ length: 3000 }, (_unused, at) => ({
  k: chance(2) ? null : chance(30) ? 0 : (at * at) % 401,
  cents: chance(10) ? null : pick([1, -7, 250, 400_000_000_000_000]),
  x: pick([0.1, 1e16, -1e16, 3.3]),
  word: chance(20) ? null : `a word of some length ${(at * 31) % 1733}`,
}));
const csv = (names: string, rows: unknown[][]) => `${[names, ...rows.map((row) => row.join())].join('\n')}\n`;
const csvOf = (rows) => csv('k,cents,x,word', rows.map(Object.values));
const files = { 'in.csv': csvOf(ROWS) };
const KEYS = [...new Set(ROWS.map(({ k }) => k))].sort((a, b) => (a ?? -1) - (b ?? -1));

const WAYS = [
  { partitions: 1, memory: 2 ** 30, pools: false },
  { partitions: 1, memory: 1, pools: false },
  { partitions: 3, memory: 30_000, pools: false },
  { partitions: 3, memory: 30_000, pools: true },
  { partitions: 2, memory: 2 ** 20, pools: true },
];

describe.for(WAYS)(
  'on $partitions partition(s) with $memory bytes, pooled: $pools',
  ({ partitions, memory, pools }) => {
    async function run(drawn, given = files) {
      const ran = await runLoaded(await loadJob(drawn), given, partitions, memory, pools);
      if (memory !== 2 ** 20) expect(ran.spilledBytes > 0).toBe(memory < 2 ** 20);
      return ran.written;
    }

    const present = (rows, name) => rows.map((row) => row[name]).filter((value) => value !== null);
    const SIMPLY = {
      'count cents': (values) => values.length,
      'count-distinct word': (values) => new Set(values).size,
      'count-distinct cents': (values) => new Set(values).size,
      'sum cents': (values) => (values.length > 0 ? values.map(BigInt).reduce((sum, value) => sum + value) : null),
      'min word': (values) => values.toSorted()[0],
      'max cents': (values) => values.toSorted((a, b) => b - a)[0],
      'first word': (values) => values[0],
      'last cents': (values) => values.at(-1),
      'sum x': (values) => values.reduce((sum, value) => sum + value),
    };
    const EXACT = Object.keys(SIMPLY).slice(0, -1);

    test.for([
      ['hash', ['k'], EXACT],
      ['hash', ['k'], ['sum x', 'count-distinct word']],
      ['hash', [], EXACT],
      ['sorted', ['k'], Object.keys(SIMPLY)],
    ])('a %s aggregate by %j of %j', async ([method, groupBy, wanted]) => {
      const values = wanted.map((one, at) => ({
        name: `v${at}`,
        function: one.split(' ')[0],
        column: one.split(' ')[1],
      }));
      const groups = groupBy.length > 0 ? KEYS.map((key) => [[key], ROWS.filter(({ k }) => k === key)]) : [[[], ROWS]];
      const expected = groups.map(([key, rows]) => [
        ...key,
        ...wanted.map((one, at) => SIMPLY[one](present(rows, values[at].column))),
      ]);
      const written = await run(through(SPECS, { component: 'aggregate', method, groupBy, values }));
      expect(written['out.csv']).toBe(csv([...groupBy, ...values.map(({ name }) => name)].join(), expected));
    });

    test.for(['first', 'last'])('a dedupe that keeps the %s', async (keep) => {
      const nodes = { load: read('in.csv', ...SPECS), step: { component: 'dedupe', keys: ['k', 'word'], keep } };
      const keys = ROWS.map(({ k, word }) => `${k} ${word}`);
      const isKept = (_row, at) => at === (keep === 'first' ? keys.indexOf(keys[at]) : keys.lastIndexOf(keys[at]));
      expect(await run(job(nodes, { a: 'load > step', b: 'step > out.csv', c: 'step.duplicates > rest.csv' }))).toEqual(
        {
          'out.csv': csvOf(ROWS.filter(isKept)),
          'rest.csv': csvOf(ROWS.filter((row, at) => !isKept(row, at))),
        },
      );
    });

    test('a full join in which one key has most of the right rows', async () => {
      const left = [0, 1, 0, null, 2, 500, 4, 0].map((k, id) => ({ k, id }));
      const step = { component: 'join', kind: 'full', keys: ['k'] };
      const nodes = { few: read('few.csv', 'k int?', 'id int'), load: read('in.csv', ...SPECS), step };
      const expected = [...new Set([...KEYS, 2, 500])]
        .sort((a, b) => (a ?? -1) - (b ?? -1))
        .flatMap((key) => {
          const ids = left.filter(({ k }) => k === key).map(({ id }) => id);
          const rights = ROWS.filter(({ k }) => k === key).map((row) => Object.values(row).slice(1));
          if (key !== null && ids.length > 0 && rights.length > 0)
            return ids.flatMap((id) => rights.map((right) => [key, id, ...right]));
          return [...ids.map((id) => [key, id, null, null, null]), ...rights.map((right) => [key, null, ...right])];
        });
      const drawn = job(nodes, { l: 'few > step.left', r: 'load > step.right', b: 'step > out.csv' });
      const written = await run(drawn, { ...files, 'few.csv': csv('k,id', left.map(Object.values)) });
      expect(written['out.csv']).toBe(csv('k,id,cents,x,word', expected));
    });
  },
);

describe('a lookup', () => {
  const lookingUp = (match: string, value: string) =>
    job(
      {
        load: read('in.csv', 'k int'),
        table: read('table.csv', 'k int', 'name string', 'other string'),
        step: {
          component: 'map',
          lookups: [{ link: 'found', keys: [{ column: 'k', value: 'a.k' }], match, join: 'inner' }],
          outputs: [output('out', [`name string = ${value}`])],
        },
      },
      { a: 'load > step.main', found: 'table > step.lookup', b: 'step > out.csv' },
    );
  const tableOf = (count: number, cells: (at: number) => unknown[]) =>
    csv(
      'k,name,other',
      Array.from({ length: count }, (_unused, at) => cells(at)),
    );

  test('that cannot fit fails, and suggests a join', async () => {
    const table = tableOf(36, (at) => [at, 'x'.repeat(2 ** 20), 'y']);
    const { failure } = await runLoaded(
      await loadJob(lookingUp('unique', 'found.name')),
      { 'in.csv': 'k\n1\n', 'table.csv': table },
      1,
      1000,
    );
    expect(failure).toMatch(
      /^step: the lookup found does not fit in memory: after 3\d rows, lookups need more than 32 MB\. Use a join/,
    );
  });

  test('takes room once for all partitions, and none for unread columns or replaced rows', async () => {
    const table = tableOf(60, (at) => [at % 20, String(at + 10).repeat(2 ** 19), 'y'.repeat(2 ** 19)]);
    const drawn = lookingUp('last', 'found.name.slice(0, 2)');
    const ran = await runJob(drawn, {
      files: { 'in.csv': 'k\n1\n2\n3\n', 'table.csv': table },
      args: ['--partitions=3', '--threads=3', '--memory=1MB'],
    });
    expect(ran.files['out.csv']).toBe('name\n51\n52\n53\n');
  });

  test.for([
    ['found["other"]', 'y'],
    ['found\n.other', 'y'],
    ['[found].map((row) => row.other).join()', 'y'],
    ['`${found.name}${found.other}`', 'xy'],
  ])('keeps the columns that %j reads', async ([value, expected]) => {
    const given = { 'in.csv': 'k\n1\n', 'table.csv': 'k,name,other\n1,x,y\n' };
    const { written } = await runLoaded(await loadJob(lookingUp('unique', value)), given, 1);
    expect(written['out.csv']).toBe(`name\n${expected}\n`);
  });
});
