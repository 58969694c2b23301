// The hidden files in which runs build a database, and whether their runs are still at work.

import { randomBytes } from 'node:crypto';
import { readdirSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

import { hasEnded } from '../../files/has-ended.ts';
import { isLocked } from './faults.ts';
import { openHandle, type Handle } from './library.ts';

/** A run holds no lock on its file for a moment after creating it, and for another before publishing it. */
const UNLOCKED_MS = 2000;

const prefixOf = (path: string) => `.${basename(path)}.millrace-`;

export function newStagedPath(path: string): string {
  return join(dirname(path), `${prefixOf(path)}${process.pid}-${randomBytes(4).toString('hex')}.tmp`);
}

export function hasRival(path: string, own?: string): boolean {
  return stagedFiles(path).some((staged) => staged.path !== own && isInUse(staged));
}

/** Removes what killed runs left behind. */
export function removeLeftovers(path: string): void {
  for (const staged of stagedFiles(path)) if (!isInUse(staged)) removeDatabase(staged.path);
}

export function removeJournals(path: string): void {
  for (const suffix of ['-journal', '-wal', '-shm']) rmSync(path + suffix, { force: true });
}

export function removeDatabase(path: string): void {
  try {
    removeJournals(path);
    rmSync(path, { force: true });
  } catch {
    // It is another user's, or is held open. A later run tries again.
  }
}

interface StagedFile {
  readonly path: string;
  readonly pid: number;
}

function stagedFiles(path: string): StagedFile[] {
  const [folder, prefix] = [dirname(path), prefixOf(path)];
  return namesIn(folder).flatMap((name) => {
    const owner = name.startsWith(prefix) ? /^(\d+)-[\da-f]{8}\.tmp$/.exec(name.slice(prefix.length))?.[1] : undefined;
    return owner === undefined ? [] : [{ path: join(folder, name), pid: Number(owner) }];
  });
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

/** A process id alone proves little: ids are reused, and those of another container mean nothing here. */
function isInUse({ path, pid }: StagedFile): boolean {
  if (holdsLock(path)) return true;
  const changed = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  return Date.now() - changed < UNLOCKED_MS && !hasEnded(pid);
}

function holdsLock(path: string): boolean {
  let handle: Handle | undefined;
  try {
    handle = openHandle(path, { readOnly: true, waitSeconds: 0 });
    handle.exec('pragma schema_version');
    return false;
  } catch (error) {
    return isLocked(error);
  } finally {
    handle?.close();
  }
}
