// Notices what other programs do to the open jobs, the project file and the project's code, and when the server has gone.

import { parseResponse } from 'hono/client';
import { create } from 'zustand';
import type { JobFile } from '../../main/studio/job-files.ts';
import { refreshSources } from '../sources/source-store.ts';
import { api, ServerGone } from './api.ts';
import { checkAgain } from './checking.ts';
import { withText } from './open-job.ts';
import { refreshOwnComponents } from './own-components.ts';
import { jobInTab, projectFolder, updateJob, useStudio } from './store.ts';

/** Asking works on network drives and across editors' renames, where watching a file does not. */
const LOOK_EVERY_MS = 1500;

export const useServer = create<{ isGone: boolean }>(() => ({ isGone: false }));

export function watchDisk(): void {
  const look = (): Promise<unknown> =>
    document.hidden ? Promise.resolve() : Promise.all([reloadChangedJobs(), noticeProjectFile()]);
  const again = () => window.setTimeout(() => void look().then(again), LOOK_EVERY_MS);
  again();
  addEventListener('focus', () => void Promise.allSettled([refreshJobList(), look()]));
}

export function readJobFile(file: string, folder = projectFolder()): Promise<JobFile> {
  return parseResponse(api.job.$get({ query: { folder, file } }));
}

export async function refreshJobList(): Promise<void> {
  const project = await parseResponse(api.project.$get());
  if (project.folder === projectFolder()) useStudio.setState({ project });
}

/** Undo brings back what the tab held. */
export function loadFromDisk(file: string, onDisk: JobFile): void {
  updateJob(file, (open) => ({ ...withText(open, onDisk.text), onDisk, onDiskNow: undefined, isRecovered: false }));
}

/** The next save overwrites the other program's change, without asking again. */
export function keepEditsOver(file: string, onDisk: JobFile): void {
  updateJob(file, () => ({ onDisk, onDiskNow: undefined, isRecovered: false }));
}

export async function reloadChangedJobs(): Promise<void> {
  const [folder, { tabs }] = [projectFolder(), useStudio.getState()];
  try {
    const versions = await parseResponse(api.versions.$post({ json: { folder, files: tabs.map(({ file }) => file) } }));
    useServer.setState({ isGone: false });
    for (const [at, { file, onDisk, onDiskNow }] of tabs.entries()) {
      const known = onDiskNow === 'gone' ? null : (onDiskNow ?? onDisk).version;
      if (versions[at] === known) continue;
      const current = versions[at] === null ? 'gone' : await readJobFile(file, folder);
      // A save, or another project, may have come in between.
      if (projectFolder() === folder && jobInTab(file)?.onDisk === onDisk) notice(file, current);
    }
  } catch (error) {
    // Any other refusal is told when the user saves.
    useServer.setState({ isGone: error instanceof ServerGone });
  }
}

/** The version of the whole project, and of its code alone, by the job that is in it. */
const projectVersions = new Map<string, { version: string | null; code: string | null }>();

async function noticeProjectFile(): Promise<void> {
  const json = { folder: projectFolder(), file: useStudio.getState().activeFile };
  const answer = await parseResponse(api['project-version'].$post({ json })).catch(() => undefined);
  const key = JSON.stringify(json);
  const before = projectVersions.get(key);
  if (answer === undefined || answer.version === before?.version) return;
  projectVersions.set(key, answer);
  // At the first look, the file may have changed since the job was checked.
  if (before === undefined && answer.version === null) return;
  if (before?.code && before.code !== answer.code)
    updateJob(json.file, ({ codeChanges = 0 }) => ({ codeChanges: codeChanges + 1 }));
  checkAgain();
  await Promise.all([refreshSources(), refreshOwnComponents()]);
}

function notice(file: string, current: JobFile | 'gone'): void {
  const open = jobInTab(file);
  if (open === undefined) return;
  if (current === 'gone') updateJob(file, () => ({ onDiskNow: current }));
  else if (current.version === open.onDisk.version) updateJob(file, () => ({ onDiskNow: undefined }));
  else if (current.text === open.text || open.text === open.onDisk.text) loadFromDisk(file, current);
  else updateJob(file, () => ({ onDiskNow: current }));
}
