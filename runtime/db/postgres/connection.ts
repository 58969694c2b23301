// One transaction holds everything, the changes to the schema too, so a run that dies leaves nothing to clear up.

import { DatabaseError } from '../database-error.ts';
import type { Chunk, Connection, Query, TableOutline, TableShape, TableWriter, WritePlan } from '../driver.ts';
import type { Address } from './address.ts';
import { Binder } from './bind-statement.ts';
import { findMoneyFormat } from './cells.ts';
import { createTableSql } from './create-table.ts';
import { StatementError } from './faults.ts';
import { columnNamesOf, referrersOf, type FoundTable } from './find-table.ts';
import { qualified, quote } from './names.ts';
import { readWithin } from './read-query.ts';
import { countIn, statement } from './round-trip.ts';
import type { Session } from './session.ts';
import { reviewPlan, tableWriter } from './table-writer.ts';
import { Tables } from './tables.ts';
import { openTransaction, restoreSettings } from './transaction.ts';

const CHANGES_ROWS = /^(?:INSERT|UPDATE|DELETE|MERGE) /;
const ALTERS_NOTHING = /^(?:SAVEPOINT|RELEASE|ROLLBACK|TRUNCATE TABLE|ANALYZE|SET)$/;

export class PostgresConnection implements Connection {
  private readonly tables: Tables;
  private readonly binder: Binder;
  /** Made once the tables are locked, and again after whatever may have altered one. */
  private readonly writers = new Map<WritePlan, TableWriter>();
  /** By id, the definitions of the tables that earlier subjobs have made, and that nothing can have altered since. */
  private readonly made = new Map<string, string>();
  /** Tables that an earlier subjob has recreated still wait beside the old ones. */
  private hasEarlierReplacements = false;
  private ranStatements = false;
  private transactionId = '';

  private readonly interrupt = () => this.session.abort();

  private constructor(
    private readonly session: Session,
    private readonly spansSubjobs: boolean,
    private readonly stop: AbortSignal | undefined,
  ) {
    stop?.addEventListener('abort', this.interrupt);
    if (stop?.aborted) this.interrupt();
    this.tables = new Tables(session);
    this.binder = new Binder(session);
  }

  static async open(address: Address, spansSubjobs: boolean, stop?: AbortSignal): Promise<PostgresConnection> {
    return new PostgresConnection(await openTransaction(address, 'read committed, read write'), spansSubjobs, stop);
  }

  tableIdentity(table: string): string {
    return table;
  }

  /** Runs take turns once their tables are known, in `begin`. */
  claim(plan: WritePlan): Promise<void> {
    this.tables.introduce(plan);
    return Promise.resolve();
  }

  async describe(table: string): Promise<TableOutline | undefined> {
    const stored = (await this.tables.find(table)) ?? (await this.tables.findInTurn(table));
    if (stored === undefined) return undefined;
    const referrers = await referrersOf(this.session, stored);
    return {
      columns: await columnNamesOf(this.session, stored),
      referrers: referrers.filter((referrer) => this.tables.replacements.of(referrer) === undefined),
    };
  }

  async create(shape: TableShape): Promise<void> {
    const old = await this.tables.findInTurn(shape.table);
    const definition = createTableSql(shape, '');
    if (old !== undefined && this.made.get(old.id) === definition && shape.definition === undefined) {
      // Each new table holds locks until the commit, and a long loop would use up the server's.
      await this.session.run(`truncate ${old.sqlName}`);
      return;
    }
    const own = this.tables.placeOf(shape.table).name;
    const name = old === undefined ? own : await this.tables.replacements.add(shape.table, own, old);
    await this.session.run(
      createTableSql(shape, qualified(old?.schema ?? (await this.tables.homeSchema(shape.table)), name)),
    );
    if (this.spansSubjobs) this.made.set((await this.tables.existing(shape.table)).id, definition);
  }

  async writer(plan: WritePlan): Promise<TableWriter> {
    const stored = await this.tables.inspect(plan.table);
    reviewPlan(plan, stored);
    // A trigger may use a replaced table, and the foreign keys of one must not hold back a change.
    if (this.hasEarlierReplacements && (stored.hasTriggers || (await this.isReferredToByReplaced(stored)))) {
      await this.replaceTables();
    }
    this.tables.locks.want(
      qualified(stored.schema, this.tables.placeOf(plan.table).name),
      plan.action === 'insert' ? 'shared' : 'exclusive',
    );
    return { apply: (rows) => this.apply(plan, rows) };
  }

  async begin(): Promise<void> {
    // Compiling would take longer than the statement of any batch.
    await this.session.run('set local jit = off');
    await this.tables.locks.takeWanted('exclusive');
  }

  /** TRUNCATE would be faster, but it locks out readers, and shows an empty table to those with an older snapshot. */
  async clear(table: string): Promise<void> {
    const stored = (await this.tables.findInTurn(table)) ?? (await this.tables.existing(table));
    for (const referrer of await referrersOf(this.session, stored)) {
      const doomed = this.tables.replacements.of(referrer)?.old;
      if (doomed !== undefined) await this.session.run(`delete from ${doomed.sqlName}`);
    }
    await this.session.run(`delete from ${stored.sqlName}`);
  }

  async execute(query: Query): Promise<number> {
    // A statement that names a recreated table means the new one, as does any procedure that a later subjob calls.
    if (this.hasEarlierReplacements || this.tables.replacements.areNamedIn(query.sql)) await this.replaceTables();
    this.ranStatements = true;
    const { sql, values } = await this.binder.bind(query);
    const [tag = ''] = await this.session.send(statement(sql, values));
    if (CHANGES_ROWS.test(tag)) return countIn(tag);
    if (tag === 'ROLLBACK') await this.tables.replacements.noticeUndone();
    if (!ALTERS_NOTHING.test(tag)) this.made.clear();
    if (!tag.startsWith('SELECT')) this.forgetTables();
    return 0;
  }

  checkAlive(): void {
    this.session.checkAlive();
  }

  async endSubjob(): Promise<void> {
    this.writers.clear();
    this.hasEarlierReplacements = this.tables.replacements.arePending;
    if (this.ranStatements) await restoreSettings(this.session);
    this.ranStatements = false;
  }

  async prepare(): Promise<void> {
    await this.session.run('set constraints all immediate');
    await this.replaceTables();
    this.transactionId = (await this.session.select('select txid_current()'))[0]?.[0] ?? '';
    // Once the subjob starts to publish, a cancel must not come between its targets.
    this.stop?.removeEventListener('abort', this.interrupt);
  }

  async commit(): Promise<void> {
    this.session.checkAlive();
    const [tag] = await this.session.run('commit').catch((error: unknown) => {
      if (error instanceof StatementError || !(error instanceof DatabaseError)) throw error;
      throw new DatabaseError(
        `${error.message} during the commit, so it is unknown whether the changes were saved. ` +
          `Before you run the job again, ask the server: select txid_status(${this.transactionId})`,
      );
    });
    if (tag !== 'COMMIT') throw new DatabaseError('PostgreSQL rolled the changes back, since a statement had failed');
    await this.session.close();
  }

  discard(): Promise<void> {
    return this.session.close();
  }

  quoteName(name: string): string {
    return quote(name);
  }

  async *read(query: Query): AsyncGenerator<Chunk> {
    if (this.hasEarlierReplacements) await this.replaceTables();
    yield* readWithin(this.session, this.binder, query);
  }

  private async *apply(plan: WritePlan, rows: Parameters<TableWriter['apply']>[0]) {
    let writer = this.writers.get(plan);
    if (writer === undefined) {
      await this.tables.locks.takeWanted('shared');
      writer = tableWriter(
        this.session,
        plan,
        await this.tables.inspect(plan.table),
        await findMoneyFormat(this.session),
      );
      this.writers.set(plan, writer);
    }
    const stagedName = this.tables.replacements.of(plan.table)?.stagedName ?? plan.table;
    for await (const { at, refusal } of writer.apply(rows)) {
      yield { at, refusal: refusal?.replaceAll(stagedName, () => plan.table) };
    }
  }

  private async isReferredToByReplaced(stored: FoundTable): Promise<boolean> {
    const referrers = await referrersOf(this.session, stored);
    return referrers.some((referrer) => this.tables.replacements.of(referrer) !== undefined);
  }

  private async replaceTables(): Promise<void> {
    this.hasEarlierReplacements = false;
    await this.tables.replacements.putInPlace();
    this.forgetTables();
  }

  private forgetTables(): void {
    this.tables.forget();
    this.writers.clear();
  }
}
