// Loads SQLite: Node's own where it is recent enough, and otherwise a package with the same interface.

import { createRequire } from 'node:module';

import { messageOf } from '../../../model/values/error-message.ts';
import { DatabaseError } from '../database-error.ts';
import type { Cell } from '../driver.ts';

export interface Statement {
  run(...values: Cell[]): { changes: number | bigint };
  all(...values: Cell[]): Cell[][];
  iterate(...values: Cell[]): Iterable<Cell[]>;
  columns(): { name: string }[];
  setReadBigInts(enabled: boolean): void;
  setReturnArrays(enabled: boolean): void;
}

export interface Handle {
  readonly isTransaction: boolean;
  prepare(sql: string): Statement;
  exec(sql: string): void;
  close(): void;
}

interface Library {
  readonly DatabaseSync: new (path: string, options: { readOnly: boolean }) => Handle;
}

const PACKAGE = '@photostructure/sqlite';
/** How long to wait for another program's lock. */
export const LOCK_WAIT_SECONDS = 5;

/** Creates the file if it is missing, unless it only reads. */
export function openHandle(path: string, { readOnly = false, waitSeconds = LOCK_WAIT_SECONDS } = {}): Handle {
  const { DatabaseSync } = builtInLibrary() ?? packagedLibrary();
  const handle = new DatabaseSync(path, { readOnly });
  handle.exec(`pragma busy_timeout = ${waitSeconds * 1000}`);
  return handle;
}

/** Undoes what is not committed. */
export function closeQuietly(handle: Handle): void {
  try {
    try {
      if (handle.isTransaction) handle.exec('rollback');
    } finally {
      handle.close();
    }
  } catch {
    // Either it is closed already, or whoever opens the file next rolls it back.
  }
}

/** A statement that gives rows as arrays, and integers with all their digits. */
export function prepareQuery(handle: Handle, sql: string): Statement {
  const statement = handle.prepare(sql);
  statement.setReturnArrays(true);
  statement.setReadBigInts(true);
  return statement;
}

export function isWal(handle: Handle): boolean {
  return prepareQuery(handle, 'pragma journal_mode').all()[0]?.[0] === 'wal';
}

export function quote(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

function builtInLibrary(): Library | undefined {
  // Loading it warns that it is experimental, which a user can do nothing about.
  const emitWarning = process.emitWarning.bind(process);
  process.emitWarning = () => undefined;
  try {
    const library: unknown = createRequire(import.meta.url)('node:sqlite');
    return isLibrary(library) ? library : undefined;
  } catch {
    return undefined;
  } finally {
    process.emitWarning = emitWarning;
  }
}

function packagedLibrary(): Library {
  let cause = 'it is too old';
  try {
    const library: unknown = createRequire(import.meta.url)(PACKAGE);
    if (isLibrary(library)) return library;
  } catch (error) {
    cause = messageOf(error).replace(/\n.*/s, '');
  }
  throw new DatabaseError(
    `on Node ${process.versions.node}, SQLite needs the package ${PACKAGE} (${cause}). ` +
      'Run `npm install` beside the script, or use Node 22.16 or later.',
  );
}

/** `setReturnArrays` is the most recent of the methods in use. */
function isLibrary(library: unknown): library is Library {
  if (typeof library !== 'object' || library === null || !('StatementSync' in library)) return false;
  return typeof library.StatementSync === 'function' && 'setReturnArrays' in library.StatementSync.prototype;
}
