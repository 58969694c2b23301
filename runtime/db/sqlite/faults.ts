// Puts SQLite's errors into words. The codes are SQLite's primary result codes.

import { messageOf } from '../../../model/values/error-message.ts';
import { DatabaseError } from '../database-error.ts';
import { LOCK_WAIT_SECONDS } from './library.ts';

const CODE = {
  busy: 5,
  io: 10,
  corrupt: 11,
  full: 13,
  cannotOpen: 14,
  tooBig: 18,
  constraint: 19,
  mismatch: 20,
  notDb: 26,
};

function resultCodeOf(error: unknown): number | undefined {
  if (error instanceof Error && 'errcode' in error && typeof error.errcode === 'number') return error.errcode & 0xff;
  // An error in the middle of a result may come without its code.
  if (messageOf(error) === 'database is locked') return CODE.busy;
  return messageOf(error) === 'database disk image is malformed' ? CODE.corrupt : undefined;
}

/** Whether the fault lies with one row, so that others can still be written. */
export function isRefusal(error: unknown): boolean {
  const code = resultCodeOf(error);
  return code === CODE.constraint || code === CODE.mismatch || code === CODE.tooBig;
}

export function isLocked(error: unknown): boolean {
  return resultCodeOf(error) === CODE.busy;
}

function stillLocked(path: string): DatabaseError {
  return new DatabaseError(
    `${path} is still locked after ${LOCK_WAIT_SECONDS} seconds. Wait for the other run, or close the program that is using it.`,
  );
}

export function explain(error: unknown, path: string): DatabaseError {
  if (error instanceof DatabaseError) return error;
  const cause = messageOf(error);
  switch (resultCodeOf(error)) {
    case CODE.busy:
      return stillLocked(path);
    case CODE.full:
      return new DatabaseError(`cannot write ${path}: the disk is full. Free some space, and run again.`);
    case CODE.io:
      return new DatabaseError(
        `cannot use ${path} (${cause}). The disk may be full, or the file over a limit of size.`,
      );
    case CODE.corrupt:
      return new DatabaseError(`${path} is damaged (${cause})`);
    case CODE.notDb:
      return new DatabaseError(`${path} is not a SQLite database, or is damaged or encrypted`);
    case CODE.cannotOpen:
      return new DatabaseError(`cannot open ${path}. Check that it is a file, and that you may use it and its folder.`);
    default:
      return new DatabaseError(`${cause} (in ${path})`);
  }
}
