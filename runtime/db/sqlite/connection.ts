// SQLite rolls back changes to the schema as it does rows, so one transaction covers everything.

import { DatabaseError } from '../database-error.ts';
import type {
  Cell,
  Chunk,
  Connection,
  ConnectOptions,
  Query,
  TableOutline,
  TableShape,
  TableWriter,
  WritePlan,
} from '../driver.ts';
import { createTableSql } from './create-table.ts';
import { explain, isLocked } from './faults.ts';
import { closeQuietly, isWal, LOCK_WAIT_SECONDS, openHandle, prepareQuery, quote, type Handle } from './library.ts';
import { NewFile } from './new-file.ts';
import { quoteStrictly, readWithin } from './read-query.ts';
import { tableWriter } from './table-writer.ts';
import { turnAt, type Patience } from './turn.ts';
import { UserStatements } from './user-statements.ts';

const CACHE_KIB = 64 * 1024;
const SETTINGS = `pragma foreign_keys = on; pragma cache_size = -${CACHE_KIB}`;

export class SqliteConnection implements Connection {
  private readonly borrowedIndexes: string[] = [];
  private readonly statements: UserStatements;

  private constructor(
    private readonly path: string,
    private readonly handle: Handle,
    private readonly newFile: NewFile | undefined,
    private readonly spansSubjobs: boolean,
  ) {
    const begin = newFile === undefined ? 'begin immediate' : 'begin exclusive';
    this.statements = new UserStatements(handle, path, begin, spansSubjobs);
  }

  static async open(path: string, options: ConnectOptions, patience: Patience): Promise<SqliteConnection> {
    const { alsoRead, spansSubjobs = false } = options;
    try {
      const newFile = await NewFile.claim(path, SETTINGS, patience);
      if (newFile !== undefined) return new SqliteConnection(path, newFile.handle, newFile, spansSubjobs);
      const wait = turnAt(path, 'lock', patience);
      for (;;) {
        const handle = beginUnlessLocked(path, alsoRead);
        if (handle !== undefined) return new SqliteConnection(path, handle, undefined, spansSubjobs);
        await wait();
      }
    } catch (error) {
      throw explain(error, path);
    }
  }

  /** SQLite ignores the case of ASCII letters only. */
  tableIdentity(table: string): string {
    return table.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
  }

  describe(table: string): TableOutline | undefined {
    const [kind] = this.list(
      `select type from sqlite_schema where name = ? collate nocase and type in ('table', 'view')`,
      table,
    );
    if (kind === undefined) return undefined;
    if (kind === 'view') throw new DatabaseError('it is a view, and only tables can be written');
    return {
      columns: this.list('select name from pragma_table_info(?)', table),
      referrers: this.list(
        `select s.name from sqlite_schema s, pragma_foreign_key_list(s.name) f
         where s.type = 'table' and f."table" = ? collate nocase and s.name <> f."table" collate nocase`,
        table,
      ),
    };
  }

  create(shape: TableShape): void {
    this.exec(`drop table if exists ${quote(shape.table)}; ${createTableSql(shape)}`);
  }

  writer(plan: WritePlan): TableWriter {
    this.statements.forbidLeavingTransaction();
    if (plan.action !== 'insert' && !this.hasKeyIndex(plan)) this.borrowKeyIndex(plan);
    return this.explained(() => tableWriter(this.handle, this.path, plan));
  }

  begin(): void {
    // The transaction began when the file was opened.
  }

  clear(table: string): void {
    this.exec(`delete from ${quote(table)}`);
  }

  execute(statement: Query): number {
    // An index from an earlier subjob would stand in the way of dropping its column.
    if (this.spansSubjobs && /\bdrop\b/i.test(statement.sql) && /\balter\b/i.test(statement.sql)) this.returnIndexes();
    return this.statements.run(statement);
  }

  checkAlive(): void {
    // A file has no link to lose, but a query that fills the disk may end the transaction.
    if (!this.handle.isTransaction) throw new DatabaseError(`SQLite has rolled back the changes to ${this.path}`);
  }

  endSubjob(): void {
    // Borrowed indexes stay, since a loop would build them again on each round.
  }

  prepare(): void {
    this.returnIndexes();
    this.newFile?.checkNameIsFree();
  }

  commit(): void {
    this.explained(() => {
      this.handle.exec('commit');
      if (this.newFile === undefined) this.handle.close();
      else this.newFile.publish();
    });
  }

  discard(): void {
    closeQuietly(this.handle);
    this.newFile?.discard();
  }

  quoteName(name: string): string {
    return quoteStrictly(name);
  }

  read(query: Query): Iterable<Chunk> {
    return readWithin(this.handle, this.path, query);
  }

  /** Whether some index leads straight to the rows of one key, or nearly so. */
  private hasKeyIndex({ table, keys }: WritePlan): boolean {
    const where = keys.map((key) => `${quote(key)} = 0`).join(' and ');
    const steps = this.rows(`explain query plan select 1 from ${quote(table)} where ${where}`);
    return steps.some((step) => /^SEARCH|VIRTUAL TABLE/.test(String(step.at(-1))));
  }

  /** Without an index every row would scan the table. This one is dropped again before the commit. */
  private borrowKeyIndex({ table, keys }: WritePlan): void {
    const index = quote(`millrace_keys_${this.borrowedIndexes.length}`);
    this.exec(`create index ${index} on ${quote(table)} (${keys.map(quote).join(', ')})`);
    this.borrowedIndexes.push(index);
  }

  /** One may have gone with its table. Their names stay listed, since a rollback to a savepoint may bring them back. */
  private returnIndexes(): void {
    for (const index of this.borrowedIndexes) this.exec(`drop index if exists ${index}`);
  }

  private list(sql: string, table: string): string[] {
    return this.rows(sql, table).map(([cell]) => String(cell));
  }

  private rows(sql: string, ...values: Cell[]): Cell[][] {
    return this.explained(() => prepareQuery(this.handle, sql).all(...values));
  }

  private exec(sql: string): void {
    this.explained(() => this.handle.exec(sql));
  }

  private explained<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      throw explain(error, this.path);
    }
  }
}

function beginUnlessLocked(path: string, alsoRead: boolean): Handle | undefined {
  const handle = openHandle(path, { waitSeconds: 0 });
  try {
    handle.exec(SETTINGS);
    // Writing changed pages out before the commit would lock out this subjob's reader, except in WAL mode.
    if (alsoRead && !isWal(handle)) handle.exec('pragma cache_spill = off');
    handle.exec(`begin immediate; pragma busy_timeout = ${LOCK_WAIT_SECONDS * 1000}`);
    return handle;
  } catch (error) {
    handle.close();
    if (isLocked(error)) return undefined;
    throw error;
  }
}
