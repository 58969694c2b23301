// A path as the user has typed it into the page, where no shell has seen it.

import { lstat, mkdir } from 'node:fs/promises';
import { homedir } from 'node:os';
import path from 'node:path';
import { UsageError } from '../../runtime/run/job-error.ts';
import { codeOf, systemCause } from '../../runtime/run/system-cause.ts';

/** Takes `~` for the home folder, and drops the quotes that Windows puts around a copied path. */
export function placeOfTyped(typed: string, base = '.'): string {
  const bare = typed.replace(/^"(.+)"$/, '$1');
  return /^~($|[\\/])/.test(bare) ? path.join(homedir(), bare.slice(1)) : path.resolve(base, bare);
}

export function isMissing(place: string): Promise<boolean> {
  return lstat(place).then(
    () => false,
    (error: unknown) => codeOf(error) === 'ENOENT',
  );
}

export async function createFolder(folder: string): Promise<void> {
  await mkdir(folder, { recursive: true }).catch((error: unknown) => {
    throw new UsageError(`The folder ${folder} cannot be created: ${systemCause(error)}.`);
  });
}
