import { openSync, unlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { systemCause } from '../run/system-cause.ts';

/** A temporary file that lasts only while it is open, so that not even a kill leaves it behind. */
export function openNameless(purpose: string): number {
  const name = temporaryName(purpose);
  const file = openSync(name, 'wx+', 0o600);
  unlinkSync(name);
  return file;
}

export function temporaryName(purpose: string): string {
  return join(tmpdir(), `millrace-${purpose}-${process.pid}-${Math.random().toString(36).slice(2)}`);
}

/** Ends a sentence on what could not be put in such a file: the folder, the cause and what to do. */
export function temporaryFault(error: unknown): string {
  return `${tmpdir()}: ${systemCause(error)}. ${process.platform === 'win32' ? 'TEMP' : 'TMPDIR'} names another folder.`;
}
