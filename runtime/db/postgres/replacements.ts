// Dropping a table locks out its readers until the commit, and the subjob itself may be one of them. So a table that
// replaces another is built beside it, inside the transaction, and takes its name after the last row.

import { randomBytes } from 'node:crypto';

import { DatabaseError } from '../database-error.ts';
import type { FoundTable } from './find-table.ts';
import { MAX_NAME_BYTES, qualified, quote } from './names.ts';
import type { Session } from './session.ts';

const DEPENDENT_VIEWS = `select ev_class::regclass from pg_depend join pg_rewrite r on r.oid = objid
  where classid = 'pg_rewrite'::regclass and refclassid = 'pg_class'::regclass and refobjid = $1 and ev_class <> $1`;

interface Replacement {
  readonly old: FoundTable;
  /** Without its schema. */
  readonly name: string;
  readonly stagedName: string;
}

export class Replacements {
  private readonly byTable = new Map<string, Replacement>();
  private readonly placed = new Map<string, Replacement>();

  constructor(private readonly session: Session) {}

  get arePending(): boolean {
    return this.byTable.size > 0;
  }

  areNamedIn(sql: string): boolean {
    if (this.byTable.size === 0) return false;
    const text = sql.toLowerCase();
    const words = new Set(text.match(/[\p{L}\p{N}_$]+/gu));
    const names = Array.from(this.byTable.values(), ({ name }) => name.toLowerCase());
    return names.some((name) => words.has(name) || text.includes(quote(name)));
  }

  of(table: string): Replacement | undefined {
    return this.byTable.get(table);
  }

  /** Gives the name to create the table under. What would stop the drop is found now, and not after the last row. */
  async add(table: string, name: string, old: FoundTable): Promise<string> {
    const pending = this.byTable.get(table);
    if (pending !== undefined) {
      // An earlier subjob has replaced it already, so `old` is that replacement, which nobody else has seen.
      await this.session.run(`drop table ${old.sqlName}`);
      return pending.stagedName;
    }
    const [[view] = []] = await this.session.select(DEPENDENT_VIEWS, [old.id]);
    const refuse = (why: string) => new DatabaseError(`it cannot be recreated ${why}. Use "clear" instead.`);
    if (view !== undefined) throw refuse(`while the view \`${view}\` depends on it`);
    if (old.isPartition) throw refuse('while it is a partition of another table');
    if (!old.isOwned) throw refuse('by a user who does not own it');
    const stagedName = `millrace_staged_${randomBytes(8).toString('hex')}`;
    this.byTable.set(table, { old, name, stagedName });
    return stagedName;
  }

  /** They are dropped together, since they may have foreign keys to each other. */
  async putInPlace(): Promise<void> {
    if (this.byTable.size === 0) return;
    await this.session.run(`drop table ${Array.from(this.byTable.values(), ({ old }) => old.sqlName).join(', ')}`);
    for (const { old, name, stagedName } of this.byTable.values()) {
      await this.session.run(`alter table ${qualified(old.schema, stagedName)} rename to ${quote(name)}`);
      const index = `${name}_pkey`;
      if (Buffer.byteLength(index) > MAX_NAME_BYTES) continue;
      const staged = qualified(old.schema, `${stagedName}_pkey`);
      await this.session.runIfAble(`alter index if exists ${staged} rename to ${quote(index)}`);
    }
    for (const [table, replacement] of this.byTable) this.placed.set(table, replacement);
    this.byTable.clear();
  }

  /** A rollback to a savepoint may have brought the old tables back. */
  async noticeUndone(): Promise<void> {
    for (const [table, replacement] of this.placed) {
      const staged = qualified(replacement.old.schema, replacement.stagedName);
      const [[found = ''] = []] = await this.session.select('select to_regclass($1)', [staged]);
      if (found !== '') this.byTable.set(table, replacement);
    }
  }
}
