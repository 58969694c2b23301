// Where a file that is to be written will really go.

import type { Stats } from 'node:fs';
import { lstat, readlink, realpath } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { codeOf } from '../../run/system-cause.ts';

export interface Destination {
  /** With every symbolic link followed, so that a rename replaces the file and not the link. */
  readonly path: string;
  /** What is there now. */
  readonly present?: Stats;
  /** The nearest folder above it that exists. */
  readonly folder: string;
  /** The folders between that one and the file, outermost first. */
  readonly missingFolders: readonly string[];
}

async function unlessMissing<Result>(attempt: Promise<Result>): Promise<Result | undefined> {
  try {
    return await attempt;
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return undefined;
    throw error;
  }
}

export async function findDestination(path: string): Promise<Destination> {
  const real = await unlessMissing(realpath(path));
  if (real !== undefined) return { path: real, present: await lstat(real), folder: dirname(real), missingFolders: [] };
  // A drive that does not exist has no folder above it.
  if (dirname(path) === path) throw new Error(`there is no ${path}`);

  const parent = await findDestination(dirname(path));
  const isLink = (await unlessMissing(lstat(path)))?.isSymbolicLink();
  if (isLink) return findDestination(resolve(parent.path, await readlink(path)));
  return {
    path: join(parent.path, basename(path)),
    folder: parent.present ? parent.path : parent.folder,
    missingFolders: parent.present ? [] : [...parent.missingFolders, parent.path],
  };
}
