// What a kind of database gives to readers and writers. Each kind is one folder beside this file.

import type { ColumnType, Value } from '../../model/values/column.ts';
import type { SqlDialect } from '../../model/values/sql-text.ts';

/** An embedded database answers at once, and a server later. */
type Awaitable<Result> = Result | Promise<Result>;
type Stream<Item> = Iterable<Item> | AsyncIterable<Item>;

/** Everything that a driver returns throws DatabaseError when the database, or the user's setting, is at fault. */
export interface Driver {
  /** What its URLs have before the first colon. */
  readonly scheme: string;
  /** Takes the URL apart, and opens nothing. `stop` may cut short a writer's wait for its server. */
  locate(url: string, resolvePath: (path: string) => string, stop?: AbortSignal, passwordVariable?: string): Database;
}

/** Where a node connects. */
export interface DatabaseSettings {
  readonly node: string;
  readonly url: string;
  /** The variable that gave the URL its password, to be named if there was none. */
  readonly passwordVariable?: string;
  readonly drivers: readonly Driver[];
}

export interface Database {
  /** The same for URLs that can share a connection. It is never shown. */
  readonly identity: string;
  /** As messages show it. */
  readonly name: string;
  readonly dialect: SqlDialect;
  /** Runs a query on a connection of its own, which sees only what is committed. */
  read(query: Query): Stream<Chunk>;
  /** A read-only connection that stays open for many queries, all on one snapshot of what is committed. */
  openReading(): Awaitable<Reading>;
  connect(options: ConnectOptions): Awaitable<Connection>;
}

export interface ConnectOptions {
  /** `read` will be called while this connection has uncommitted writes. */
  readonly alsoRead: boolean;
  /** It will serve one subjob after another, and nothing may commit before the last has ended. */
  readonly spansSubjobs?: boolean;
  readonly note?: (message: string) => void;
}

export interface Reading {
  /** A column's or a table's name, as it stands in SQL. */
  quoteName(name: string): string;
  /** One at a time: the result is taken to its end before the next query starts. */
  read(query: Query): Stream<Chunk>;
  /** At any point. It does not throw. */
  close(): Awaitable<void>;
}

export interface Query {
  readonly sql: string;
  readonly parameters: ReadonlyMap<string, Parameter>;
  /** It was cut from a script, so any semicolon in it belongs to the body of a trigger or a procedure. */
  readonly isOneStatement?: boolean;
  note(message: string): void;
}

export interface Parameter {
  readonly type: ColumnType;
  readonly value: Value;
}

/** A value as a database gave it, with no digit lost. Decimals, dates and times are text. */
export type Cell = string | number | bigint | Uint8Array | null;

/** A result has at least one chunk with names. A slow one has empty chunks too, so that it can be cancelled. */
export interface Chunk {
  readonly names: readonly string[] | undefined;
  /** Those of the names that the database made up for a call, where the name alone does not show it. */
  readonly madeUpNames?: readonly string[];
  readonly rows: readonly (readonly Cell[])[];
}

/**
 * The methods are called one at a time, in the order below. Nothing shows to others before `commit`. A connection that
 * spans subjobs goes through those up to `endSubjob` for each subjob that writes, and may `read` between any two.
 */
export interface Connection {
  /** The same for names that mean the same table. */
  tableIdentity(table: string): string;
  /**
   * For a database whose transactions do not keep two runs apart by themselves. It waits until no other run writes the
   * table, and keeps others from it until the connection ends.
   */
  claim?(plan: WritePlan): Promise<void>;
  /** Undefined if there is no such table. */
  describe(table: string): Awaitable<TableOutline | undefined>;
  /** Makes an empty table, in place of any that has its name. */
  create(table: TableShape): Awaitable<void>;
  /** Its columns are spelt as `describe` gave them. */
  writer(plan: WritePlan): Awaitable<TableWriter>;
  /** Ends the changes to the schema, and starts those to rows. */
  begin(): Awaitable<void>;
  clear(table: string): Awaitable<void>;
  /**
   * Runs one statement of the user's, after `begin`, and gives how many rows it changed. Rows that it returns are
   * dropped. The same text may come many times, with other parameters.
   */
  execute(statement: Query): Awaitable<number>;
  /** Throws if the connection has been lost since it was last used. */
  checkAlive(): void;
  /** Lets go of the subjob's writers, and puts back the settings that its statements may have changed. */
  endSubjob(): Awaitable<void>;
  /** Does all that can still fail, short of committing. */
  prepare(): Awaitable<void>;
  /** Closes the connection too. */
  commit(): Awaitable<void>;
  /** Undoes everything and closes, at any point. It does not throw. */
  discard(): Awaitable<void>;
  /** As those of a `Reading`, but it sees what this connection has written. */
  quoteName(name: string): string;
  read(query: Query): Stream<Chunk>;
}

export interface TableOutline {
  readonly columns: readonly string[];
  /** The other tables whose foreign keys point at it. */
  readonly referrers: readonly string[];
}

export interface TableColumn {
  readonly name: string;
  readonly type: ColumnType;
  readonly nullable: boolean;
}

export interface TableShape {
  readonly table: string;
  /** If the node names a schema. `table` is then both names, with a dot. */
  readonly place?: { readonly schema: string; readonly name: string };
  /** The user's SQL for the columns and constraints, in place of what follows from `columns` and `keys`. */
  readonly definition?: string;
  readonly columns: readonly TableColumn[];
  readonly keys: readonly string[];
}

export type WriteAction = 'insert' | 'upsert' | 'update' | 'delete';

export interface WritePlan extends TableShape {
  readonly action: WriteAction;
  /** The table's columns may round its values. */
  readonly convert?: boolean;
  note(message: string): void;
}

export interface TableWriter {
  /**
   * Applies rows, each with the plan's columns, as if one by one. Yields those that had no effect, in order. It may call
   * `onSent` once the server has been sent them all, and will be busy for a while.
   */
  apply(rows: readonly (readonly Value[])[], onSent?: () => void): Stream<Miss>;
}

export interface Miss {
  /** The row's index. */
  readonly at: number;
  /** Why it was refused. Undefined for an update or a delete that found no row. */
  readonly refusal: string | undefined;
}
