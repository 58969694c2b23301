// For each warning: the rows that go wrong, and that every offered fix removes the warning and rights them.

import { describe, expect, test } from 'vitest';
import { applyFix } from '../../model/fix.ts';
import { checkOf, runJob } from '../support/run-job.ts';
import { loadJob, runLoaded } from './run-in-process.ts';
import { by, chain, collect, deal, dedupe, join, map, meeting, pass, sortBy, sum } from './small-jobs.ts';

const files = {
  'in.csv': ['a,b,v', '2,0,1', '1,0,2', '1,0,4', '2,0,8'],
  'l.csv': ['a,b,v', '1,0,10', '2,0,20'],
  'r.csv': ['a,b,v', '1,0,1', '2,0,2'],
};
const RR = deal('round-robin');
const ENTIRE = deal('entire');
const PAIRS = ['1,0,10,0,1', '2,0,20,0,2'];
const SUMS = ['1,6', '2,9'];
const BY_V = ['2,0,8', '1,0,4', '1,0,2', '2,0,1'];

/** The rows are those that two partitions give. `wrong` is the words of a failure where the job stops. */
const WARNINGS = [
  {
    code: 'partition-mismatch',
    of: 'a join',
    job: meeting(join(['a']), [RR], [deal('modulus', 'a')]),
    wrong: [],
    right: PAIRS,
  },
  {
    code: 'partition-mismatch',
    of: 'a lookup',
    job: meeting(
      map({ a: 'l.a', v: 'r.v' }, [{ link: 'r', keys: [{ column: 'a', value: 'l.a' }] }]),
      [deal('modulus', 'a')],
      [RR],
    ),
    wrong: ['1,', '2,'],
    right: ['1,1', '2,2'],
  },
  {
    code: 'partition-mismatch',
    of: 'a change capture',
    job: meeting({ component: 'change-capture', keys: ['a'] }, [RR], [deal('modulus', 'a')]),
    wrong: ['1,0,10,2', '1,0,1,1', '2,0,2,1', '2,0,20,2'],
    right: ['1,0,1,3', '2,0,2,3'],
  },
  {
    code: 'split-groups',
    of: 'an aggregate',
    job: chain([RR, sum(['a'])]),
    wrong: ['1,4', '1,2', '2,1', '2,8'],
    right: SUMS,
  },
  {
    code: 'split-groups',
    of: 'a dedupe, with nothing inserted',
    job: chain([dedupe(['a'])], { insertPartitioning: false }),
    wrong: ['2,0,1', '1,0,2', '1,0,4', '2,0,8'],
    right: ['2,0,1', '1,0,2'],
  },
  {
    code: 'entire-duplicates',
    of: 'an aggregate',
    job: chain([ENTIRE, sum(['a'])]),
    wrong: ['1,6', '1,6', '2,9', '2,9'],
    right: SUMS,
  },
  {
    code: 'entire-duplicates',
    of: 'a join',
    job: meeting(join(['a']), [ENTIRE], [ENTIRE]),
    wrong: PAIRS.flatMap((row) => [row, row]),
    right: PAIRS,
  },
  {
    code: 'entire-duplicates',
    of: 'a repartition',
    job: chain([ENTIRE, pass(), deal('hash', 'a'), sum(['a'])]),
    wrong: ['1,12', '2,18'],
    right: SUMS,
  },
  {
    code: 'entire-duplicates',
    of: 'a union',
    job: meeting({ component: 'union' }, [], [ENTIRE]),
    wrong: ['1,0,10', '2,0,20', '1,0,1', '1,0,1', '2,0,2', '2,0,2'],
    right: ['1,0,10', '2,0,20', '1,0,1', '2,0,2'],
  },
  {
    code: 'unsorted-input',
    of: 'a trusting aggregate',
    job: chain([sum(['a'], { method: 'sorted', sequential: true })], { sorts: 'trust' }),
    wrong: ['2,1', '1,6', '2,8'],
    right: SUMS,
  },
  {
    code: 'unsorted-input',
    of: 'a join',
    job: meeting({ ...join(['a']), sequential: true }, [{ sort: by('-a') }], []),
    wrong: 'pair: the link l is not sorted on a: a row with a = 1 follows one with a = 2.',
    right: PAIRS,
  },
  {
    code: 'unsorted-input',
    of: 'a sort-merge collector',
    job: chain([pass(), collect('sort-merge', '-v')]),
    wrong: 'n2: the link l2 is not sorted on v desc: a row with v = 8 follows one with v = 2.',
    right: BY_V,
  },
  {
    code: 'order-lost',
    of: 'a writer',
    job: chain([RR, sortBy('-v'), collect('ordered')]),
    wrong: ['1,0,4', '2,0,1', '2,0,8', '1,0,2'],
    right: BY_V,
  },
  {
    code: 'order-lost',
    of: 'a dedupe',
    job: chain([deal('modulus', 'v'), pass(), deal('hash', 'a'), dedupe(['b', 'a']), sortBy('v'), map({ v: 'l4.v' })]),
    files: { 'in.csv': ['a,b,v', '1,0,1', '1,0,2'] },
    wrong: ['2'],
    right: ['1'],
  },
];

const rowsOf = (text: string) => text.split('\n').slice(1, -1);
const warningsOf = (job) => checkOf(job).outline.diagnostics.filter(({ severity }) => severity !== 'hint');

describe.for(WARNINGS)('$code at $of', ({ code, job, wrong, right, files: own = files }) => {
  test('goes wrong on two partitions', async () => {
    expect(warningsOf(job).map((warning) => warning.code)).toEqual([code]);
    const ran = await runJob(job, { files: own, args: ['--partitions=2'] });
    if (typeof wrong === 'string')
      expect([ran.exit, ran.stderr, ran.files['out.csv']]).toEqual([1, expect.stringContaining(wrong), undefined]);
    else expect([ran.exit, rowsOf(ran.files['out.csv'])]).toEqual([0, wrong]);
  });

  test('is righted by each of its fixes', async () => {
    const [{ fixes }] = warningsOf(job);
    expect(fixes.length).toBeGreaterThan(0);
    for (const fix of fixes) {
      const fixed = applyFix(job, fix);
      expect(warningsOf(fixed), fix.title).toEqual([]);
      for (const partitions of [2, 3]) {
        const { written } = await runLoaded(await loadJob(fixed), own, partitions);
        expect(rowsOf(written['out.csv']), fix.title).toEqual(right);
      }
    }
  });
});
