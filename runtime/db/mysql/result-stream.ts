// A query's result, as the server's messages bring it.

import { ChunkGatherer, returnsNoRows } from '../chunk-gatherer.ts';
import { DatabaseError } from '../database-error.ts';
import type { Cell } from '../driver.ts';
import { shortestFloat } from '../values/float.ts';
import { explainStatement } from './faults.ts';
import type { Bound, Field, Session } from './session.ts';

/** The protocol's numbers for the types that mysql2 does not give as cells. */
const FIELD_TYPE = { float: 4, bit: 16, vector: 242, geometry: 255 };

export class ResultStream extends ChunkGatherer {
  private repairs: { at: number; repair: (cell: Cell) => Cell }[] = [];

  /** The server has ended the result with an error. */
  private isRefused = false;

  private readonly stopListening: () => void;

  constructor(
    private readonly session: Session,
    sql: string,
    values: Bound[],
  ) {
    super();
    session.checkAlive();
    this.stopListening = session.onLoss((error) => this.fail(error));
    session
      .stream(sql, values)
      .on('fields', (fields: Field[] | undefined) => this.onFields(fields))
      .on('result', (row: Cell[] | object) => this.onRow(row))
      .on('error', (error: unknown) => this.onError(error))
      .on('end', () => this.onEnd());
  }

  /** The protocol has no way to skip the rest of a result, so an unfinished one costs the connection. */
  close(): void {
    this.stopListening();
    if (!this.hasEnded && !this.isRefused) this.session.abort();
  }

  protected resume(): void {
    this.session.resume();
  }

  /** A procedure's result ends with a status, which has no fields. */
  private onFields(fields: Field[] | undefined): void {
    if (fields === undefined) return;
    if (this.names !== undefined) this.fail(new DatabaseError('the query returns more than one result'));
    this.names = fields.map(({ name }) => name);
    this.repairs = fields.flatMap((field, at) => {
      const repair = repairFor(field);
      return repair === undefined ? [] : [{ at, repair }];
    });
  }

  private onRow(row: Cell[] | object): void {
    if (!isRow(row)) return;
    for (const { at, repair } of this.repairs) row[at] = repair(row[at] ?? null);
    for (const cell of row) if (typeof cell === 'string' || cell instanceof Uint8Array) this.bytes += cell.length;
    this.rows.push(row);
    if (!this.isFull()) return;
    this.session.pause();
    this.wake?.();
  }

  private onError(error: unknown): void {
    this.isRefused = true;
    this.fail(explainStatement(error, this.session.address));
  }

  private onEnd(): void {
    if (this.names === undefined) this.fail(returnsNoRows());
    this.hasEnded = true;
    this.wake?.();
  }

  private fail(error: DatabaseError): void {
    if (!this.hasEnded) this.failure ??= { error };
    this.wake?.();
  }
}

function isRow(result: Cell[] | object): result is Cell[] {
  return Array.isArray(result);
}

function repairFor({ columnType }: Field): ((cell: Cell) => Cell) | undefined {
  switch (columnType) {
    case FIELD_TYPE.float:
      return (cell) => (typeof cell === 'number' ? shortestFloat(cell) : cell);
    case FIELD_TYPE.bit:
      return (cell) =>
        cell instanceof Uint8Array ? cell.reduce((bits, byte) => bits * 256n + BigInt(byte), 0n) : cell;
    case FIELD_TYPE.vector:
    case FIELD_TYPE.geometry:
      return (cell) => (cell === null ? null : JSON.stringify(cell));
    default:
      return undefined;
  }
}
