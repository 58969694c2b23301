// A database that does not exist yet is built under a hidden name, and renamed once it is committed.

import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, renameSync, rmdirSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

import { DatabaseError } from '../database-error.ts';

export class NewFile {
  readonly stagedPath: string;
  /** The outermost folder that had to be made for it. */
  private readonly madeFolder: string | undefined;

  constructor(private readonly path: string) {
    const folder = dirname(path);
    const prefix = `.${basename(path)}.millrace-`;
    this.madeFolder = mkdirSync(folder, { recursive: true });
    removeLeftovers(folder, prefix);
    this.stagedPath = join(folder, `${prefix}${process.pid}-${randomBytes(4).toString('hex')}.tmp`);
  }

  checkNameIsFree(): void {
    if (existsSync(this.path)) throw new DatabaseError(`another program created ${this.path} during the run`);
  }

  publish(): void {
    this.checkNameIsFree();
    renameSync(this.stagedPath, this.path);
  }

  discard(): void {
    try {
      rmSync(this.stagedPath, { force: true });
      if (this.madeFolder === undefined) return;
      for (let folder = dirname(this.path); folder.startsWith(this.madeFolder); folder = dirname(folder)) {
        rmdirSync(folder);
      }
    } catch {
      // The folder holds something else by now, and stays.
    }
  }
}

/** Removes what killed runs left behind. */
function removeLeftovers(folder: string, prefix: string): void {
  for (const name of readdirSync(folder)) {
    const owner = name.startsWith(prefix) ? /^(\d+)-[\da-f]{8}\.tmp$/.exec(name.slice(prefix.length))?.[1] : undefined;
    if (owner !== undefined && hasEnded(Number(owner))) rmSync(join(folder, name), { force: true });
  }
}

function hasEnded(pid: number): boolean {
  try {
    // Signal 0 only asks.
    process.kill(pid, 0);
    return false;
  } catch (error) {
    return error instanceof Error && 'code' in error && error.code === 'ESRCH';
  }
}
