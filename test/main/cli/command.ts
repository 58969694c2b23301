// The built command line, in a folder of its own for each test.

import { mkdtemp } from 'node:fs/promises';
import path from 'node:path';
import { appRoot } from '../../../main/app-paths.ts';
import { job, read } from '../../support/job-parts.ts';
import { runNode, writeFiles, type Files } from '../../support/run-job.ts';

export const PROGRAM = path.join(appRoot, 'dist', 'cli', 'millrace.js');

export const COPY = job({ load: read('in.csv', 'n int') }, { a: 'load > out.csv' });

export const jobText = (content: object) => JSON.stringify(content, null, 2);

export async function project(parent: string, files: Files) {
  const folder = await mkdtemp(path.join(parent, 'project-'));
  await writeFiles(folder, files);
  return { folder, millrace: (...args: string[]) => runNode([PROGRAM, ...args], folder) };
}
