// The project file that a job of the studio takes its connections from.

import path from 'node:path';
import { selfContained } from '../../codegen/resolve/connections.ts';
import type { JobProject } from '../../model/job-project.ts';
import { NOT_TRUSTED } from '../../model/own-component.ts';
import { projectWithCalls } from '../jobs/called-jobs.ts';
import { findProject } from '../jobs/find-project.ts';
import { locateJob } from './job-files.ts';
import { mayRun, type Project } from './project.ts';

/**
 * Without a file, that of a job in the folder itself. With the job's text, it has the jobs that this calls. Checking a
 * job runs its project's components, so their texts are withheld unless the job may run.
 */
export async function projectOfJob(
  opened: Project,
  file: string | undefined,
  text = '',
): Promise<JobProject | undefined> {
  const find = mayRun(opened, file ?? '') ? findProject : findWithoutComponents;
  return projectWithCalls(await folderOf(opened.folder, file), text, find);
}

async function findWithoutComponents(jobFolder: string): Promise<JobProject | undefined> {
  const project = await findProject(jobFolder);
  const components = project?.components?.map(({ file }) => ({ file, unreadable: NOT_TRUSTED }));
  return project && components ? { ...project, components } : project;
}

async function folderOf(folder: string, file: string | undefined): Promise<string> {
  return file === undefined ? folder : path.dirname(await locateJob(folder, file));
}

export async function selfContainedText(job: { folder: string; file: string; text: string }): Promise<string> {
  return selfContained(job.text, await findProject(await folderOf(job.folder, job.file)));
}
