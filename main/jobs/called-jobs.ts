// Finds the jobs that a job calls, without the compiler: their texts are part of the key that it is cached by.

import { realpath } from 'node:fs/promises';
import path from 'node:path';
import type { CalledJob, JobProject } from '../../model/job-project.ts';
import { findProject } from './find-project.ts';
import { readProjectText } from './read-text.ts';

const COMPONENT = 'run-job';
const MOST_CALLED = 200;

/** Gives the project of a job's folder. */
type Finder = (jobFolder: string) => Promise<JobProject | undefined>;

/** The project of a job, with the jobs that it calls, and those that they call. */
export function projectWithCalls(folder: string, text: string, find: Finder = findProject) {
  let left = MOST_CALLED;

  async function gather(jobFolder: string, jobText: string, callers: readonly string[]) {
    const project = await find(jobFolder);
    const called: [string, CalledJob][] = [];
    for (const name of calledPaths(jobText)) called.push([name, await load(path.resolve(jobFolder, name), callers)]);
    if (called.length === 0) return project;
    return { ...(project ?? { steps: [], hasNoFile: true as const }), called: Object.fromEntries(called) };
  }

  async function load(file: string, callers: readonly string[]): Promise<CalledJob> {
    const real = await realpath(file).catch(() => file);
    if (callers.includes(real)) return { unreadable: 'it calls itself, and would never end' };
    if (--left < 0) return { unreadable: `more than ${MOST_CALLED} jobs are called in all` };
    const read = await readProjectText(file);
    return 'text' in read
      ? { ...read, project: await gather(path.dirname(file), read.text, [...callers, real]) }
      : read;
  }

  return gather(folder, text, []);
}

function calledPaths(text: string): Set<string> {
  const membersOf = (value: unknown): Partial<Record<string, unknown>> => ({ ...(typeof value === 'object' && value) });
  try {
    const nodes = Object.values(membersOf(membersOf(JSON.parse(text.replace(/^\uFEFF/, ''))).nodes)).map(membersOf);
    return new Set(
      nodes.flatMap(({ component, job }) => (component === COMPONENT && typeof job === 'string' ? job : [])),
    );
  } catch {
    return new Set();
  }
}
