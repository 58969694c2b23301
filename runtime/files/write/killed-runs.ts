// A killed run cannot tidy up, so the next one that writes to the folder does, as far as it is allowed to.

import { existsSync } from 'node:fs';
import { lstat, readdir, rm, stat, truncate } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { fileError, type NamedFile } from '../file-error.ts';
import { appendsTo, partialBytes, readNote } from './append-file.ts';
import { isOrphan, isStaging, noteOf, stagedOf } from './staging-name.ts';

const STALE_MS = 24 * 60 * 60_000;
/** An append that adds nothing for so long is not under way. */
const STILL_MS = 5000;
const LOOK_MS = 50;

export async function removeAbandoned(folder: string): Promise<void> {
  for (const name of (await readdir(folder).catch(() => [])).filter(isStaging)) {
    const path = join(folder, name);
    if (!isOrphan(name) && !(await isStale(path))) continue;
    const staged = stagedOf(path) ?? path;
    try {
      await takeBack(noteOf(staged));
      for (const left of [noteOf(staged), staged]) await rm(left, { force: true });
    } catch {
      // It is left for a run that may.
    }
  }
}

async function isStale(path: string): Promise<boolean> {
  const found = await stat(path).catch(() => undefined);
  return found !== undefined && Date.now() - found.mtimeMs > STALE_MS;
}

async function takeBack(note: string): Promise<void> {
  const append = await readNote(note);
  if (append === undefined || (await partialBytes(append)) === 0) return;
  // In a shared folder, anyone can leave a note.
  const { uid } = await lstat(note);
  if (uid !== (process.getuid?.() ?? uid)) throw new Error("the note is another user's");
  await truncate(append.file, append.size);
}

/**
 * Before appending, and after `removeAbandoned`. The notes that are left are of runs that may be alive, such as those of
 * other machines. It waits for their appends, and never lets rows follow a part of one.
 */
export async function awaitOtherAppends(file: NamedFile, path: string): Promise<void> {
  for (const append of await appendsTo(path)) {
    if (!(await standsStill(noteOf(append.staged), path))) continue;
    if ((await partialBytes(append)) > 0) {
      const advice = `If that run has ended, cut the file back to ${append.size} bytes, and run again.`;
      throw fileError(file, `ends with a part of the rows of another run, which is stuck or was killed. ${advice}`);
    }
    // Or this run's rows could later pass for a part of that one's.
    await rm(noteOf(append.staged), { force: true }).catch(() => undefined);
  }
}

/** False as soon as the note has gone. */
async function standsStill(note: string, path: string): Promise<boolean> {
  let [size, since] = [-1, 0];
  while (existsSync(note)) {
    const now = await stat(path);
    if (now.size !== size) [size, since] = [now.size, performance.now()];
    else if (performance.now() - since > STILL_MS) return true;
    await delay(LOOK_MS);
  }
  return false;
}
