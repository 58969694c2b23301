// A transaction that spans subjobs. Where it can, it is an XA transaction, because in one the server refuses whatever
// would commit at once, even inside a procedure. Elsewhere, only statements that are known not to commit are sent.

import { bareCode } from '../../../model/values/sql-parameters.ts';
import { DatabaseError } from '../database-error.ts';
import type { Finish } from './ending.ts';
import { StatementError } from './faults.ts';
import { Session } from './session.ts';

const WOULD_COMMIT = 1399;
export const NAMES_TEMPORARY_TWICE = 1137;

const FIRST_SAVEPOINT = 'millrace_span';

/** Functions and triggers cannot commit. */
const NEVER_COMMITS =
  /^[\s(]*(?:insert|replace|update|delete|select|with|table|values|show|desc|describe|explain|do|savepoint|release|rollback\s+(?:work\s+)?to|(?:create|drop)\s+temporary|set(?!\s+(?:password|default|persist\w*|resource|statement)\b))\b/i;
const WOULD_COMMIT_WORDS =
  'the server would commit this at once, with all that the transaction has written. Run it before or after the ' +
  "transaction. Inside it, write-db's prepare can create, recreate and clear a table.";

export class Span implements Finish {
  private constructor(
    private readonly session: Session,
    private readonly xaId: string | undefined,
  ) {}

  static async start(session: Session, id: string): Promise<Span> {
    // A snapshot would hide, from all later subjobs, the rows and the tables that have been committed since.
    await session.run('set session transaction isolation level read committed');
    // A reader's deadlock ends the transaction, and a writer may get its turn before the subjob has stopped.
    await session.run('set autocommit = 0');
    const isXa = await startXa(session, id);
    if (!isXa) await session.run('start transaction');
    await session.run(`savepoint ${FIRST_SAVEPOINT}`);
    return new Span(session, isXa ? id : undefined);
  }

  /** Before any SQL of the user's. */
  refuseIfItMayCommit(sql: string): void {
    if (this.xaId !== undefined) return;
    const code = bareCode(sql, 'mysql');
    if (NEVER_COMMITS.test(code)) return;
    if (!/^\s*call\b/i.test(code)) throw new DatabaseError(WOULD_COMMIT_WORDS);
    throw new DatabaseError(
      'a procedure could commit all that the transaction has written, and only an XA transaction would stop it. For ' +
        'one, MySQL needs a user with SESSION_VARIABLES_ADMIN. Grant that, or call it before or after the transaction.',
    );
  }

  /** Does what would commit on a connection of its own. */
  async aside<Result>(work: (other: Session) => Promise<Result>): Promise<Result> {
    const other = await Session.open(this.session.address, 'writing');
    try {
      return await work(other);
    } finally {
      await other.close();
    }
  }

  /** Before a step that a rollback to a user's savepoint would not undo. */
  async forgetSavepoints(): Promise<void> {
    await this.session.run(`release savepoint ${FIRST_SAVEPOINT}`);
    await this.session.run(`savepoint ${FIRST_SAVEPOINT}`);
  }

  async commit(): Promise<void> {
    const steps =
      this.xaId === undefined ? ['commit'] : [`xa end '${this.xaId}'`, `xa commit '${this.xaId}' one phase`];
    for (const step of steps) await this.session.run(step);
  }

  /** A deadlock or a failed commit may have ended it already. */
  async rollBack(): Promise<void> {
    const steps = this.xaId === undefined ? ['rollback'] : [`xa end '${this.xaId}'`, `xa rollback '${this.xaId}'`];
    for (const step of steps) await refusalOf(this.session, step);
  }
}

/** Tells whether the server allowed it. */
async function startXa(session: Session, id: string): Promise<boolean> {
  // With this setting, which only MySQL has, an XA transaction may use no temporary table. Changing it takes a privilege.
  const [[, detaches] = []] = await session.select(`show variables like 'xa_detach_on_prepare'`);
  if (detaches === 'ON' && (await refusalOf(session, 'set session xa_detach_on_prepare = off'))) return false;
  return (await refusalOf(session, `xa start '${id}'`)) === undefined;
}

async function refusalOf(session: Session, sql: string): Promise<StatementError | undefined> {
  try {
    await session.run(sql);
    return undefined;
  } catch (error) {
    if (error instanceof StatementError) return error;
    throw error;
  }
}

/** Puts the server's refusals of a user's SQL in such a transaction into words. */
export function explainInSpan(error: unknown): unknown {
  if (!(error instanceof StatementError)) return error;
  if (error.errno === WOULD_COMMIT) return new DatabaseError(WOULD_COMMIT_WORDS);
  if (error.errno !== NAMES_TEMPORARY_TWICE) return error;
  return new DatabaseError(
    `${error.message}. A table that the transaction has created is a temporary one until the commit, and MySQL lets a ` +
      'statement name that only once. Create the table before the transaction, and use "clear" in it.',
  );
}
