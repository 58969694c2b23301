import { parseResponse } from 'hono/client';
import type { ProjectView } from '../../main/studio/api.ts';
import { loadLessons, watchLessons } from '../lessons/opening.ts';
import { api } from './api.ts';
import { ask } from './dialog.ts';
import { watchDisk } from './disk.ts';
import { keepDraftsWhileEditing } from './drafts.ts';
import { mayClose, returnToProject } from './job-files.ts';
import { watchComponents } from './own-components.ts';
import { rememberTabs, tabsOf } from './reopening.ts';
import { projectFolder, useStudio } from './store.ts';

export async function loadStudio(): Promise<void> {
  const [components, project] = await Promise.all([
    parseResponse(api.components.$get()),
    parseResponse(api.project.$get()),
  ]);
  watchComponents(components);
  watchLessons();
  keepDraftsWhileEditing();
  rememberTabs();
  watchDisk();
  await show(project);
}

export async function chooseProject(): Promise<void> {
  if (window.millraceDesktop) {
    const folder = await window.millraceDesktop.pickFolder();
    if (folder !== null) await openPath(folder);
  } else if (await mayLeaveProject()) {
    await askForProject();
  }
}

/** A browser has no dialog that gives a folder's path, or makes a folder. */
async function askForProject(): Promise<void> {
  let newFolder: string | undefined;
  await ask({
    title: 'Open a project',
    message:
      'A project is a folder of jobs. To start a new one, type a folder that is empty or does not exist yet, such as `~/orders`.',
    fields: [{ label: 'Folder or job file', initial: projectFolder() }],
    choices: ['Open'],
    async accept([typed = '']) {
      const path = typed.trim();
      if (path === '') throw new Error('Type the path of a folder or a job file.');
      newFolder = (await parseResponse(api.project.look.$post({ json: { path } }))).newFolder ?? undefined;
      if (newFolder === undefined) await switchTo({ path });
    },
  });
  if (newFolder === undefined) return;
  const message = `There is no folder \`${newFolder}\` yet.`;
  if (await ask({ title: 'Start a new project?', message, choices: ['Create'] }))
    await switchTo({ path: newFolder, creates: true });
}

export async function openPath(path: string): Promise<void> {
  if (await mayLeaveProject()) await switchTo({ path });
}

async function mayLeaveProject(): Promise<boolean> {
  return (await returnToProject()) && mayClose(useStudio.getState().tabs);
}

async function switchTo(json: { path: string; creates?: boolean }): Promise<void> {
  const project = await parseResponse(api.project.$post({ json }));
  // The user has saved or discarded their edits, so the drafts go too.
  useStudio.setState({ tabs: [], activeFile: undefined });
  await show(project);
}

async function show(project: ProjectView): Promise<void> {
  // The lessons are asked for first, since the first check keeps the server busy for a while.
  await Promise.all([loadLessons(), showTabs(project)]);
}

async function showTabs(project: ProjectView): Promise<void> {
  useStudio.setState({ project, activeFile: undefined, ...(await tabsOf(project)) });
  document.title = `${project.name} – Millrace`;
  window.millraceDesktop?.projectOpened(project.folder);
}
