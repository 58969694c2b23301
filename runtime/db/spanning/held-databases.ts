// The databases that the subjobs of one transaction write, each with the one connection that they all share.

import { messageOf } from '../../../model/values/error-message.ts';
import { JobError } from '../../run/job-error.ts';
import type { Transaction } from '../../run/transaction.ts';
import { blame } from '../database-error.ts';
import type { Connection, Database } from '../driver.ts';

export class HeldDatabase {
  private connection: Connection | undefined;
  /** The end of the work queued on the connection. Once it has failed, all later work fails the same way. */
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    readonly database: Database,
    /** The first to write it. A failed commit is reported there. */
    private readonly node: string,
  ) {}

  /** Within a turn. */
  async connect(note?: (message: string) => void): Promise<Connection> {
    return (this.connection ??= await this.database.connect({ alsoRead: false, spansSubjobs: true, note }));
  }

  /** The work must not wait for a stage, which may itself be waiting for its turn. */
  inTurn<Result>(node: string, work: () => Promise<Result>): Promise<Result> {
    const done = this.queue.then(work).catch((error: unknown) => {
      throw blame(error, node);
    });
    this.queue = done;
    return done;
  }

  prepare(): Promise<void> {
    return this.inTurn(this.node, async () => this.connection?.prepare());
  }

  commit(): Promise<void> {
    return this.inTurn(this.node, async () => {
      await this.connection?.commit();
      this.connection = undefined;
    });
  }

  async discard(): Promise<void> {
    await this.queue.catch(() => undefined);
    const { connection } = this;
    this.connection = undefined;
    await connection?.discard();
  }
}

export class HeldDatabases {
  /** By identity, in the order of their first writers. */
  private readonly held = new Map<string, HeldDatabase>();
  private readonly doom = new AbortController();
  private readonly toldApart = new Set<string>();

  constructor(transaction: Transaction) {
    transaction.hold({ kind: 'database', publish: () => this.commit(), discard: () => this.rollBack() });
  }

  /** Aborted once a subjob has stopped short. The connections outlive any one subjob, so they listen to this. */
  get stop(): AbortSignal {
    return this.doom.signal;
  }

  follow(stop: AbortSignal): void {
    if (stop.aborted) this.doom.abort(stop.reason);
    else stop.addEventListener('abort', () => this.doom.abort(stop.reason));
  }

  find({ identity }: Database): HeldDatabase | undefined {
    return this.held.get(identity);
  }

  hold(database: Database, node: string): HeldDatabase {
    const held = this.find(database) ?? new HeldDatabase(database, node);
    this.held.set(database.identity, held);
    return held;
  }

  /** True once for a URL that reaches a held database, but cannot share its connection. */
  isNewlyApart({ identity, name }: Database): boolean {
    if (this.held.has(identity) || this.toldApart.has(identity)) return false;
    const isApart = [...this.held.values()].some(({ database }) => database.name === name);
    if (isApart) this.toldApart.add(identity);
    return isApart;
  }

  private async commit(): Promise<void> {
    this.stop.throwIfAborted();
    const all = [...this.held.values()];
    for (const held of all) await held.prepare();
    for (const [at, held] of all.entries()) {
      await held.commit().catch((error: unknown) => {
        throw at === 0 ? error : afterOthers(error, all.slice(0, at));
      });
    }
  }

  private async rollBack(): Promise<void> {
    for (const held of [...this.held.values()].reverse()) await held.discard();
  }
}

function afterOthers(error: unknown, committed: readonly HeldDatabase[]): JobError {
  const names = committed.map(({ database }) => database.name).join(' and ');
  const message =
    `${messageOf(error).replace(/\.$/, '')}. ` +
    `Databases commit one after another, and the changes to ${names} had been committed by then. They stay.`;
  return JobError.from({ ...(error instanceof JobError && error.failure), message });
}

const byTransaction = new WeakMap<Transaction, HeldDatabases>();

export function heldDatabasesOf(transaction: Transaction): HeldDatabases {
  const databases = byTransaction.get(transaction) ?? new HeldDatabases(transaction);
  byTransaction.set(transaction, databases);
  return databases;
}
