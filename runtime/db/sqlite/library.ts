// Loads SQLite: Node's own where it is recent enough, and otherwise a package with the same interface.

import { createRequire } from 'node:module';

import { messageOf } from '../../run/job-error.ts';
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
  readonly DatabaseSync: new (path: string) => Handle;
}

const PACKAGE = '@photostructure/sqlite';
/** How long to wait for another program's lock. */
export const LOCK_WAIT_SECONDS = 5;

/** Creates the file if it is missing. */
export function openHandle(path: string): Handle {
  const { DatabaseSync } = builtInLibrary() ?? packagedLibrary();
  const handle = new DatabaseSync(path);
  handle.exec(`pragma busy_timeout = ${LOCK_WAIT_SECONDS * 1000}`);
  return handle;
}

/** A statement that gives rows as arrays, and integers with all their digits. */
export function prepareQuery(handle: Handle, sql: string): Statement {
  const statement = handle.prepare(sql);
  statement.setReturnArrays(true);
  statement.setReadBigInts(true);
  return statement;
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
