// RANDOM_JOBS sets how many jobs each promise is tried on, and RANDOM_FROM the first seed.

import { afterAll, describe, expect, test } from 'vitest';
import { applyFix } from '../../model/fix.ts';
import { checkOf, runJob } from '../support/run-job.ts';
import { randomJob, randomSource } from './random-job.ts';
import { loadJob, runLoaded } from './run-in-process.ts';

const JOBS = Number(process.env.RANDOM_JOBS ?? (process.env.TEST_SHORT ? 40 : 150));
const FROM = Number(process.env.RANDOM_FROM ?? 0);
const SEEDS = Array.from({ length: JOBS }, (_unused, at) => FROM + at);
/** So little that every sort and queue spills. */
const TINY_MEMORY = 1;
/** Enough for sorted runs to stay in memory, and so little that a pool cuts a few rows into many parts and slices. */
const SMALL_MEMORY = 40_000;
const ON_REAL_THREADS_EVERY = 25;

const problemsOf = (job) => checkOf(job).outline.diagnostics.filter(({ severity }) => severity !== 'hint');
const asSets = ({ written }) =>
  written && Object.fromEntries(Object.entries(written).map(([name, text]) => [name, text.split('\n').sort()]));

async function onThreads(job, files, partitions) {
  const ran = await runJob(job, { files, args: [`--partitions=${partitions}`, '--threads=3'] });
  return ran.exit === 0
    ? Object.fromEntries(Object.entries(ran.files).filter(([name]) => !(name in files)))
    : undefined;
}

/** A property that held only because every job failed, or had no rows, would show nothing. */
function expectMostToHaveRows() {
  const tried = [];
  afterAll(() => expect(tried.filter(Boolean).length).toBeGreaterThanOrEqual(Math.floor(tried.length * 0.7)));
  return ({ written = {} }) => tried.push(Object.values(written).some((text) => text.split('\n').length > 2));
}

describe('auto writes the same bytes on any number of partitions', () => {
  const count = expectMostToHaveRows();

  test.for(SEEDS)('job %i', async (seed) => {
    const { job, files } = randomJob(seed, false);
    expect(problemsOf(job)).toEqual([]);
    const loaded = await loadJob(job);
    const one = await runLoaded(loaded, files, 1);
    count(one);
    expect((await runLoaded(loaded, files, 2)).written).toEqual(one.written);
    expect((await runLoaded(loaded, files, 3 + (seed % 6), TINY_MEMORY)).written).toEqual(one.written);
    for (const memory of [TINY_MEMORY, SMALL_MEMORY])
      expect((await runLoaded(loaded, files, 2 + (seed % 3), memory, true)).written).toEqual(one.written);
    if (seed % ON_REAL_THREADS_EVERY === 0) expect(await onThreads(job, files, 4)).toEqual(one.written);
  });
});

describe('with no warning, any number of partitions gives the rows of one', () => {
  const count = expectMostToHaveRows();

  test.for(SEEDS)('job %i', async (seed) => {
    const { pick } = randomSource(seed);
    const drawn = randomJob(seed + 2 ** 30, true);
    const { files } = drawn;
    let { job } = drawn;
    const partitions = 3 + (seed % 6);

    // Even a job that is wrong is repeatable, however its rows are carried.
    const asDrawn = await loadJob(job);
    const { written } = await runLoaded(asDrawn, files, partitions);
    expect((await runLoaded(asDrawn, files, partitions, TINY_MEMORY)).written).toEqual(written);
    if (seed % ON_REAL_THREADS_EVERY === 0) expect(await onThreads(job, files, partitions)).toEqual(written);

    // Most random settings are wrong. Taking the checker's own fixes leads to jobs that are only just right.
    for (let problems = problemsOf(job); problems.length > 0;) {
      const { severity, fixes } = pick(problems);
      expect(severity).toBe('warning');
      job = applyFix(job, pick(fixes));
      const left = problemsOf(job);
      expect(left.length).toBeLessThan(problems.length);
      problems = left;
    }

    const loaded = await loadJob(job);
    const one = await runLoaded(loaded, files, 1);
    count(one);
    expect(one.failure ?? '').not.toContain('is not sorted');
    for (const many of [2, partitions]) expect(asSets(await runLoaded(loaded, files, many))).toEqual(asSets(one));
  });
});
