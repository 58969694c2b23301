import { lstat, readdir } from 'node:fs/promises';
import path from 'node:path';
import { PROJECT_FILE, type JobProject, type ProjectSource } from '../../model/job-project.ts';
import { readProjectText } from './read-text.ts';

/** The nearest folder, at or above this one, that has a project file. */
export async function findProjectFolder(folder: string): Promise<string | undefined> {
  if (await lstat(path.join(folder, PROJECT_FILE)).catch(() => undefined)) return folder;
  return path.dirname(folder) === folder ? undefined : findProjectFolder(path.dirname(folder));
}

/** It never fails, since a project is of no concern to a job that uses nothing of it. */
export async function findProject(jobFolder: string): Promise<JobProject | undefined> {
  const folder = await findProjectFolder(path.resolve(jobFolder));
  if (folder === undefined) return undefined;
  const steps = path.relative(folder, jobFolder).split(path.sep).filter(Boolean);
  const [saved, routines, components] = await Promise.all([
    readProjectText(path.join(folder, PROJECT_FILE)),
    sourcesIn(folder, 'routines'),
    sourcesIn(folder, 'components'),
  ]);
  return { steps, ...saved, ...(routines.length > 0 && { routines }), ...(components.length > 0 && { components }) };
}

async function sourcesIn(projectFolder: string, folder: string): Promise<ProjectSource[]> {
  const names = await readdir(path.join(projectFolder, folder)).catch(() => []);
  const files = names.filter((name) => /^[^.].*(?<!\.d|\.test)\.ts$/.test(name)).map((name) => `${folder}/${name}`);
  return Promise.all(
    files.sort().map(async (file) => ({ file, ...(await readProjectText(path.join(projectFolder, file))) })),
  );
}
