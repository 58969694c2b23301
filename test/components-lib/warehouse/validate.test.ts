import { mkdtemp } from 'node:fs/promises';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { memoryBudget } from '../../../runtime/flow/memory-budget.ts';
import { SubjobRun } from '../../../runtime/run/threads/subjob-run.ts';
import { loadJob, runLoaded } from '../../partitioning/run-in-process.ts';
import { writeFiles } from '../../support/run-job.ts';
import { scratchFolder } from '../../support/scratch-folder.ts';
import { problemsOf, run, runner, validated } from './warehouse-jobs.ts';

const scratch = scratchFolder();
const POSITIVE = { checks: [{ column: 'n', min: 1 }] };
const numbers = (good: number, bad: number) => ({ 'in.csv': ['n', ...Array(bad).fill('0'), ...Array(good).fill('1')] });

describe('a check', () => {
  it.for([
    ['int?', { notNull: true }, ['0'], ['']],
    ['int?', { min: -1, max: '9007199254740993' }, ['', '-1', '9007199254740993'], ['-2', '9007199254740994']],
    ['decimal(4,2)', { min: 0.005, max: 1 }, ['0.01', '1.00'], ['0.00', '1.01']],
    ['double', { min: 0 }, ['0', 'Infinity'], ['NaN', '-0.5']],
    ['timestamp', { max: '2024-01-31' }, ['2024-01-31 00:00:00'], ['2024-01-31 00:00:00.5']],
    ['string?', { minLength: 2, maxLength: 2 }, ['', 'ab', '😀😀'], ['😀', 'abc']],
    ['string', { pattern: 'a|b+' }, ['a', 'bb'], ['ab', 'xa']],
    ['decimal(4,2)', { oneOf: [1.5, '2'] }, ['1.50', '2.00'], ['1.51']],
    ['boolean', { oneOf: ['true'] }, ['true'], ['false']],
    ['string', { readsAs: 'date' }, ['2024-02-29'], ['2023-02-29', 'x']],
  ])('of %s by %j', async ([type, check, good, bad]) => {
    const rows = (values) => values.map((value) => `0,${value}`);
    const job = validated({ checks: [{ column: 'v', ...check }] }, ['k int', `v ${type}`]);
    const ran = await run(job, { 'in.csv': ['k,v', ...rows([...bad, ...good])] });
    expect(ran['out.csv']).toEqual(['k,v', ...rows(good)]);
    expect(ran.totals.rejected).toBe(bad.length);
  });
});

describe('a row that breaks several rules', () => {
  const rules = {
    checks: [
      { column: 'n', min: 1 },
      { column: 'error', name: 'code', maxLength: 1, pattern: '[A-Z]+' },
    ],
    rules: [{ name: 'divides', condition: '6 % row.n === 0' }],
  };
  const specs = ['n int', 'error string'];
  const files = { 'in.csv': ['n,error', '0,ab', '3,A', '4,B'] };

  it('is rejected with all of them, and a row error breaks its rule', async () => {
    const { 'bad.csv': bad, 'out.csv': out } = await run(validated(rules, specs), files);
    expect(out).toEqual(['n,error', '3,A']);
    expect(bad[0]).toBe('n,error,broken_rules,step_error');
    expect(bad[1]).toContain(
      '0,ab,"n.min,code,divides","n is 0, but must be at least 1; error is ""ab"", but must have a length of at most 1 and match [A-Z]+; the rule divides has an error: ',
    );
    expect(bad[2]).toBe('4,B,divides,the rule divides does not hold');
  });

  it('can be rejected once for each', async () => {
    const ran = await run(validated({ ...rules, rowPerRule: true }, specs), files);
    expect(ran['bad.csv'].slice(1).map((line) => line.split(',')[2])).toEqual(['n.min', 'code', 'divides', 'divides']);
    expect(ran.totals.rejected).toBe(2);
  });

  it('fails the job if nothing takes rejects or allows them', async () => {
    const { failure } = await run(validated(POSITIVE, ['n int'], false), numbers(1, 1));
    expect(failure).toBe('step: a row is invalid: n is 0, but must be at least 1. The row has n = 0.');
  });
});

describe('a limit', () => {
  it.for([
    [{ minRows: 1 }, [0, 1], [0, 0], '0 rows came in, but minRows is 1.'],
    [{ maxRows: 4 }, [3, 1], [4, 1], 'more than 4 rows came in'],
    [{ maxRejects: 2 }, [5, 2], [5, 3], 'but maxRejects is 2. Broken: n.min (3). The first was row 1: n is 0'],
    [{ maxRejectPercent: 0.57 }, [9943, 57], [9942, 57], '57 of 9999 rows (0.5701%) broke a rule'],
  ])('%j holds up to its bound, over all partitions', async ([limit, within, beyond, message]) => {
    const loaded = await loadJob(validated({ ...POSITIVE, ...limit }, ['n int']));
    for (const partitions of [1, 4]) {
      expect((await runLoaded(loaded, numbers(...within), partitions)).failure).toBeUndefined();
      expect((await runLoaded(loaded, numbers(...beyond), partitions)).failure).toContain(message);
    }
  });

  it('on rejects lets them be dropped, with a note', async () => {
    const go = await runner(validated({ ...POSITIVE, maxRejectPercent: 50 }, ['n int'], false));
    expect((await go(numbers(1, 1))).notes).toEqual([expect.stringContaining('1 row was dropped. Broken: n.min (1).')]);
    expect((await go(numbers(0, 0)))['out.csv']).toEqual(['n']);
  });

  it('is not held against a sample, but against any other trace', async () => {
    const base = await mkdtemp(path.join(scratch, 'job-'));
    await writeFiles(base, numbers(1, 1));
    const { subjobs } = await loadJob(validated({ ...POSITIVE, minRows: 9, maxRejects: 0 }, ['n int']));
    const traced = (trace) => {
      const settings = { partitions: 1, base, variables: [], budget: memoryBudget(2 ** 30, 1), trace };
      return new SubjobRun(subjobs[0], settings, { note() {} }).run(new AbortController().signal);
    };
    await expect(traced({ keep: 5, sample: { wanted: ['b'], gates: [] } })).resolves.toBeUndefined();
    await expect(traced({ keep: 5 })).rejects.toThrow('maxRejects is 0');
  });
});

it.for([
  [{}, 'has nothing to validate'],
  [{ checks: [{ column: 'n' }] }, 'checks nothing'],
  [{ checks: [{ column: 'n', pattern: 'a' }] }, 'does not suit `n`, which is int'],
  [{ checks: [{ column: 's', pattern: 'a)(b' }] }, 'Invalid regular expression'],
  [{ checks: [{ column: 's', min: 5 }] }, '5 is a number. Put it in quotes'],
  [{ checks: [{ column: 'n', oneOf: ['x'] }] }, '"x" is not a finite number'],
  [{ checks: [{ column: 'n', max: 2 ** 60 }] }, 'keeps its digits only in quotes'],
  [{ checks: [{ column: 'n', name: 'a', min: 1 }], rules: [{ name: 'a', condition: 'true' }] }, 'repeats the name'],
  [{ minRows: 2, maxRows: 1 }, 'no run could succeed'],
])('%j is refused', ([settings, message]) => {
  expect(problemsOf(validated(settings, ['n int', 's string']))).toEqual([expect.stringContaining(message)]);
});
