// The folders whose jobs the user has agreed to run. The list is the user's, so no project can vouch for itself.

import { mkdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { z } from 'zod';
import { dataFolder } from '../app-paths.ts';

const listFile = path.join(dataFolder, 'trusted-projects.json');

export async function isRememberedAsTrusted(folder: string): Promise<boolean> {
  return (await trustedFolders()).includes(folder);
}

export async function rememberAsTrusted(folder: string): Promise<void> {
  const folders = new Set([...(await trustedFolders()), folder]);
  await mkdir(dataFolder, { recursive: true });
  await writeFileAtomic(listFile, `${JSON.stringify([...folders], null, 2)}\n`);
}

/** A list that is missing or damaged trusts nothing. */
async function trustedFolders(): Promise<string[]> {
  try {
    return z.array(z.string()).parse(JSON.parse(await readFile(listFile, 'utf8')));
  } catch {
    return [];
  }
}
