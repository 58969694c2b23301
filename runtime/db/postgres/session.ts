// One connection to a server. Every call settles, with a DatabaseError if it fails, even when the connection drops.

import type { Duplex } from 'node:stream';

import { DatabaseError } from '../database-error.ts';
import type { Address } from './address.ts';
import { explainLoss, explainStatement, fieldOf, StatementError } from './faults.ts';
import { library } from './library.ts';
import { logIn, type Login } from './log-in.ts';
import { MAX_NAME_BYTES } from './names.ts';
import { countIn, RoundTrip, script, statement, type Listener, type Request, type Text } from './round-trip.ts';

const CLOSE_WAIT_MS = 1000;
const NAME_TOO_LONG = '42622';

export class Session {
  private loss: DatabaseError | undefined;
  private failCall: ((error: unknown) => void) | undefined;

  private constructor(
    readonly address: Address,
    private readonly login: Login,
  ) {
    login.client.on('error', (error) => this.lose(explainLoss(error, address)));
    // The server only mentions that it has cut a name short, and carries on with the shorter one.
    login.client.on('notice', (notice) => {
      if (fieldOf(notice, 'code') !== NAME_TOO_LONG) return;
      this.abort(new DatabaseError(`${notice.message ?? ''}. PostgreSQL allows ${MAX_NAME_BYTES} bytes in a name.`));
    });
  }

  static async open(address: Address): Promise<Session> {
    return new Session(address, await logIn(address));
  }

  get socket(): Duplex {
    return this.login.client.connection.stream;
  }

  /** Gives the tag of each statement. */
  send(request: Request, listener: Listener = {}): Promise<string[]> {
    return this.call((resolve, reject) => this.login.client.query(new RoundTrip(request, listener, resolve, reject)));
  }

  /** Runs statements that have no values. */
  run(sql: string): Promise<string[]> {
    return this.send(script(sql));
  }

  /** Gives the number of rows changed. */
  async change(sql: string, values: Text[]): Promise<number> {
    return countIn((await this.send(statement(sql, values)))[0]);
  }

  /** A small result, with null as empty text. */
  async select(sql: string, values: Text[] = []): Promise<string[][]> {
    const rows: string[][] = [];
    await this.send(statement(sql, values), { onRow: (row) => rows.push(row.map((cell) => cell ?? '')) });
    return rows;
  }

  async copy(sql: string, lines: string): Promise<void> {
    const { copyFrom } = await library();
    await this.call<undefined>((resolve, reject) => {
      const stream = this.login.client.query(copyFrom(sql));
      // The stream would throw, out of our reach, if it were ended after an error.
      let hasFailed = false;
      stream.on('finish', () => resolve(undefined));
      stream.on('error', (error) => {
        hasFailed = true;
        reject(error);
      });
      stream.write(lines, () => hasFailed || stream.end());
    });
  }

  /** If the work fails, it is undone and the transaction can go on. Savepoints never pile up inside each other. */
  async attempt<Result>(work: () => Promise<Result>): Promise<Result> {
    await this.run('savepoint millrace');
    try {
      const result = await work();
      await this.run('release millrace');
      return result;
    } catch (error) {
      if (this.loss === undefined) await this.run('rollback to millrace; release millrace');
      throw error;
    }
  }

  /** For a statement that the work can do without. */
  async runIfAble(sql: string): Promise<void> {
    try {
      await this.attempt(() => this.run(sql));
    } catch (error) {
      if (!(error instanceof StatementError)) throw error;
    }
  }

  /** Whether a call is waiting for its answer. */
  get isBusy(): boolean {
    return this.failCall !== undefined;
  }

  checkAlive(): void {
    if (this.loss !== undefined) throw this.loss;
  }

  /** The server rolls back what is open, and frees its locks, before it closes its end. This does not throw. */
  async close(): Promise<void> {
    if (this.loss === undefined && this.failCall === undefined) {
      const timer = setTimeout(() => this.abort(), CLOSE_WAIT_MS);
      await this.login.client.end();
      clearTimeout(timer);
    }
    this.abort();
  }

  /** Drops the connection at once, and stops the statement under way. */
  abort(reason = explainLoss('it was closed', this.address)): void {
    if (this.loss === undefined && this.failCall !== undefined) this.login.cancel();
    this.lose(reason);
  }

  private call<Result>(
    start: (resolve: (result: Result) => void, reject: (error: unknown) => void) => void,
  ): Promise<Result> {
    return new Promise<Result>((resolve, reject) => {
      this.checkAlive();
      this.failCall = reject;
      start(resolve, (error) => {
        const explained = explainStatement(error, this.address);
        if (explained instanceof StatementError) reject(explained);
        else this.lose(explained);
      });
    }).finally(() => (this.failCall = undefined));
  }

  private lose(error: DatabaseError): void {
    this.loss ??= error;
    this.failCall?.(this.loss);
    this.socket.destroy();
  }
}
