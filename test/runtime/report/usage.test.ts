import { expect, it } from 'vitest';
import { usageDuring } from '../../../runtime/report/charts.ts';
import { duration } from '../../../runtime/report/units.ts';
import { addSample, startSampling, type Series } from '../../../runtime/report/usage-sampler.ts';
import { Journal } from '../../../runtime/run/accounts/journal.ts';

const newJournal = () => new Journal(() => ({ read: 0, written: 0, rejected: 0 }));

it('samples are taken while the main thread is blocked', async () => {
  const end = await startSampling();
  const { since } = newJournal();
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 500);
  const blockedMs = newJournal().since - since;
  expect((await end(since)).some(({ atMs }) => atMs > 0 && atMs < blockedMs)).toBe(true);
});

it('hours of samples stay few, and keep both ends and the peak', () => {
  const series: Series = { stepMs: 30, samples: [] };
  const lastMs = 3 * 3_600_000;
  for (let atMs = 0; atMs <= lastMs; atMs += 20)
    addSample(series, { atMs, cpuMs: 2 * atMs, memoryBytes: atMs === 1020 ? 9 : 1 });
  const { samples } = series;
  expect(samples.length).toBeLessThanOrEqual(4096);
  expect([samples[0].atMs, samples.at(-1)?.atMs]).toEqual([0, lastMs]);
  const usage = usageDuring({ ...newJournal().root, startMs: 0, endMs: lastMs }, samples);
  expect(new Set(usage.map(({ cores }) => cores))).toEqual(new Set([2]));
  expect(usage.map(({ memoryBytes }) => memoryBytes).slice(0, 2)).toEqual([9, 1]);
});

it("a call's memory leaves out that of the calls around it", () => {
  const samples = [9, 9, 2, 3, 9].map((memoryBytes, at) => ({ atMs: at * 40, cpuMs: 0, memoryBytes }));
  const usage = usageDuring({ ...newJournal().root, job: 'child', startMs: 30, endMs: 130 }, samples);
  expect(usage.map(({ memoryBytes }) => memoryBytes)).toEqual([2, 2, 3, 3]);
});

it('nested loops leave a journal of bounded size that has every run', async () => {
  const journal = newJournal();
  const { signal } = new AbortController();
  const nest = (depth: number) =>
    journal.subjob(
      depth === 0 ? 'leaf' : 'loop',
      async () => {
        for (let pass = 1; depth > 0 && pass <= 25; pass++)
          await journal.pass(
            pass,
            () => '',
            signal,
            () => nest(depth - 1),
          );
        return undefined;
      },
      () => false,
    );
  await nest(3);
  const flat = (entry) => [entry, ...[...entry.children.values()].flatMap(flat)];
  const entries = flat(journal.root);
  expect(entries.length).toBeLessThan(2050);
  expect(entries.reduce((sum, { name, runs }) => sum + (name === 'leaf' ? runs : 0), 0)).toBe(25 ** 3);
});

it('durations have the unit that suits them', () => {
  expect([0.44, 999.7, 59_990, 61_000, 3_599_900, 5_400_000].map(duration)).toEqual([
    '0.4 ms',
    '1 s',
    '1 min',
    '1 min 1 s',
    '1 h',
    '1 h 30 min',
  ]);
});
