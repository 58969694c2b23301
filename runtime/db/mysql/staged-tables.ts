// MySQL commits DDL at once. So a new table is built under another name, and one atomic RENAME publishes them all.

import { DatabaseError } from '../database-error.ts';
import { StatementError } from './faults.ts';
import { quote, Session } from './session.ts';

/** The first group is the name of a lock, which the owner holds for as long as it is connected. */
const STAGED_NAME = /^(millrace_staged_[\da-f]{16})_\d+(?:_old)?$/;
const MAX_NAME_LENGTH = 64;

export interface StagedTable {
  readonly table: string;
  readonly stagedName: string;
  /** Whether a table of that name exists, and has foreign keys or not. */
  readonly replaces: { readonly hasForeignKeys: boolean } | undefined;
}

export class StagedTables {
  private readonly tables: StagedTable[] = [];
  private readonly spareNames: string[] = [];

  constructor(
    private readonly session: Session,
    /** The name of the lock that shows this run to be alive. */
    private readonly owner: string,
  ) {}

  get isEmpty(): boolean {
    return this.tables.length === 0;
  }

  /** Gives the name to create the table under. */
  add(table: string, replaces: StagedTable['replaces']): string {
    checkTableName(table);
    const stagedName = this.nextName();
    this.tables.push({ table, stagedName, replaces });
    return stagedName;
  }

  /** For a table that is never published, and is dropped at the end. */
  spareName(): string {
    const name = this.nextName();
    this.spareNames.push(name);
    return name;
  }

  /**
   * Renames each old table away and back, which takes the locks and privileges that publishing will need. It uses
   * another connection, since on the first it would commit. A table with foreign keys is left out, because renaming it
   * also locks its parents, which that transaction may hold. So is one that it `mayHold` itself.
   */
  async rehearse(mayHold: (table: string) => boolean): Promise<void> {
    const renames = this.tables
      .filter(({ table, replaces }) => replaces?.hasForeignKeys === false && !mayHold(table))
      .flatMap(({ table, stagedName }) => [rename(table, oldName(stagedName)), rename(oldName(stagedName), table)]);
    if (renames.length === 0) return;
    const other = await Session.open(this.session.address, 'writing');
    try {
      await other.run(`rename table ${renames.join(', ')}`);
    } finally {
      await other.close();
    }
  }

  async publish(): Promise<void> {
    const renames = this.tables.flatMap(({ table, stagedName, replaces }) => [
      ...(replaces === undefined ? [] : [rename(table, oldName(stagedName))]),
      rename(stagedName, table),
    ]);
    await this.session.run(`rename table ${renames.join(', ')}`);
    // The job has succeeded by now. If this fails, the next writer removes them.
    await this.discard(this.session).catch(() => undefined);
  }

  /** Takes a session, since its own may be what failed. */
  async discard(session: Session): Promise<void> {
    const names = this.tables.flatMap(({ stagedName }) => [stagedName, oldName(stagedName)]);
    await dropTables(session, [...names, ...this.spareNames]);
  }

  private nextName(): string {
    return `${this.owner}_${this.tables.length + this.spareNames.length}`;
  }
}

/** Otherwise a bad name would come to light only at the rename, after the commit. */
export function checkTableName(table: string): void {
  if (table.length > MAX_NAME_LENGTH || /^$| $|[\0\u{10000}-\u{10ffff}]/u.test(table)) {
    throw new DatabaseError(
      `the server needs a name of 1 to ${MAX_NAME_LENGTH} characters, with no emoji and no space at its end`,
    );
  }
}

/** Drops the staged tables of runs that were killed. Dropping commits, so it is done wherever `aside` says. */
export async function removeLeftovers(
  session: Session,
  aside = (work: (dropping: Session) => Promise<void>) => work(session),
): Promise<void> {
  const rows = await session.select(
    `select table_name from information_schema.tables where table_schema = database() and table_name like 'millrace%'`,
  );
  const abandoned: string[] = [];
  for (const [name = ''] of rows) {
    const owner = STAGED_NAME.exec(name)?.[1];
    if (owner === undefined) continue;
    const [[isFree] = []] = await session.select('select is_free_lock(?)', [owner]);
    if (isFree === '1') abandoned.push(name);
  }
  try {
    if (abandoned.length > 0) await aside((dropping) => dropTables(dropping, abandoned));
  } catch (error) {
    // A user who may not drop tables can still write rows.
    if (!(error instanceof StatementError)) throw error;
  }
}

const oldName = (stagedName: string) => `${stagedName}_old`;
const rename = (from: string, to: string) => `${quote(from)} to ${quote(to)}`;

/** Replaced tables may refer to one another, and MariaDB drops them one at a time. */
async function dropTables(session: Session, names: readonly string[]): Promise<void> {
  if (names.length === 0) return;
  await session.run('set @millrace_checks = @@foreign_key_checks, foreign_key_checks = 0');
  try {
    await session.run(`drop table if exists ${names.map(quote).join(', ')}`);
  } finally {
    await session.run('set foreign_key_checks = @millrace_checks');
  }
}
