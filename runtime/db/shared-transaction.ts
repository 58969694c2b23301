// The one connection and transaction of all the writers that a subjob has to one database.

import type { Target } from '../run/subjob.ts';
import { blame, DatabaseError } from './database-error.ts';
import type { DbSubjob } from './db-subjob.ts';
import type { Connection, Database, Query, TableWriter } from './driver.ts';
import { onBehalfOf, prepareTables, type TableRequest } from './prepare-tables.ts';

export interface Member extends TableRequest {
  /**
   * Takes the rows gathered so far, and gives the step that writes them. Undefined if there are none. The step may call
   * `release` to let the job go on before it has ended.
   */
  takeBatch(): ((writer: TableWriter, release?: () => void) => Promise<void>) | undefined;
}

export type Execute = (statement: Query) => Promise<number>;

/** A node that runs statements of its own. */
export interface Guest {
  /** Takes what has gathered so far, and gives the step that runs it. Undefined if there is nothing. */
  takeWork(): ((execute: Execute) => Promise<void>) | undefined;
}

/** Both are keyed by a database's identity. */
interface Usage {
  readonly transactions: Map<string, SharedTransaction>;
  readonly read: Set<string>;
}

const usages = new WeakMap<DbSubjob, Usage>();

function usageOf(subjob: DbSubjob): Usage {
  const usage = usages.get(subjob) ?? { transactions: new Map<string, SharedTransaction>(), read: new Set<string>() };
  usages.set(subjob, usage);
  return usage;
}

export function announceReader(subjob: DbSubjob, database: Database): void {
  usageOf(subjob).read.add(database.identity);
}

/** Faults of the connection as a whole are reported at the `node` that asked first. */
export function sharedTransaction(subjob: DbSubjob, database: Database, node: string): SharedTransaction {
  const { transactions, read } = usageOf(subjob);
  let transaction = transactions.get(database.identity);
  if (transaction === undefined) {
    const note = (message: string) => subjob.note(node, message);
    transaction = new SharedTransaction(node, async () =>
      database.connect({ alsoRead: read.has(database.identity), note }),
    );
    transactions.set(database.identity, transaction);
    subjob.enlist(transaction);
  }
  return transaction;
}

class SharedTransaction implements Target {
  readonly kind = 'database';
  private readonly members: (Member | Guest)[] = [];
  private writers = new Map<Member, TableWriter>();
  private connection: Connection | undefined;
  private isDiscarded = false;
  private isExecuting = false;
  /** The end of the work queued on the connection. Once it has failed, all later work fails the same way. */
  private queue: Promise<void> = Promise.resolve();

  constructor(
    private readonly node: string,
    private readonly connect: () => Promise<Connection>,
  ) {}

  join(member: Member | Guest): void {
    if (this.connection !== undefined) throw new Error(`a node was created after ${this.node} opened its database`);
    this.members.push(member);
  }

  open(): Promise<void> {
    return this.inTurn(async () => {
      this.connection = await this.connect();
      this.writers = await prepareTables(
        this.connection,
        this.members.filter((member) => 'plan' in member),
      );
    });
  }

  /** The job may read on while the server works on the last batch. If that fails, so does the next call. */
  flush(): Promise<void> {
    return new Promise((resolve, reject) => void this.drain(resolve).then(resolve, reject));
  }

  /** Resolves when all that has been gathered is written. */
  drain(release?: () => void): Promise<void> {
    return this.inTurn(async () => {
      this.opened().checkAlive();
      // All are taken at one instant: a child row that arrives during the writing must wait for its parent.
      const steps = this.members.flatMap((member) => this.takeStep(member) ?? []);
      for (const step of steps) await step(step === steps.at(-1) ? release : undefined);
    });
  }

  async prepare(): Promise<void> {
    await this.drain();
    await this.inTurn(async () => this.opened().prepare());
  }

  publish(): Promise<void> {
    return this.inTurn(async () => {
      await this.opened().commit();
      this.connection = undefined;
    });
  }

  async discard(): Promise<void> {
    this.isDiscarded = true;
    // A user's statement may run for hours.
    if (!this.isExecuting) await this.queue.catch(() => undefined);
    const { connection } = this;
    this.connection = undefined;
    await connection?.discard();
  }

  private async execute(statement: Query): Promise<number> {
    this.refuseIfDiscarded();
    this.isExecuting = true;
    try {
      const changed = await this.opened().execute(statement);
      // Whatever followed would run outside the transaction.
      this.refuseIfDiscarded();
      return changed;
    } finally {
      this.isExecuting = false;
    }
  }

  private refuseIfDiscarded(): void {
    if (this.isDiscarded) throw new DatabaseError('the subjob has stopped');
  }

  private takeStep(member: Member | Guest): ((release?: () => void) => Promise<void>) | undefined {
    if (!('plan' in member)) {
      const work = member.takeWork();
      return work && (() => work((statement) => this.execute(statement)));
    }
    const [send, writer] = [member.takeBatch(), this.writers.get(member)];
    return send && writer && ((release) => onBehalfOf(member, () => send(writer, release)));
  }

  private opened(): Connection {
    if (this.connection === undefined) throw new Error(`the database of ${this.node} is not open`);
    return this.connection;
  }

  private inTurn(work: () => Promise<void>): Promise<void> {
    this.queue = this.queue.then(work).catch((error: unknown) => {
      throw blame(error, this.node);
    });
    return this.queue;
  }
}
