// The project file that a job of the studio takes its connections from.

import path from 'node:path';
import { selfContained } from '../../codegen/resolve/connections.ts';
import type { JobProject } from '../../model/job-project.ts';
import { NOT_TRUSTED } from '../../model/own-component.ts';
import { findProject } from '../jobs/find-project.ts';
import { locateJob } from './job-files.ts';
import { mayRun, type Project } from './project.ts';

/**
 * Without a file, that of a job in the folder itself. Checking a job runs its project's components, so their texts are
 * withheld unless the job may run.
 */
export async function projectOfJob(opened: Project, file: string | undefined): Promise<JobProject | undefined> {
  const project = await projectOnDisk(opened.folder, file);
  if (project?.components === undefined || mayRun(opened, file ?? '')) return project;
  return {
    ...project,
    components: project.components.map((source) => ({ file: source.file, unreadable: NOT_TRUSTED })),
  };
}

async function projectOnDisk(folder: string, file: string | undefined): Promise<JobProject | undefined> {
  return findProject(file === undefined ? folder : path.dirname(await locateJob(folder, file)));
}

export async function selfContainedText(job: { folder: string; file: string; text: string }): Promise<string> {
  return selfContained(job.text, await projectOnDisk(job.folder, job.file));
}
