// Whole scripts, on real threads.

import { availableParallelism } from 'node:os';
import { describe, expect, test } from 'vitest';
import { runJob } from '../support/run-job.ts';
import {
  by,
  chain,
  collect,
  deal,
  dedupe,
  join,
  map,
  meeting,
  pass,
  read,
  rows,
  sortBy,
  sum,
  write,
} from './small-jobs.ts';

async function run(job, files, ...args: string[]) {
  const ran = await runJob(job, { files, args: ['--report=report.json', ...args] });
  return { ...ran, report: JSON.parse(ran.files['report.json']), out: ran.files['out.csv']?.split('\n').slice(1, -1) };
}

/** One column of what each partition gets on a link. */
async function lanes(job, input: string[], link: string, column = 'v') {
  const { report } = await run(job, { 'in.csv': input }, '--partitions=3', '--threads=3', '--trace={"keep":100000}');
  return report.trace[link].map((lane) => lane.rows.map((row) => row[column]));
}

const SEVEN = rows(7, (v) => [3 - v, v % 2]);

describe('partitioners', () => {
  test('round robin deals row i to partition i mod N', async () => {
    expect(await lanes(chain([deal('round-robin'), pass()]), SEVEN, 'l1')).toEqual([
      [0, 3, 6],
      [1, 4],
      [2, 5],
    ]);
  });

  test('each producing partition deals round robin on its own', async () => {
    const job = chain([deal('round-robin'), pass(), deal('round-robin'), pass()]);
    expect(await lanes(job, SEVEN, 'l2')).toEqual([[0, 1, 2], [3, 4, 5], [6]]);
  });

  test('modulus takes the non-negative remainder of any int, and sends null to 0', async () => {
    const reader = read('in.csv', {
      columns: [
        { name: 'v', type: 'int', nullable: true },
        { name: 'b', type: 'int' },
      ],
    });
    const input = ['v,b', '-7,0', ',0', '4,0', '9223372036854775807,0', '-9223372036854775808,0', '0,0'];
    expect(await lanes(chain([deal('modulus', 'v'), sortBy('b')], {}, reader), input, 'l1')).toEqual([
      [null, 0],
      [4, '9223372036854775807', '-9223372036854775808'],
      [-7],
    ]);
  });

  test('hash spreads evenly, and equal values go alike whatever their numeric type', async () => {
    const input = rows(3000, () => [0, 0]);
    const as = (type) =>
      lanes(chain([deal('hash', 'v'), pass()], {}, read('in.csv', { columns: [{ name: 'v', type }] })), input, 'l1');
    const ints = await as('int');
    for (const lane of ints) expect(Math.abs(lane.length - 1000)).toBeLessThan(100);
    expect(await as('decimal(9,2)')).toEqual(ints);
    expect(await as('double')).toEqual(ints);
  });

  test('entire gives every partition every row, and same leaves them in partition 0', async () => {
    const all = [0, 1, 2, 3, 4, 5, 6];
    expect(await lanes(chain([deal('entire'), pass()]), SEVEN, 'l1')).toEqual([all, all, all]);
    expect(await lanes(chain([deal('same'), pass()]), SEVEN, 'l1')).toEqual([all, [], []]);
  });

  test('range cuts the whole link into even ranges, from a sample of every producer', async () => {
    const job = chain([deal('modulus', 'b'), pass(), deal('range', 'a'), pass()]);
    const [low, middle, high] = await lanes(
      job,
      rows(60_000, (v) => [Math.floor(v / 2), v < 50_000 ? 0 : 1]),
      'l2',
      'a',
    );
    for (const lane of [low, middle, high]) expect(Math.abs(lane.length - 20_000)).toBeLessThan(500);
    expect(Math.max(...low)).toBeLessThan(Math.min(...middle));
    expect(Math.max(...middle)).toBeLessThan(Math.min(...high));
  });

  test('random is even, is not round robin, and is the same on every run', async () => {
    const dealt = () =>
      lanes(
        chain([deal('random'), pass()]),
        rows(3000, () => [0, 0]),
        'l1',
      );
    const first = await dealt();
    for (const lane of first) expect(Math.abs(lane.length - 1000)).toBeLessThan(100);
    expect(new Set(first[0].map((v) => v % 3)).size).toBe(3);
    expect(await dealt()).toEqual(first);
  });

  test("a link's sort orders each partition after partitioning, with ties in the one-partition order", async () => {
    const job = chain([deal('random'), pass(), { ...deal('modulus', 'b'), sort: by('b') }, pass()]);
    expect(await lanes(job, SEVEN, 'l2')).toEqual([[0, 2, 4, 6], [1, 3, 5], []]);
  });
});

describe('collectors', () => {
  // Modulus of `a` puts the rows 0, 3, 6 in partition 0, then 2, 5, and then 1, 4.
  test.for([
    ['auto', collect('auto'), [0, 1, 2, 3, 4, 5, 6]],
    ['ordered', collect('ordered'), [0, 3, 6, 2, 5, 1, 4]],
    ['round-robin', collect('round-robin'), [0, 2, 1, 3, 5, 4, 6]],
    ['sort-merge', collect('sort-merge', '-a'), [0, 1, 2, 3, 4, 5, 6]],
    ['a sort after it', { ...collect('ordered'), sort: by('-b') }, [1, 3, 5, 0, 2, 4, 6]],
  ])('%s', async ([, settings, order]) => {
    expect(await lanes(chain([deal('modulus', 'a'), pass(), settings]), SEVEN, 'l2')).toEqual([order, [], []]);
  });
});

describe('at scale', () => {
  const COUNT = 120_000;
  const LARGE = rows(COUNT, (v) => [(v * 7919) % COUNT, v % 5]);

  test.for([1, 3])('a sort spills, and leaves no file behind, on %i partition(s)', async (partitions) => {
    const job = chain([sortBy('b', '-a'), map({ a: 'l2.a' })]);
    const ran = await runJob(job, {
      files: { 'in.csv': LARGE },
      args: ['--report=report.json', '--memory=1MB', `--partitions=${partitions}`],
      env: { TMPDIR: '.' },
    });
    const sorted = LARGE.slice(1)
      .map((row) => row.split(',').map(Number))
      .sort(([a, b], [c, d]) => b - d || c - a);
    expect(ran.files['out.csv']).toBe(`a\n${sorted.map(([a]) => a).join('\n')}\n`);
    expect(JSON.parse(ran.files['report.json']).spilledBytes).toBeGreaterThan(1_000_000);
    expect(Object.keys(ran.files).sort()).toEqual(['in.csv', 'out.csv', 'report.json']);
  });

  test('a spill that cannot be written fails the job clearly', async () => {
    const ran = await runJob(chain([sortBy('a')]), {
      files: { 'in.csv': LARGE },
      args: ['--memory=1MB'],
      env: { TMPDIR: 'gone', TEMP: 'gone' },
    });
    expect([ran.exit, ran.stderr, ran.files['out.csv']]).toEqual([
      1,
      expect.stringContaining('cannot spill rows to gone: it does not exist'),
      undefined,
    ]);
  });

  /** One reader feeds both sides, and the second side cannot give a row until the reader has ended. */
  const rejoining = (node, ports) => ({
    millrace: 1,
    nodes: { source: read('in.csv', { sortedBy: by('v') }), blocks: sortBy('v'), pair: node, save: write() },
    links: {
      l: { from: 'source', to: `pair.${ports[0]}` },
      held: { from: 'source', to: 'blocks' },
      r: { from: 'blocks', to: `pair.${ports[1]}` },
      result: { from: 'pair', to: 'save' },
    },
  });

  test.for([
    ['join', rejoining(join(['v']), ['left', 'right']), COUNT],
    [
      'lookup',
      rejoining(map({ v: 'r.v' }, [{ link: 'r', join: 'inner', keys: [{ column: 'v', value: 'l.v' }] }]), [
        'main',
        'lookup',
      ]),
      COUNT,
    ],
    ['union', rejoining({ component: 'union' }, ['in', 'in']), 2 * COUNT],
  ])('branches that rejoin in a %s spill and do not deadlock', async ([, job, written]) => {
    const one = await run(job, { 'in.csv': LARGE }, '--partitions=1', '--memory=1MB');
    const many = await run(job, { 'in.csv': LARGE }, '--partitions=4', '--threads=3', '--memory=1MB');
    expect([one.out.length, many.report.spilledBytes > 0]).toEqual([written, true]);
    expect(many.files['out.csv']).toBe(one.files['out.csv']);
  });

  test('a job that streams does not spill, because a slow stage holds back those before it', async () => {
    const slow = pass({ condition: 'JSON.stringify([row, row, row]).length > 0' });
    const { report } = await run(
      chain([slow]),
      { 'in.csv': rows(400_000, () => [0, 0]) },
      '--partitions=2',
      '--memory=24MB',
    );
    expect([report.rows.written, report.spilledBytes]).toEqual([400_000, 0]);
  });

  test('256 partitions write the bytes of one', async () => {
    const job = chain([dedupe(['a']), sum(['b']), sortBy('-v')]);
    const files = { 'in.csv': rows(5000, (v) => [v % 1000, v % 7]) };
    const [one, many] = [await run(job, files, '--partitions=1'), await run(job, files, '--partitions=256')];
    expect([many.report.partitions, many.out.length, many.out]).toEqual([256, 7, one.out]);
  });

  test.for([0, 1, 2])('an error in partition %i stops all, and nothing is published', async (partition) => {
    const job = chain([deal('round-robin'), map({ v: `l1.v === ${90_000 + partition} ? 1 / l1.b / 0 : 1` })]);
    const ran = await run(
      job,
      { 'in.csv': rows(COUNT, () => [0, 1]), 'out.csv': ['yesterday'] },
      '--partitions=3',
      '--threads=3',
    );
    expect([ran.exit, ran.files['out.csv'], ran.report.rows.written]).toEqual([1, 'yesterday\n', 0]);
    expect(ran.report.failure).toEqual({ node: 'n1', message: expect.stringContaining(`v = ${90_000 + partition}`) });
    expect(Object.keys(ran.files).sort()).toEqual(['in.csv', 'out.csv', 'report.json']);
  });
});

describe('the partition count', () => {
  const countOf = async (job, input, ...args) => (await run(job, { 'in.csv': input }, ...args)).report.partitions;

  test("is the job's, unless the call gives one", async () => {
    const job = chain([pass()], { partitions: 5 });
    expect([await countOf(job, SEVEN), await countOf(job, SEVEN, '--partitions=3')]).toEqual([5, 3]);
  });

  test('on auto is one for small input, and one per core if a link names a method or the input is large', async () => {
    expect(await countOf(chain([pass()]), SEVEN)).toBe(1);
    expect(await countOf(chain([deal('round-robin'), pass()]), SEVEN)).toBe(availableParallelism());
    const wide = ['a,b,v,unused', ...Array.from({ length: 40 }, () => `1,1,1,${'x'.repeat(1 << 20)}`)];
    expect(await countOf(chain([pass()]), wide, '--threads=3')).toBe(3);
  });
});

describe("a run's counts", () => {
  test('are given per partition, and show skew', async () => {
    const { report } = await run(
      chain([deal('modulus', 'a'), pass()]),
      { 'in.csv': rows(100, (v) => [v < 90 ? 1 : 2, 0]) },
      '--partitions=2',
    );
    expect(report.links).toEqual({ l1: [10, 90], l2: [100, 0] });
    expect(report.notes).toEqual([
      { code: 'skew', link: 'l1', message: expect.stringContaining('90% of its rows in partition 1') },
    ]);
  });

  test('show a large entire', async () => {
    const files = { 'l.csv': SEVEN, 'r.csv': rows(100_000, (v) => [v, 0]) };
    const { report } = await run(
      meeting(join(['a']), [deal('round-robin')], [deal('entire')]),
      files,
      '--partitions=2',
    );
    expect(report.notes).toEqual([
      { code: 'large-entire', link: 'r', message: expect.stringContaining('100000 rows to each of 2') },
    ]);
  });
});

test('the two zeros of a double give one result, whichever comes first', async () => {
  const values = ['min', 'max'].map((fn) => ({ name: fn, function: fn, column: 'v' }));
  const reader = read('in.csv', { columns: [{ name: 'v', type: 'double' }] });
  const job = chain([{ component: 'aggregate', groupBy: ['v'], values }], {}, reader);
  for (const zeros of [
    ['-0', '0'],
    ['0', '-0'],
  ])
    expect((await run(job, { 'in.csv': ['v', ...zeros] })).out).toEqual(['0,-0,0']);
});
