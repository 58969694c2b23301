import { existsSync } from 'node:fs';

import { CHUNK_BYTES, CHUNK_ROWS, returnsNoRows } from '../chunk-gatherer.ts';
import { DatabaseError } from '../database-error.ts';
import type { Cell, Chunk, Query, Reading } from '../driver.ts';
import { bindStatement, type BoundStatement } from './bind-statement.ts';
import { explain } from './faults.ts';
import { closeQuietly, openHandle, prepareQuery, type Handle } from './library.ts';

export function* readQuery(path: string, query: Query): Generator<Chunk> {
  const statement = bindStatement(query);
  const handle = openToRead(path, 'pragma query_only = on');
  try {
    yield* chunksOf(handle, path, statement);
  } finally {
    handle.close();
  }
}

/** The snapshot is taken by the first query. */
export function openReading(path: string): Reading {
  const handle = openToRead(path, 'pragma query_only = on; begin');
  return {
    quoteName: quoteStrictly,
    read: (query) => chunksOf(handle, path, bindStatement(query)),
    close: () => closeQuietly(handle),
  };
}

/** On a writer's connection, and so with its changes. */
export function* readWithin(handle: Handle, path: string, query: Query): Generator<Chunk> {
  const statement = bindStatement(query);
  handle.exec('pragma query_only = on');
  try {
    yield* chunksOf(handle, path, statement);
  } finally {
    handle.exec('pragma query_only = off');
  }
}

/** In double quotes, a misspelt column may be taken for a string. */
export const quoteStrictly = (name: string) => `\`${name.replaceAll('`', '``')}\``;

function openToRead(path: string, setup: string): Handle {
  if (!existsSync(path)) throw new DatabaseError(`${path} does not exist`);
  let handle: Handle | undefined;
  try {
    // Not opened read-only, because then it could not roll back what a killed writer left in the journal.
    handle = openHandle(path);
    handle.exec(setup);
    return handle;
  } catch (error) {
    handle?.close();
    throw explain(error, path);
  }
}

function* chunksOf(handle: Handle, path: string, { sql, values }: BoundStatement): Generator<Chunk> {
  try {
    const statement = prepareQuery(handle, sql);
    const names = statement.columns().map(({ name }) => name);
    if (names.length === 0) throw returnsNoRows();
    for (const rows of inChunks(statement.iterate(...values))) yield { names, rows };
  } catch (error) {
    throw explain(error, path);
  }
}

function* inChunks(result: Iterable<Cell[]>): Generator<Cell[][]> {
  let rows: Cell[][] = [];
  let bytes = 0;
  for (const row of result) {
    rows.push(row);
    for (const cell of row) if (typeof cell === 'string' || cell instanceof Uint8Array) bytes += cell.length;
    if (rows.length < CHUNK_ROWS && bytes < CHUNK_BYTES) continue;
    yield rows;
    rows = [];
    bytes = 0;
  }
  yield rows;
}
