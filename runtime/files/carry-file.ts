import { constants, copyFile, open, rename, rm, stat, utimes } from 'node:fs/promises';
import path from 'node:path';
import { codeOf } from '../run/system-cause.ts';
import type { NamedFile } from './file-error.ts';
import { replaceFile } from './replace-file.ts';
import { stagingName } from './write/staging-name.ts';

/** The copy appears whole or not at all. */
export async function copyWhole(file: NamedFile, from: string, to: string): Promise<void> {
  const staged = path.join(path.dirname(to), stagingName());
  try {
    await copyFile(from, staged, constants.COPYFILE_EXCL);
    const handle = await open(staged, process.platform === 'win32' ? 'r+' : 'r');
    await handle.sync().finally(() => handle.close());
    await replaceFile(file, staged, to);
  } finally {
    await rm(staged, { force: true });
  }
}

export async function moveFile(file: NamedFile, from: string, to: string): Promise<void> {
  try {
    await rename(from, to);
  } catch (error) {
    if (codeOf(error) !== 'EXDEV') throw error;
    const { atime, mtime } = await stat(from);
    await copyWhole(file, from, to);
    await utimes(to, atime, mtime);
    await rm(from);
  }
}
