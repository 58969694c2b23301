// Saving, renaming and removing a connection, with care for the jobs that name it.

import { parseResponse } from 'hono/client';
import type { Connection } from '../../model/project-file.ts';
import { listNames } from '../../model/suggest.ts';
import { counted } from '../../model/values/counted.ts';
import { environmentName } from '../../model/values/environment-name.ts';
import { checkAgain } from '../state/checking.ts';
import { ask } from '../state/dialog.ts';
import { reloadChangedJobs } from '../state/disk.ts';
import { isUnsaved, nameOf, type OpenJob } from '../state/open-job.ts';
import { projectFolder, useStudio } from '../state/store.ts';
import { keepPassword } from './passwords.ts';
import { sourcesApi, useSources } from './source-store.ts';

/** `was` is the name that it had. Gives false if the user declines to rename it in the jobs. */
export async function saveConnection(name: string, connection: Connection, was = name): Promise<boolean> {
  if (was !== name && !(await mayRename(was, name))) return false;
  await put(name, connection, was);
  if (was === name) return true;
  keepPassword(was, undefined);
  await reloadChangedJobs();
  return true;
}

export async function removeConnection(name: string): Promise<void> {
  const users = await usersOf(name);
  const choice = await ask({
    title: `Remove the connection ${name}?`,
    message:
      users.length === 0
        ? 'No job names it, and its database stays as it is.'
        : `${counted(users.length, 'job')} cannot run without it: ${listNames(users.map(nameOf))}. Its database stays as it is.`,
    choices: ['Remove'],
  });
  if (choice === undefined) return;
  await put(name, null);
  keepPassword(name, undefined);
}

async function put(name: string, connection: Connection | null, was?: string): Promise<void> {
  const json = { folder: projectFolder(), name, was, connection };
  useSources.setState({ saved: await parseResponse(sourcesApi.saved.connection.$put({ json })) });
  checkAgain();
}

async function mayRename(from: string, to: string): Promise<boolean> {
  const users = await usersOf(from);
  if (users.length === 0) return true;
  const unsaved = useStudio.getState().tabs.filter((open) => users.includes(open.file) && isUnsaved(open));
  if (unsaved.length > 0) {
    throw new Error(
      `Save ${listNames(unsaved.map(({ file }) => nameOf(file)))} first, since the new name goes into the jobs too.`,
    );
  }
  const choice = await ask({
    title: `Rename ${from} in ${counted(users.length, 'job')}?`,
    message: `It changes ${listNames(users.map(nameOf))}. Wherever they run, variables such as \`${environmentName(`${from}Password`)}\` need the new name too: \`${environmentName(`${to}Password`)}\`.`,
    choices: ['Rename'],
  });
  return choice !== undefined;
}

/** On disk, or in a tab's edits. */
async function usersOf(name: string): Promise<string[]> {
  const { jobs } = await parseResponse(sourcesApi.saved.users.$post({ json: { folder: projectFolder(), name } }));
  const namesIt = ({ job }: OpenJob) => Object.values(job?.nodes ?? {}).some(({ connection }) => connection === name);
  const edited = useStudio.getState().tabs.filter((open) => isUnsaved(open) && namesIt(open));
  return [...new Set([...jobs, ...edited.map(({ file }) => file)])];
}
