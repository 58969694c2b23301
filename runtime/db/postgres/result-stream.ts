// A query's result, as the server's messages bring it.

import { ChunkGatherer, returnsNoRows } from '../chunk-gatherer.ts';
import { DatabaseError } from '../database-error.ts';
import type { Cell } from '../driver.ts';
import type { BoundQuery } from './bind-statement.ts';
import { cellDecoder, type MoneyFormat } from './cells.ts';
import { statement, type Field } from './round-trip.ts';
import type { Session } from './session.ts';

/** Of a row as text. The server allows four times as much, which no string of Node's could hold. */
export const MAX_ROW_MIB = 256;

export class ResultStream extends ChunkGatherer {
  private decoders: { at: number; decode: (text: string) => Cell }[] = [];

  private bytesSinceRow = 0;

  constructor(
    private readonly session: Session,
    { sql, values }: BoundQuery,
    private readonly money: MoneyFormat,
  ) {
    super();
    const onData = (data: Buffer) => this.onData(data);
    session.socket.on('data', onData);
    void session
      .send(statement(sql, values), {
        onFields: (fields) => this.onFields(fields, sql),
        onRow: (row) => this.onRow(row),
      })
      .then(() => {
        if (this.names === undefined) throw returnsNoRows();
      })
      .catch((error: unknown) => (this.failure = { error }))
      .finally(() => {
        session.socket.off('data', onData).resume();
        this.hasEnded = true;
        this.wake?.();
      });
  }

  protected resume(): void {
    this.session.socket.resume();
  }

  private onFields(fields: readonly Field[], sql: string): void {
    this.names = fields.map(({ name }) => name);
    this.madeUpNames = fields.flatMap(({ name, tableID }) => (tableID === 0 && isOnlyCalled(name, sql) ? [name] : []));
    this.decoders = fields.flatMap(({ dataTypeID }, at) => {
      const decode = cellDecoder(dataTypeID, this.money);
      return decode === undefined ? [] : [{ at, decode }];
    });
  }

  private onRow(row: Cell[]): void {
    for (const { at, decode } of this.decoders) {
      const text = row[at];
      if (typeof text === 'string') row[at] = decode(text);
    }
    this.rows.push(row);
    this.bytesSinceRow = 0;
  }

  /** pg has already passed on the rows that end in this data. */
  private onData({ length }: Buffer): void {
    this.bytes += length;
    this.bytesSinceRow += length;
    if (this.bytesSinceRow > MAX_ROW_MIB << 20) {
      this.session.abort(new DatabaseError(`a row of the result is over ${MAX_ROW_MIB} MiB. Select less of it.`));
    } else if (this.isFull()) {
      this.session.socket.pause();
      this.wake?.();
    }
  }
}

/** The server names the column of `count(*)` after its function. Any other use of the word may be an alias. */
function isOnlyCalled(name: string, sql: string): boolean {
  if (!/^\w+$/.test(name)) return false;
  const uses = Array.from(sql.matchAll(new RegExp(String.raw`\b${name}\b\s*(\()?`, 'gi')), ([, bracket]) => bracket);
  return uses.length > 0 && !uses.includes(undefined);
}
