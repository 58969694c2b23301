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
    await ask({
      title: 'Open a project',
      message: 'A project is a folder of jobs. An empty folder starts a new one.',
      fields: [{ label: 'Folder or job file', initial: projectFolder() }],
      choices: ['Open'],
      accept: ([path = '']) => switchTo(path.trim()),
    });
  }
}

export async function openPath(path: string): Promise<void> {
  if (await mayLeaveProject()) await switchTo(path);
}

async function mayLeaveProject(): Promise<boolean> {
  return (await returnToProject()) && mayClose(useStudio.getState().tabs);
}

async function switchTo(path: string): Promise<void> {
  if (path === '') throw new Error('Type the path of a folder or a job file.');
  const project = await parseResponse(api.project.$post({ json: { path } }));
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
