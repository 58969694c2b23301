import { batchArrays, batchTable, columnList, inBatch, insertHead, type Destination } from './batch-sql.ts';
import { Setback, type BatchSender } from './batches.ts';
import { StatementError } from './faults.ts';
import type { Text } from './round-trip.ts';
import type { Session } from './session.ts';

/** Not supported, and not allowed: what a server or a proxy that forbids COPY says. */
const FORBIDDEN_STATES = ['0A000', '42501'];
const SPECIAL = /[\\\t\n\r]/;
const EVERY_SPECIAL = new RegExp(SPECIAL, 'g');
const ESCAPES: Readonly<Record<string, string>> = { '\\': '\\\\', '\t': '\\t', '\n': '\\n', '\r': '\\r' };

/** Adds rows with COPY where it may, and otherwise with one INSERT for each batch. */
export function insertSender(session: Session, destination: Destination, mayCopy: boolean): BatchSender {
  const { table, columns } = destination;
  const copy = `copy ${table} ${columnList(destination)} from stdin`;
  const insert = `${insertHead(destination, inBatch)} from ${batchTable(columns)} order by batch.ordinal`;
  let copies = mayCopy;

  return async (rows) => {
    try {
      if (copies) await session.copy(copy, rows.map(({ values }) => copyLine(values)).join(''));
      else await session.change(insert, batchArrays(columns, rows));
      return [];
    } catch (error) {
      if (!copies || !(error instanceof StatementError) || !FORBIDDEN_STATES.includes(error.state)) throw error;
      copies = false;
      throw new Setback();
    }
  };
}

function copyLine(values: readonly Text[]): string {
  return `${values.map(copyField).join('\t')}\n`;
}

function copyField(text: Text): string {
  if (text === null) return '\\N';
  return SPECIAL.test(text) ? text.replace(EVERY_SPECIAL, (character) => ESCAPES[character] ?? character) : text;
}
