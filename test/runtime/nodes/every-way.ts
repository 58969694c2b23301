import { expect } from 'vitest';
import { loadJob, runLoaded } from '../../partitioning/run-in-process.ts';

/** Partitions, bytes of memory, and whether they work as a pool. */
const WAYS = [
  [1, 2 ** 30, false],
  [3, 20_000, false],
  [3, 20_000, true],
] as const;

/** Rows are objects, of which the first has all columns. */
export function csvOf(rows, names = Object.keys(rows[0])): string {
  return [names, ...rows.map((row) => names.map((name) => row[name]))].map((cells) => `${cells.join()}\n`).join('');
}

/** Runs a job in memory, spilling and pooled. Expects the same files of each, and gives them. */
export async function writtenEveryWay(job, files) {
  const loaded = await loadJob(job);
  const runs = [];
  for (const way of WAYS) runs.push(await runLoaded(loaded, files, ...way));
  for (const { failure, written } of runs) {
    expect(failure).toBeUndefined();
    expect(written).toEqual(runs[0].written);
  }
  return runs[0].written;
}

export async function failureOf(job, files, memoryBytes = undefined) {
  return (await runLoaded(await loadJob(job), files, 1, memoryBytes)).failure;
}
