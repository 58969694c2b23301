import { existsSync } from 'node:fs';

import { bindQuery } from '../bind-query.ts';
import { DatabaseError } from '../database-error.ts';
import type { Cell, Chunk, Parameter, Query } from '../driver.ts';
import { explain } from './faults.ts';
import { openHandle, prepareQuery, type Handle } from './library.ts';
import { protectTinyNumbers } from './tiny-numbers.ts';
import { valueEncoder } from './value-encoder.ts';

const CHUNK_ROWS = 2048;
const CHUNK_BYTES = 4 << 20;

export function* readQuery(path: string, query: Query): Generator<Chunk> {
  const bound = bindQuery(query, 'sqlite', () => '?');
  const cells = bound.parameters.map((parameter) => encodeParameter(parameter, query));
  const { sql, values } = protectTinyNumbers(bound.sql, cells);
  if (!existsSync(path)) throw new DatabaseError(`${path} does not exist`);

  let handle: Handle | undefined;
  try {
    // Not opened read-only, because then it could not roll back what a killed writer left in the journal.
    handle = openHandle(path);
    handle.exec('pragma query_only = on');
    const statement = prepareQuery(handle, sql);
    const names = statement.columns().map(({ name }) => name);
    if (names.length === 0) throw new DatabaseError('the query is not one that returns rows');
    for (const rows of inChunks(statement.iterate(...values))) yield { names, rows };
  } catch (error) {
    throw explain(error, path);
  } finally {
    handle?.close();
  }
}

/** A parameter takes the form that a created column holds, so equal values are equal. */
function encodeParameter({ type, value }: Parameter, query: Query): Cell {
  if (value === null) return null;
  const cell = valueEncoder(type, 'none')(value);
  if (type.kind === 'decimal' && typeof cell === 'string') {
    query.note('a parameter has more than 15 digits, so SQLite takes it as text: = is exact, but < and > are not.');
  }
  return cell;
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
