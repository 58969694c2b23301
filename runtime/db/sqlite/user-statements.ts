// Runs the statements that a user wrote, inside the subjob's transaction.

import { messageOf } from '../../../model/values/error-message.ts';
import { bareCode } from '../../../model/values/sql-parameters.ts';
import { DatabaseError } from '../database-error.ts';
import type { Cell, Query } from '../driver.ts';
import { RefusedStatement } from '../refused-statement.ts';
import { bindStatement } from './bind-statement.ts';
import { explain, isRefusal } from './faults.ts';
import { prepareQuery, type Handle, type Statement } from './library.ts';

/** Inside a transaction these fail, or do nothing and do not say so. */
const NEEDS_NO_TRANSACTION =
  /^\s*(?:vacuum\b|pragma\s+(?:\w*\s*\.\s*)?(?:wal_checkpoint|(?:foreign_keys|journal_mode|synchronous)\s*[=(]))/i;
/** A rollback is impossible without a journal, and after a kill without one on disk. */
const DROPS_JOURNAL = /\bjournal_mode\W+(?:off|memory)\b/i;
/** After any other statement, SQLite's count of changes is still that of the one before. */
const CHANGES_ROWS = /^\s*(?:insert|replace|update|delete|with)\b/i;
const MOST_KEPT = 64;

interface Prepared {
  readonly statement: Statement;
  readonly returnsRows: boolean;
  readonly changesRows: boolean;
  readonly isPragma: boolean;
}

export class UserStatements {
  private readonly prepared = new Map<string, Prepared>();
  private mayLeaveTransaction = true;

  constructor(
    private readonly handle: Handle,
    private readonly path: string,
    /** The statement that opened the transaction. */
    private readonly begin: string,
    private readonly spansSubjobs: boolean,
  ) {}

  /** From now on the transaction may hold changes. */
  forbidLeavingTransaction(): void {
    this.mayLeaveTransaction = false;
  }

  /** Gives the number of rows changed. */
  run(query: Query): number {
    const { sql, values } = bindStatement(query);
    try {
      if (!this.prepared.has(sql) && NEEDS_NO_TRANSACTION.test(bareCode(sql, 'sqlite'))) {
        this.runOutsideTransaction(sql, values);
        return 0;
      }
      const prepared = this.prepare(sql);
      if (!prepared.isPragma) this.forbidLeavingTransaction();
      return this.perform(prepared, values);
    } catch (error) {
      const fault = explain(error, this.path);
      // A trigger or a conflict clause can end the whole transaction, and later rows would be committed one by one.
      throw isRefusal(error) && this.handle.isTransaction
        ? new RefusedStatement(fault.message, messageOf(error))
        : fault;
    }
  }

  private runOutsideTransaction(sql: string, values: readonly Cell[]): void {
    if (DROPS_JOURNAL.test(sql)) {
      throw new DatabaseError('without a journal on disk, a failure could not be undone. Remove this statement.');
    }
    if (this.spansSubjobs) {
      throw new DatabaseError(
        'SQLite cannot do this inside a transaction. Remove it, or run it before or after the transaction.',
      );
    }
    if (!this.mayLeaveTransaction) {
      throw new DatabaseError(
        'SQLite cannot do this inside a transaction. Put it first in its script, or give it a run-sql of its own with no input.',
      );
    }
    this.handle.exec('commit');
    prepareQuery(this.handle, sql).all(...values);
    this.handle.exec(this.begin);
  }

  private prepare(sql: string): Prepared {
    const known = this.prepared.get(sql);
    if (known) return known;
    const code = bareCode(sql, 'sqlite');
    const statement = prepareQuery(this.handle, sql);
    const prepared = {
      statement,
      returnsRows: statement.columns().length > 0,
      changesRows: CHANGES_ROWS.test(code),
      // These two are stored in the file, and must be undone with the rest.
      isPragma: /^\s*pragma\b(?![^]*\b(?:user_version|application_id)\b)/i.test(code),
    };
    if (this.prepared.size === MOST_KEPT) this.prepared.clear();
    // A pragma may do its work while it is prepared.
    if (!prepared.isPragma) this.prepared.set(sql, prepared);
    return prepared;
  }

  private perform({ statement, returnsRows, changesRows }: Prepared, values: readonly Cell[]): number {
    if (!returnsRows) {
      const { changes } = statement.run(...values);
      return changesRows ? Number(changes) : 0;
    }
    const before = this.totalChanges();
    const rows = statement.iterate(...values)[Symbol.iterator]();
    let count = 0;
    while (rows.next().done !== true) count++;
    return this.totalChanges() === before ? 0 : count;
  }

  private totalChanges(): Cell | undefined {
    return this.prepare('select total_changes()').statement.all()[0]?.[0];
  }
}
