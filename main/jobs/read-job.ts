import path from 'node:path';
import { jobNameOf } from '../../model/job-name.ts';
import type { JobProject } from '../../model/job-project.ts';
import { UsageError } from '../../runtime/run/job-error.ts';
import { projectWithCalls } from './called-jobs.ts';
import { readText } from './read-text.ts';

/** A job's text, and what lies around it. */
export interface JobSource {
  readonly name: string;
  readonly text: string;
  readonly project?: JobProject;
  /** The job's folder, where its relative paths start. */
  readonly base: string;
}

/** Throws a UsageError if the file cannot be read. */
export async function readJobFile(file: string): Promise<JobSource> {
  const read = await readText(file);
  if ('unreadable' in read) throw new UsageError(`cannot read the job ${file}: ${read.unreadable}.`);
  const [{ text }, base] = [read, path.dirname(path.resolve(file))];
  return { name: jobNameOf(path.basename(file)), text, base, project: await projectWithCalls(base, text) };
}
