// A project is a folder. Its jobs are the job files in it, at any depth.

import { readdir, realpath, stat } from 'node:fs/promises';
import path from 'node:path';
import { HTTPException } from 'hono/http-exception';
import { JOB_SUFFIX } from '../../model/job.ts';
import { UsageError } from '../../runtime/run/job-error.ts';
import { findProject } from '../jobs/find-project.ts';
import { copySamples } from './samples.ts';
import { isRememberedAsTrusted, rememberAsTrusted } from './trust.ts';

export interface Project {
  /** Absolute, with no symbolic link in it. */
  readonly folder: string;
  /** The job that the user named, to be shown first. */
  readonly namedJob?: string;
  readonly trust: 'all' | 'named-job' | 'none';
}

/** The folders that requests may name: the open project, and the copies of the lessons that were opened from it. */
export class OpenFolders {
  #project: Project;
  /** Whether each is a copy of a lesson that ships with Millrace. */
  readonly #lessons = new Map<string, boolean>();

  constructor(project: Project) {
    this.#project = project;
  }

  get project(): Project {
    return this.#project;
  }

  switchTo(project: Project): void {
    this.#project = project;
    for (const [folder, isShipped] of this.#lessons) if (!isShipped) this.#lessons.delete(folder);
  }

  admitLesson(folder: string, isShipped: boolean): void {
    this.#lessons.set(folder, isShipped);
  }

  /** A project's own lesson is as trusted as the project. */
  at(folder: string): Project {
    const isShipped = this.#lessons.get(folder);
    if (isShipped !== undefined) return { folder, trust: isShipped || this.#project.trust === 'all' ? 'all' : 'none' };
    if (folder === this.#project.folder) return this.#project;
    const message = `Another window has opened ${this.#project.folder} in place of this project.`;
    throw new HTTPException(409, { message });
  }

  /** Trusting a project's own lesson trusts the project. */
  async trust(folder: string): Promise<void> {
    this.at(folder);
    if (this.#lessons.get(folder) === true) return;
    this.#project = { ...this.#project, trust: 'all' };
    await rememberAsTrusted(this.#project.folder);
  }

  /** For when others' jobs have come into a folder that was trusted only since it had none. */
  async askForTrustAgain(folder: string): Promise<void> {
    if (await isRememberedAsTrusted(folder)) return;
    if (this.#project.folder === folder && this.#project.trust === 'all')
      this.#project = { ...this.#project, trust: 'none' };
  }
}

/** Keeps a home folder that was opened by mistake from being searched for minutes. */
const MOST_FOLDERS = 2000;

const PROJECT_CODE = /(?:^|\/)(?:components|routines)\/[^/]+\.ts$/;

export async function openProject(target: string, { trustNamedJob = false } = {}): Promise<Project> {
  const real = await realpath(target).catch(() => {
    throw new UsageError(`There is no folder or job file ${path.resolve(target)}.`);
  });
  if ((await stat(real)).isDirectory()) {
    const isTrusted = (await isRememberedAsTrusted(real)) || !(await hasPrograms(real));
    return { folder: real, trust: isTrusted ? 'all' : 'none' };
  }
  if (!real.endsWith(JOB_SUFFIX)) throw new UsageError(`${target} is neither a folder nor a ${JOB_SUFFIX} file.`);
  const folder = path.dirname(real);
  const leastTrust = trustNamedJob ? 'named-job' : 'none';
  return { folder, namedJob: path.basename(real), trust: (await isRememberedAsTrusted(folder)) ? 'all' : leastTrust };
}

/** Where there are none, the user writes everything that will run. A project above the folder counts too. */
async function hasPrograms(folder: string): Promise<boolean> {
  const isProgram = (file: string) => file.endsWith(JOB_SUFFIX) || PROJECT_CODE.test(file);
  const [inside, project] = await Promise.all([listFiles(folder, isProgram), findProject(folder)]);
  return inside.length > 0 || project?.components !== undefined || project?.routines !== undefined;
}

export async function openSamples(): Promise<Project> {
  return { folder: await realpath(await copySamples()), trust: 'all' };
}

export function mayRun(project: Project, file: string): boolean {
  return project.trust === 'all' || (project.trust === 'named-job' && file === project.namedJob);
}

export function untrusted(): HTTPException {
  return new HTTPException(403, { message: 'This project is not trusted.' });
}

export function listJobs(root: string): Promise<string[]> {
  return listFiles(root, (file) => file.endsWith(JOB_SUFFIX));
}

/** Paths from the project's folder, with `/` on every system. Symbolic links are not followed. */
async function listFiles(root: string, isWanted: (file: string) => boolean): Promise<string[]> {
  const files: string[] = [];
  const folders = [''];
  for (const folder of folders) {
    for (const entry of await readdir(path.join(root, folder), { withFileTypes: true }).catch(() => [])) {
      if (entry.name.startsWith('.') || entry.name === 'node_modules') continue;
      const relative = path.posix.join(folder, entry.name);
      if (entry.isFile() && isWanted(relative)) files.push(relative);
      else if (entry.isDirectory() && folders.length < MOST_FOLDERS) folders.push(relative);
    }
  }
  return files.sort();
}
