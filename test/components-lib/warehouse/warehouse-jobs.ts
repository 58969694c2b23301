import { expect } from 'vitest';
import { loadJob, runLoaded } from '../../partitioning/run-in-process.ts';
import { job, output, read } from '../../support/job-parts.ts';
import { checkOf } from '../../support/run-job.ts';

/** Runs a job on one partition, and on three that spill, and gives the lines of each file or the failure. */
export async function runner(given: object) {
  expect(problemsOf(given)).toEqual([]);
  const loaded = await loadJob(given);
  return async (files) => {
    const one = await runLoaded(loaded, files, 1);
    const many = await runLoaded(loaded, files, 3, 1);
    expect(many.written).toEqual(one.written);
    const lines = Object.entries(one.written ?? {}).map(([name, text]) => [name, text.trimEnd().split('\n')]);
    return { ...one, ...Object.fromEntries(lines) };
  };
}

export const run = async (given: object, files) => (await runner(given))(files);

export const problemsOf = (given: object) => checkOf(given).outline.diagnostics.map(({ message }) => message);

export function validated(settings: object, specs: string[], hasRejects = true) {
  return job(
    { load: read('in.csv', ...specs), step: { component: 'validate', ...settings } },
    { a: 'load > step', b: 'step > out.csv', ...(hasRejects && { c: 'step.reject > bad.csv' }) },
  );
}

export function applied(settings: object, specs: string[], hasRejects = true) {
  return job(
    {
      old: read('before.csv', ...specs),
      delta: read('changes.csv', ...specs, 'change_code int?'),
      step: { component: 'apply-changes', keys: ['k'], ...settings },
    },
    {
      a: 'old > step.before',
      b: 'delta > step.changes',
      c: 'step > out.csv',
      ...(hasRejects && { d: 'step.reject > bad.csv' }),
    },
  );
}

export const HISTORY = { component: 'scd', keys: ['id'], surrogateKey: 'sk', validFrom: 'from', validTo: 'to' };

/** in.csv and dim.csv, which may be missing, give all.csv and changes.csv. */
export function versioned(settings: object, incoming: string[], dimension: string[], hasRejects = true) {
  return job(
    {
      load: read('in.csv', ...incoming),
      standing: { ...read('dim.csv', ...dimension), ifMissing: 'no-rows' },
      step: { ...HISTORY, ...settings },
    },
    {
      a: 'load > step',
      b: 'standing > step.dimension',
      c: 'step.changes > changes.csv',
      d: 'step.all > all.csv',
      ...(hasRejects && { e: 'step.reject > bad.csv' }),
    },
  );
}

/** Each row of in.csv gets the rate that rates.csv has for its `k` at its `at`. */
export function asOfJob(asOf: object, momentType: string, startType: string) {
  const keys = [{ column: 'k', value: 'orders.k' }];
  return job(
    {
      load: read('in.csv', 'k int', `at ${momentType}?`),
      loadRates: read('rates.csv', 'k int', `from ${startType}?`, `to ${startType}?`, 'rate string'),
      step: {
        component: 'map',
        lookups: [{ link: 'rates', keys, asOf: { column: 'from', value: 'orders.at', ...asOf } }],
        outputs: [output('out', ['k = orders.k', 'rate = rates.rate'])],
      },
    },
    { orders: 'load > step.main', rates: 'loadRates > step.lookup', rated: 'step > out.csv' },
  );
}
