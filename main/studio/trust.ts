// The folders whose jobs the user has agreed to run. The list is the user's, so no project can vouch for itself.

import { z } from 'zod';
import { inUserData } from '../app-paths.ts';
import { readStored, store } from './memory/stored.ts';

const listFile = () => inUserData('trusted-projects.json');

export async function isRememberedAsTrusted(folder: string): Promise<boolean> {
  return (await trustedFolders()).includes(folder);
}

export async function rememberAsTrusted(folder: string): Promise<void> {
  const folders = new Set([...(await trustedFolders()), folder]);
  await store(listFile(), [...folders]);
}

/** A list that is missing or damaged trusts nothing. */
async function trustedFolders(): Promise<string[]> {
  return (await readStored(listFile(), z.array(z.string()))) ?? [];
}
