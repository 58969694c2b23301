import { expect } from 'vitest';
import { loadJob, runLoaded } from '../../partitioning/run-in-process.ts';
import { columns, job } from '../../support/job-parts.ts';
import { checkOf } from '../../support/run-job.ts';

/** Rows go through the steps in turn, from and to JSON Lines. With `rejects`, the first step's port is linked. */
export function stepJob(specs: string[], steps: object | object[], rejects = false) {
  const named = [steps].flat().map((step, at) => [at === 0 ? 'step' : `step${at}`, step] as const);
  const chain = ['load', ...named.map(([name]) => name), 'save'];
  return job(
    {
      load: { component: 'read-json', path: 'in.jsonl', columns: columns(...specs) },
      ...Object.fromEntries(named),
      save: { component: 'write-json', path: 'out.jsonl' },
      ...(rejects && { saveBad: { component: 'write-json', path: 'bad.jsonl' } }),
    },
    {
      ...Object.fromEntries(chain.slice(1).map((to, at) => [`to_${to}`, `${chain[at]} > ${to}`])),
      ...(rejects && { bad: 'step.reject > saveBad' }),
    },
  );
}

const parsed = (text = '') => text.split('\n').flatMap((line) => (line === '' ? [] : [JSON.parse(line)]));

/** Each row is a list of values. It also expects the same bytes from three partitions that spill, and from a pool. */
export async function runStep(specs: string[], steps: object | object[], rows: unknown[][], rejects = true) {
  const loaded = await loadJob(stepJob(specs, steps, rejects));
  const names = columns(...specs).map(({ name }) => name);
  const lines = rows.map((row) => JSON.stringify(Object.fromEntries(names.map((name, at) => [name, row[at]]))));
  const files = { 'in.jsonl': lines };
  const { written, failure } = await runLoaded(loaded, files, 1);
  expect((await runLoaded(loaded, files, 3, 1)).written).toEqual(written);
  expect((await runLoaded(loaded, files, 2, 40_000, true)).written).toEqual(written);
  const made = columnsOf(specs, steps);
  return {
    rows: parsed(written?.['out.jsonl']).map((row) => made.map(({ name }) => row[name])),
    errors: parsed(written?.['bad.jsonl']).map(({ error }) => error),
    failure,
  };
}

export function faultsOf(specs: string[], step: object): string {
  return checkOf(stepJob(specs, step))
    .outline.diagnostics.map(({ message }) => message)
    .join('\n');
}

export function columnsOf(specs: string[], steps: object | object[]) {
  return checkOf(stepJob(specs, steps)).outline.links.to_save.columns;
}
