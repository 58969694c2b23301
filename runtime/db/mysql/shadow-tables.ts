// Later subjobs of a transaction must find a new table under its own name, and creating one would commit. So until the
// commit it is a temporary table, which hides any other of that name from this connection alone. Then its rows are
// copied to a staged table, which is published as ever.

import { bareCode } from '../../../model/values/sql-parameters.ts';
import { DatabaseError } from '../database-error.ts';
import type { TableShape } from '../driver.ts';
import { createTableSql } from './create-table.ts';
import { quote, type Session } from './session.ts';
import type { Span } from './span.ts';
import { checkTableName, type StagedTables } from './staged-tables.ts';
import { findTable, type StoredTable } from './stored-table.ts';
import { namesIn } from './user-statement.ts';

interface Shadow {
  readonly shape: TableShape;
  readonly stored: StoredTable;
  readonly replaces: StoredTable | undefined;
}

const DEPENDENT_VIEWS = `select table_name from information_schema.views
  where table_schema = database() and locate(concat('.', ?), view_definition) > 0`;

export class ShadowTables {
  /** By a table's identity. */
  private readonly shadows = new Map<string, Shadow>();
  /** Both by `definitionOf`, since a loop may recreate a table thousands of times. */
  private readonly described = new Map<string, StoredTable>();
  private readonly copies = new Map<string, string>();

  constructor(
    private readonly session: Session,
    private readonly span: Span,
    private readonly staged: StagedTables,
    private readonly collation: string,
  ) {}

  find(identity: string): StoredTable | undefined {
    return this.shadows.get(identity)?.stored;
  }

  /** `found` is the table that has the name now, which may itself be a shadow. */
  async create(identity: string, shape: TableShape, found: StoredTable | undefined): Promise<void> {
    checkTableName(shape.table);
    const earlier = this.shadows.get(identity);
    if (earlier === undefined && found !== undefined) await this.refuseUnderView(found.name);
    const stored = { ...(await this.describe(shape)), name: shape.table };
    await this.span.forgetSavepoints();
    if (earlier !== undefined) await this.session.run(`drop temporary table ${quote(shape.table)}`);
    await this.session.run(this.definitionOf(shape).replace('create', 'create temporary'));
    this.shadows.set(identity, { shape, stored, replaces: earlier === undefined ? found : earlier.replaces });
  }

  /** MySQL lets a query name a temporary table only once. This gives the query with real copies in their place. */
  async overCopies(sql: string): Promise<string | undefined> {
    const names = namesIn(sql);
    const standIns: string[] = [];
    for (const { shape } of this.shadows.values()) {
      if (!names.has(shape.table.toLowerCase())) continue;
      standIns.push(`${quote(shape.table)} as (select * from ${quote(await this.copy(shape))})`);
    }
    if (standIns.length === 0) return undefined;
    const own = /^\s*with\b(?:\s+recursive\b)?/i.exec(bareCode(sql, 'mysql'))?.[0].length;
    if (own === undefined) return `with ${standIns.join(', ')} ${sql}`;
    return `${sql.slice(0, own)} ${standIns.join(', ')}, ${sql.slice(own)}`;
  }

  /** Before the commit. */
  async stage(): Promise<void> {
    for (const { shape, replaces } of this.shadows.values()) {
      const name = this.staged.add(shape.table, replaces);
      await this.span.aside((other) => other.run(createTableSql(shape, name, this.collation)));
      await this.fill(name, shape);
      await this.session.run(`drop temporary table ${quote(shape.table)}`);
    }
    this.shadows.clear();
  }

  /** The catalogue leaves temporary tables out. A short-lived real one also tries the privileges that publishing takes. */
  private async describe(shape: TableShape): Promise<StoredTable> {
    const definition = this.definitionOf(shape);
    const stored =
      this.described.get(definition) ??
      (await this.span.aside(async (other) => {
        const [first, second] = [this.staged.spareName(), this.staged.spareName()];
        await other.run(createTableSql(shape, first, this.collation));
        await other.run(`rename table ${quote(first)} to ${quote(second)}`);
        const found = await findTable(other, second);
        await other.run(`drop table ${quote(second)}`);
        return found;
      }));
    if (stored === undefined) throw new DatabaseError('it has just been dropped');
    this.described.set(definition, stored);
    return stored;
  }

  private async copy(shape: TableShape): Promise<string> {
    const definition = this.definitionOf(shape);
    const known = this.copies.get(definition);
    const name = known ?? this.staged.spareName();
    if (known === undefined) await this.span.aside((other) => other.run(createTableSql(shape, name, this.collation)));
    else await this.session.run(`delete from ${quote(name)}`);
    this.copies.set(definition, name);
    await this.fill(name, shape);
    return name;
  }

  private async fill(name: string, { table }: TableShape): Promise<void> {
    await this.session.run(`insert into ${quote(name)} select * from ${quote(table)}`);
  }

  /** A view never sees a temporary table. */
  private async refuseUnderView(table: string): Promise<void> {
    const [[view] = []] = await this.session.select(DEPENDENT_VIEWS, [quote(table)]);
    if (view === undefined) return;
    throw new DatabaseError(
      `it cannot be recreated in a transaction, since the view \`${view}\` would go on showing the old rows. Use "clear" instead.`,
    );
  }

  private definitionOf(shape: TableShape): string {
    return createTableSql(shape, shape.table, this.collation);
  }
}
