// Opening, saving and closing the project's jobs.

import { parseResponse } from 'hono/client';
import { emptyJob } from '../../model/edits/sections.ts';
import { jobPathFault } from '../../model/job-name.ts';
import { formatJob } from '../../model/job-text.ts';
import { JOB_SUFFIX } from '../../model/job.ts';
import { unpark, useLessons } from '../lessons/lesson-store.ts';
import { api } from './api.ts';
import { renamesFollowed } from './consequences.ts';
import { ask } from './dialog.ts';
import { loadFromDisk, readJobFile, refreshJobList } from './disk.ts';
import { isUnsaved, nameOf, openedFrom, type OpenJob } from './open-job.ts';
import { stopRun } from './running.ts';
import { jobInTab, projectFolder, updateJob, useStudio } from './store.ts';

export async function openJob(file: string): Promise<void> {
  const onDisk = jobInTab(file)?.onDisk ?? (await readJobFile(file));
  useStudio.setState(({ tabs }) => ({
    tabs: jobInTab(file) ? tabs : [...tabs, openedFrom(file, onDisk)],
    activeFile: file,
  }));
}

export async function newJob(): Promise<void> {
  if (!(await returnToProject())) return;
  await ask({
    title: 'New job',
    message: 'A name such as `sales/daily` puts the job into a folder.',
    fields: [{ label: 'Name' }],
    choices: ['Create'],
    async accept([typed = '']) {
      const name = typed.trim().replace(/\.job(\.json)?$/, '');
      const fault = jobPathFault(name);
      if (fault !== undefined) throw new Error(fault);
      const file = name + JOB_SUFFIX;
      const { saved } = await write(file, formatJob(emptyJob()), null);
      if (!saved) throw new Error(`The project already has a job \`${name}\`.`);
      await refreshJobList();
      await openJob(file);
    },
  });
}

let lastSave: Promise<unknown> = Promise.resolve();

/** Saves wait for each other, or the second would take the first for another program's change. */
export function saveJob(file: string | undefined): Promise<boolean> {
  const saved = lastSave.then(renamesFollowed).then(() => save(file));
  lastSave = saved.catch(() => undefined);
  return saved;
}

export function saveActiveJob(): Promise<boolean> {
  return saveJob(useStudio.getState().activeFile);
}

/** Tells whether the tab and the file now agree. */
async function save(file: string | undefined, version?: string): Promise<boolean> {
  const open = jobInTab(file);
  if (open === undefined) return false;
  const { saved, current } = await write(open.file, open.text, version ?? open.onDisk.version);
  if (saved) {
    updateJob(file, () => ({ onDisk: current, onDiskNow: undefined, isRecovered: false, gesture: undefined }));
    return true;
  }
  const choice = await ask({
    title: `${nameOf(open.file)} has changed on disk`,
    message: 'Another program has changed the file since you opened it. If you load it, Undo brings your edits back.',
    choices: ['Load the file', 'Overwrite it'],
  });
  if (choice === 'Overwrite it') return save(file, current.version);
  if (choice !== undefined) loadFromDisk(open.file, current);
  return false;
}

export async function closeJob(file: string): Promise<void> {
  if (!(await mayClose(useStudio.getState().tabs.filter((open) => open.file === file)))) return;
  useStudio.setState(({ tabs, activeFile }) => {
    const at = tabs.findIndex((open) => open.file === file);
    const neighbour = tabs[at + 1] ?? tabs[at - 1];
    return {
      tabs: tabs.filter((open) => open.file !== file),
      activeFile: activeFile === file ? neighbour?.file : activeFile,
    };
  });
}

/** Asks about unsaved edits and runs, and ends the runs. */
export async function mayClose(tabs: readonly OpenJob[]): Promise<boolean> {
  for (const { file } of tabs.filter(isUnsaved)) {
    const choice = await ask({ title: `Save your edits to ${nameOf(file)}?`, choices: ['Save', 'Discard'] });
    if (choice === undefined || (choice === 'Save' && !(await saveJob(file)))) return false;
  }
  return mayStopRuns(tabs);
}

/** Readies the tabs to be put aside. A lesson's edits are saved to its copy, and a project's stay in their tabs. */
export async function settleTabs(): Promise<boolean> {
  const { tabs } = useStudio.getState();
  if (!(await mayStopRuns(tabs))) return false;
  const isLesson = useLessons.getState().visit !== undefined;
  return isLesson && tabs.some(isUnsaved) ? saveActiveJob() : true;
}

/** Leaves the lesson, if one is open. */
export async function returnToProject(): Promise<boolean> {
  if (useLessons.getState().visit === undefined) return true;
  if (!(await settleTabs())) return false;
  unpark();
  return true;
}

async function mayStopRuns(tabs: readonly OpenJob[]): Promise<boolean> {
  for (const { file } of tabs) {
    if (jobInTab(file)?.run?.status !== 'running') continue;
    if (!(await ask({ title: `${nameOf(file)} is still running`, choices: ['Stop it'] }))) return false;
    await stopRun(file);
    await runEnded(file);
  }
  return true;
}

/** A tab that is put aside hears no more of its run, and would come back as still running. */
function runEnded(file: string): Promise<void> {
  return new Promise((resolve) => {
    const look = () => {
      if (jobInTab(file)?.run?.status === 'running') return;
      unsubscribe();
      resolve();
    };
    const unsubscribe = useStudio.subscribe(look);
    look();
  });
}

function write(file: string, text: string, version: string | null) {
  return parseResponse(api.job.$put({ json: { folder: projectFolder(), file, text, version } }));
}
