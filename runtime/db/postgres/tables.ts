// The tables of one transaction, by the names that its writers know them by.

import { DatabaseError } from '../database-error.ts';
import type { TableShape } from '../driver.ts';
import { findTable, type FoundTable } from './find-table.ts';
import { checkName, qualified } from './names.ts';
import { Replacements } from './replacements.ts';
import type { Session } from './session.ts';
import { inspectTable, type StoredTable } from './stored-table.ts';
import { TableLocks } from './table-locks.ts';

export class Tables {
  readonly locks: TableLocks;
  readonly replacements: Replacements;
  /** By id, so that a table which another run has replaced is looked at afresh. */
  private readonly inspected = new Map<string, StoredTable>();
  private readonly places = new Map<string, TableShape['place']>();

  constructor(private readonly session: Session) {
    this.locks = new TableLocks(session);
    this.replacements = new Replacements(session);
  }

  introduce({ table, place }: TableShape): void {
    this.places.set(table, place);
  }

  /** With no schema, the search path decides. */
  placeOf(table: string): { readonly schema: string | undefined; readonly name: string } {
    return this.places.get(table) ?? { schema: this.session.address.schema, name: table };
  }

  find(table: string): Promise<FoundTable | undefined> {
    const { schema, name } = this.placeOf(table);
    const replacement = this.replacements.of(table);
    if (replacement !== undefined) return findTable(this.session, replacement.old.schema, replacement.stagedName);
    return findTable(this.session, schema, checkName(name, 'its name'));
  }

  /** Waits for any other run that is writing the table, or creating it, and then keeps others waiting. */
  async findInTurn(table: string): Promise<FoundTable | undefined> {
    const schema = (await this.find(table))?.schema ?? (await this.homeSchema(table));
    await this.locks.take(qualified(schema, this.placeOf(table).name), 'exclusive');
    return this.find(table);
  }

  async existing(table: string): Promise<FoundTable> {
    const stored = await this.find(table);
    if (stored === undefined) throw new DatabaseError('it has just been dropped');
    return stored;
  }

  async inspect(table: string): Promise<StoredTable> {
    const found = await this.existing(table);
    const stored = this.inspected.get(found.id) ?? (await inspectTable(this.session, found));
    this.inspected.set(found.id, stored);
    return stored;
  }

  /** After whatever may have altered a table. */
  forget(): void {
    this.inspected.clear();
  }

  async homeSchema(table: string): Promise<string> {
    const named = this.places.get(table)?.schema;
    if (named !== undefined) return checkName(named, 'its schema');
    const [[schema = ''] = []] = await this.session.select('select current_schema()');
    if (schema === '')
      throw new DatabaseError('the search path has no schema to hold it. Add ?schema=NAME to the url.');
    return schema;
  }
}
