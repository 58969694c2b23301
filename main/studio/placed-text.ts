// For routes that need a job's project. They also answer about a bare text, which then has none.

import type { z } from 'zod';
import type { JobProject } from '../../model/job-project.ts';
import { projectOfJob } from './job-project.ts';
import type { OpenFolders } from './open-folders.ts';
import { jobPlace, jobText } from './requests.ts';

/** Its place says whose connections, routines and components it has. */
export const placedText = jobPlace.partial().extend(jobText.shape);

export async function projectAt(
  folders: OpenFolders,
  { folder, file, text }: z.infer<typeof placedText>,
): Promise<JobProject | undefined> {
  return folder === undefined ? undefined : projectOfJob(folders.at(folder), file, text);
}
