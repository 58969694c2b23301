// One subjob's use of one database, inside a transaction that spans subjobs.
//
// Only the writers' connection sees what earlier subjobs wrote, so readers take turns on it. Each takes its whole result
// in one turn, and so never keeps the connection while it waits for a stage. A reader must still not see what its own
// subjob writes: a query runs before the writers start, and a lookup passes on no row until it has looked up the last.

import { setImmediate as nextTurn } from 'node:timers/promises';

import type { SqlDialect } from '../../../model/values/sql-text.ts';
import type { SpillSpace } from '../../flow/spill-space.ts';
import { blame, DatabaseError } from '../database-error.ts';
import type { DbSubjob } from '../db-subjob.ts';
import type { Chunk, Connection, Database, Query, Reading } from '../driver.ts';
import { Backlog } from './backlog.ts';
import { heldDatabasesOf, type HeldDatabase, type HeldDatabases } from './held-databases.ts';
import { tablesChanged, tablesRead } from './table-names.ts';

/** How long a result that comes without a wait, as SQLite's does, may keep a cancel from being heard. */
const TURN_MS = 20;

/** A query that was turned down harms nothing, so its reader decides what becomes of the subjob. */
type Result = Backlog<Chunk> | DatabaseError;

export class Visit {
  hasWriters = false;
  hasLookups = false;
  /** Each with its node. */
  private readonly expected = new Map<Query, string>();
  private readonly fetched = new Map<Query, Result>();
  /** The node that has changed each table, by its name in lower case. */
  private readonly changers = new Map<string, string>();
  private readonly statements = new Set<string>();

  constructor(
    private readonly databases: HeldDatabases,
    readonly spillSpace: SpillSpace,
    private readonly dialect: SqlDialect,
  ) {}

  expect(known: { node: string; query: Query } | undefined): void {
    if (known === undefined) this.hasLookups = true;
    else this.expected.set(known.query, known.node);
  }

  /** For the subjob's writers. */
  hold(database: Database, node: string): HeldDatabase {
    this.hasWriters = true;
    return this.databases.hold(database, node);
  }

  /** Within the writers' first turn. */
  async fetchExpected(connection: Connection): Promise<void> {
    for (const [query, node] of this.expected) {
      try {
        this.fetched.set(query, await this.fetch(connection, query));
      } catch (error) {
        throw blame(error, node);
      }
    }
  }

  noticeChange(table: string, node: string): void {
    this.changers.set(table.toLowerCase(), node);
  }

  noticeStatement({ sql }: Query, node: string): void {
    if (!this.hasLookups || this.statements.has(sql)) return;
    this.statements.add(sql);
    for (const table of tablesChanged(sql, this.dialect)) this.noticeChange(table, node);
  }

  /** The database as a node sees it. Until something in the transaction writes it, it is read as ever. */
  seenBy(node: string, database: Database): Database {
    return {
      ...database,
      read: (query) => {
        const held = this.databases.find(database);
        return held === undefined ? database.read(query) : this.read(held, node, query);
      },
      openReading: () => {
        const held = this.databases.find(database);
        return held === undefined ? database.openReading() : this.openReading(held, node);
      },
    };
  }

  private async openReading(held: HeldDatabase, node: string): Promise<Reading> {
    const connection = await held.inTurn(node, () => held.connect());
    return {
      quoteName: (name) => connection.quoteName(name),
      read: (query) => this.read(held, node, query),
      close: () => undefined,
    };
  }

  private async *read(held: HeldDatabase, node: string, query: Query): AsyncGenerator<Chunk> {
    const result =
      this.fetched.get(query) ?? (await held.inTurn(node, async () => this.fetch(await held.connect(), query)));
    this.fetched.delete(query);
    if (result instanceof DatabaseError) throw result;
    yield* result.takeAll();
  }

  private async fetch(connection: Connection, query: Query): Promise<Result> {
    try {
      return await this.takeWhole(connection, query);
    } catch (error) {
      if (error instanceof DatabaseError && isAlive(connection)) return error;
      throw error;
    }
  }

  private async takeWhole(connection: Connection, query: Query): Promise<Backlog<Chunk>> {
    const { stop } = this.databases;
    stop.throwIfAborted();
    if (this.changers.size > 0) this.refuseOwnChanges(query);
    const result = new Backlog<Chunk>(this.spillSpace);
    let lastTurn = performance.now();
    for await (const chunk of connection.read(query)) {
      if (chunk.names !== undefined) result.put(chunk);
      if (performance.now() - lastTurn > TURN_MS) lastTurn = await nextTurn().then(() => performance.now());
      stop.throwIfAborted();
    }
    return result;
  }

  private refuseOwnChanges({ sql }: Query): void {
    for (const table of tablesRead(sql, this.dialect)) {
      const changer = this.changers.get(table);
      if (changer === undefined) continue;
      throw new DatabaseError(
        `it reads \`${table}\`, which ${changer} has begun to change, and in a transaction it would see a part of that. ` +
          "Put all of the subjob's writers after it in the flow, or look up with read-db and a map.",
      );
    }
  }
}

function isAlive(connection: Connection): boolean {
  try {
    connection.checkAlive();
    return true;
  } catch {
    return false;
  }
}

const visits = new WeakMap<DbSubjob, Map<string, Visit>>();

/** Undefined outside a transaction, and in the partitions that neither read nor write. */
export function databasesOf({ transaction, leavesWritersOut }: DbSubjob): HeldDatabases | undefined {
  return transaction === undefined || leavesWritersOut ? undefined : heldDatabasesOf(transaction);
}

/** Undefined where `databasesOf` is. */
export function visitOf(subjob: DbSubjob, { identity, dialect }: Database): Visit | undefined {
  const databases = databasesOf(subjob);
  if (databases === undefined) return undefined;
  const { stop, spillSpace } = subjob;
  if (stop === undefined || spillSpace === undefined) throw new TypeError('a transaction needs a whole subjob');
  const own = visits.get(subjob) ?? new Map<string, Visit>();
  if (own.size === 0) databases.follow(stop);
  const visit = own.get(identity) ?? new Visit(databases, spillSpace, dialect);
  visits.set(subjob, own.set(identity, visit));
  return visit;
}
