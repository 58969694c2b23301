// Runs test files in this process, against jobs that run in their own.

import { mkdtemp } from 'node:fs/promises';
import path from 'node:path';
import { runTestFile, type FileRunning } from '../../../main/job-tests/run-file.ts';
import { writeFiles, type Files } from '../../support/run-job.ts';

/** `tests` is the file's text, or its keys beside `job`. Each outcome is its verdict, then its lines. */
export async function tried(
  parent: string,
  job: object,
  tests: object | string,
  files: Files = {},
  running?: FileRunning,
) {
  const folder = await mkdtemp(path.join(parent, 'project-'));
  const text = typeof tests === 'string' ? tests : JSON.stringify({ millraceTest: 1, job: 'a.job.json', ...tests });
  await writeFiles(folder, { ...files, 'a.job.json': JSON.stringify(job), 'a.test.json': text });
  const outcomes: string[] = [];
  for await (const { verdict, lines } of runTestFile(path.join(folder, 'a.test.json'), running))
    outcomes.push([verdict, ...lines].join('\n').replaceAll(folder + path.sep, ''));
  return { folder, outcomes };
}
