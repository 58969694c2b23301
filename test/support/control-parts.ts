// Short ways to write jobs that steer their subjobs.

import type { JobCase } from './job-case.ts';
import type { Files } from './run-job.ts';

/** Each is `from on to`, or `from if to: condition`. */
export function triggers(...specs: string[]) {
  return specs.map((spec) => {
    const [, from, on, to, condition] = /^(\S+) (\S+) ([^\s:]+)(?:: (.*))?$/.exec(spec) ?? [];
    return { from, on, to, condition };
  });
}

export const assignments = (values: Record<string, string>) =>
  Object.entries(values).map(([variable, value]) => ({ variable, value }));

export const set = (values: Record<string, string>) => ({ component: 'set-variables', values: assignments(values) });
export const loop = (values: Record<string, string>, rest = {}) => ({
  component: 'for-each',
  values: assignments(values),
  ...rest,
});
export const warn = (message: string, rest = {}) => ({ component: 'warn', message, ...rest });
export const die = (message: string, rest = {}) => ({ component: 'die', message, ...rest });
export const range = (from: string, to: string, rest = {}) => ({ component: 'range', column: 'n', from, to, ...rest });
export const touch = (path: string) => ({ component: 'file-operation', operation: 'touch', path });

/** A case on one partition, where that is enough. */
export function ends(
  job: object,
  files: Files,
  expected: Omit<JobCase['expect'], 'diagnostics'>,
  args: string[] = [],
): JobCase {
  return { job, files, args, partitions: [1], expect: { diagnostics: [], ...expected } };
}
