// For routes that need a job's project. They also answer about a bare text, which then has none.

import type { z } from 'zod';
import type { JobProject } from '../../model/job-project.ts';
import { projectOfJob } from './job-project.ts';
import type { Project } from './project.ts';
import { jobPlace, jobText } from './requests.ts';

/** Its place says whose connections, routines and components it has. */
export const placedText = jobPlace.partial().extend(jobText.shape);

export async function projectAt(
  opened: (folder: string) => Project,
  { folder, file, text }: z.infer<typeof placedText>,
): Promise<JobProject | undefined> {
  return folder === undefined ? undefined : projectOfJob(opened(folder), file, text);
}
