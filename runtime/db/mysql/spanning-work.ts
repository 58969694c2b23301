// What a connection does differently when its transaction spans subjobs.

import type { Chunk, Query, TableShape } from '../driver.ts';
import { StatementError } from './faults.ts';
import { readWithin } from './read-query.ts';
import { RESTORED_SETTINGS } from './session-options.ts';
import { quote, type Session } from './session.ts';
import { ShadowTables } from './shadow-tables.ts';
import { explainInSpan, NAMES_TEMPORARY_TWICE, type Span } from './span.ts';
import { removeLeftovers, type StagedTables } from './staged-tables.ts';
import type { StoredTable } from './stored-table.ts';
import { namesIn, runUserStatement } from './user-statement.ts';

export class SpanningWork {
  readonly shadows: ShadowTables;
  /** The words of all the SQL so far. A table that is among them may be locked until the commit. */
  private readonly used = new Set<string>();
  private hasRemovedLeftovers = false;
  private ranStatements = false;

  constructor(
    private readonly session: Session,
    private readonly span: Span,
    staged: StagedTables,
    collation: string,
  ) {
    this.shadows = new ShadowTables(session, span, staged, collation);
  }

  async removeLeftovers(): Promise<void> {
    if (!this.hasRemovedLeftovers) await removeLeftovers(this.session, (work) => this.span.aside(work));
    this.hasRemovedLeftovers = true;
  }

  create(identity: string, shape: TableShape, found: StoredTable | undefined): Promise<void> {
    // Renaming a parent also locks its children, which the transaction may have used.
    if (found !== undefined && found.referrers.length > 0) this.noticeUse(quote(shape.table));
    return this.shadows.create(identity, shape, found);
  }

  noticeUse(sql: string): void {
    for (const name of namesIn(sql)) this.used.add(name);
  }

  mayHold(table: string): boolean {
    return this.used.has(table.toLowerCase()) || this.used.has('call');
  }

  async execute(statement: Query): Promise<number> {
    this.span.refuseIfItMayCommit(statement.sql);
    this.noticeUse(statement.sql);
    this.ranStatements = true;
    try {
      return await runUserStatement(this.session, statement, { stagedTables: [], writesInPlace: false });
    } catch (error) {
      throw explainInSpan(error);
    }
  }

  async *read(query: Query): AsyncGenerator<Chunk> {
    this.span.refuseIfItMayCommit(query.sql);
    this.noticeUse(query.sql);
    try {
      yield* this.readAsEver(query);
    } catch (error) {
      // The server says so as it opens the tables, before any row.
      const isReopening = error instanceof StatementError && error.errno === NAMES_TEMPORARY_TWICE;
      const sql = isReopening ? await this.shadows.overCopies(query.sql) : undefined;
      if (sql === undefined) throw explainInSpan(error);
      yield* this.readAsEver({ ...query, sql });
    }
  }

  async endSubjob(): Promise<void> {
    if (this.ranStatements) await this.session.run(RESTORED_SETTINGS);
    this.ranStatements = false;
  }

  /** A reader's query means what it does under the server's own mode, and not under that of writers. */
  private async *readAsEver(query: Query): AsyncGenerator<Chunk> {
    await this.session.run('set @millrace_mode = @@sql_mode, sql_mode = default');
    try {
      yield* readWithin(this.session, query);
    } finally {
      // If the connection is lost, the next call says so.
      await this.session.run('set sql_mode = @millrace_mode').catch(() => undefined);
    }
  }
}
