// The three usual kinds of job case, for those written in TypeScript.

import { describe, it } from 'vitest';
import { expectCase, type JobCase } from './job-case.ts';
import type { Files, RunSetting } from './run-job.ts';

/** By the behaviour that each shows. */
export type Cases = Record<string, JobCase>;

type Outputs = JobCase['expect']['files'];
type Extras = RunSetting & Pick<JobCase['expect'], 'stdout' | 'stderr'>;

export function gives(job: object, files: Files, outputs: Outputs, extras: Extras = {}): JobCase {
  const { stdout, stderr, ...setting } = extras;
  const expect = { diagnostics: [], exit: 0, files: outputs, stdout, stderr };
  return { job, files, ...setting, partitions: [1, 3], expect };
}

export function fails(job: object, files: Files, stderr: string[], outputs: Outputs = { 'out.csv': null }): JobCase {
  return { job, files, partitions: [1, 3], expect: { diagnostics: [], exit: 1, stderr, files: outputs } };
}

export function refused(job: object, code: string, ...stderr: string[]): JobCase {
  return { job, partitions: [1], expect: { diagnostics: [code], exit: 2, stderr } };
}

export function describeCases(groups: Record<string, Cases>): void {
  for (const [subject, cases] of Object.entries(groups)) {
    describe(subject, () => {
      for (const [behaviour, jobCase] of Object.entries(cases)) it.concurrent(behaviour, () => expectCase(jobCase));
    });
  }
}
