import { textAt } from '../../model/edits/setting-values.ts';
import { pathFromJob } from '../../model/project-paths.ts';
import type { OpenJob } from './open-job.ts';
import { useStudio } from './store.ts';

/** The job of the project that a `run-job` node calls. */
export function calledFile({ file, job }: OpenJob, node: string): string | undefined {
  if (job?.nodes[node]?.component !== 'run-job') return undefined;
  const called = textAt(job.nodes[node], ['job'])?.replace(/^\.\//, '');
  return useStudio.getState().project?.jobs.find((other) => other !== file && pathFromJob(file, other) === called);
}
