import { DatabaseError } from '../database-error.ts';
import type { Chunk, Connection, Query, TableOutline, TableShape, TableWriter, WritePlan } from '../driver.ts';
import type { Address } from './address.ts';
import { createTableSql } from './create-table.ts';
import { commitAll, discardAll, plainFinish, type Finish } from './ending.ts';
import { Loader } from './loader.ts';
import { RunLocks } from './run-locks.ts';
import { quote, Session } from './session.ts';
import { Span } from './span.ts';
import { SpanningWork } from './spanning-work.ts';
import { removeLeftovers, StagedTables } from './staged-tables.ts';
import { findTable, type StoredTable } from './stored-table.ts';
import { tableWriter } from './table-writer.ts';
import { runUserStatement } from './user-statement.ts';

interface Server {
  readonly maxPacketBytes: number;
  readonly ignoresTableCase: boolean;
  /** One that compares by code point and counts trailing spaces. Empty if it has none. */
  readonly exactCollation: string;
}

export class MysqlConnection implements Connection {
  private readonly staged: StagedTables;
  private readonly loader: Loader;
  private readonly finish: Finish;
  /** Only for a transaction that spans subjobs. */
  private readonly spanning: SpanningWork | undefined;
  /** By a table's identity. */
  private readonly stagedNames = new Map<string, string>();
  /** By the name that a table has now. */
  private readonly found = new Map<string, StoredTable | undefined>();
  private writers = 0;
  private writesInPlace = false;
  private ranStatements = false;

  private constructor(
    private readonly session: Session,
    private readonly server: Server,
    private readonly locks: RunLocks,
    span: Span | undefined,
    private readonly stop: AbortSignal | undefined,
  ) {
    stop?.addEventListener('abort', this.interrupt);
    this.staged = new StagedTables(session, locks.owner);
    this.loader = new Loader(session, server.maxPacketBytes);
    this.finish = span ?? plainFinish(session);
    this.spanning = span && new SpanningWork(session, span, this.staged, server.exactCollation);
  }

  static async open(address: Address, spansSubjobs: boolean, stop?: AbortSignal): Promise<MysqlConnection> {
    if (address.database === '') throw new DatabaseError(`the url needs a database, as in ${address.place}/shop`);
    const session = await Session.open(address, 'writing');
    try {
      const [server, locks] = [await describeServer(session), await RunLocks.open(session)];
      const span = spansSubjobs ? await Span.start(session, locks.owner) : undefined;
      return new MysqlConnection(session, server, locks, span, stop);
    } catch (error) {
      session.abort();
      throw error;
    }
  }

  tableIdentity(table: string): string {
    return this.server.ignoresTableCase ? table.toLowerCase() : table;
  }

  claim(plan: WritePlan): Promise<void> {
    this.stop?.throwIfAborted();
    const onWait = () => plan.note(`waiting for another run to finish writing \`${plan.table}\`.`);
    return this.locks.claimTable(
      this.tableIdentity(this.session.address.database),
      this.tableIdentity(plan.table),
      onWait,
    );
  }

  async describe(table: string): Promise<TableOutline | undefined> {
    const stored = await this.find(table);
    if (stored === undefined) return undefined;
    return {
      columns: stored.columns.map(({ name }) => name),
      referrers: stored.referrers.filter((name) => name !== stored.name && this.shadowOf(name) === undefined),
    };
  }

  async create(shape: TableShape): Promise<void> {
    const { exactCollation } = this.server;
    if (exactCollation === '') {
      throw new DatabaseError('creating it needs MySQL 8.0.17 or MariaDB 10.2, or later, to compare text exactly');
    }
    const found = await this.find(shape.table);
    if (this.spanning) return this.spanning.create(this.tableIdentity(shape.table), shape, found);
    const stagedName = this.staged.add(shape.table, found);
    await this.session.run(createTableSql(shape, stagedName, exactCollation));
    this.stagedNames.set(this.tableIdentity(shape.table), stagedName);
  }

  async writer(plan: WritePlan): Promise<TableWriter> {
    const stored = await this.find(plan.table);
    if (stored === undefined) throw new DatabaseError('it has just been dropped');
    const { maxPacketBytes } = this.server;
    const options = { maxPacketBytes, batchName: batchName(this.writers++), loader: this.loader };
    const writer = await tableWriter(this.session, plan, stored, options);
    const name = this.currentName(plan.table);
    if (name !== plan.table) return underFinalName(writer, name, plan.table);
    if (this.shadowOf(plan.table) !== undefined) return writer;
    this.writesInPlace = true;
    this.spanning?.noticeUse(quote(plan.table));
    return writer;
  }

  async begin(): Promise<void> {
    // After the claims, since the server holds those of a killed run until it has undone that run's rows.
    if (this.spanning) return this.spanning.removeLeftovers();
    await removeLeftovers(this.session);
    await this.session.run('start transaction');
  }

  /** TRUNCATE would be faster, but it commits. */
  async clear(table: string): Promise<void> {
    await this.session.run(`delete from ${quote(this.currentName(table))}`);
  }

  execute(statement: Query): Promise<number> {
    this.ranStatements = true;
    if (this.spanning) return this.spanning.execute(statement);
    const stagedTables = [...this.stagedNames.keys()];
    return runUserStatement(this.session, statement, { stagedTables, writesInPlace: this.writesInPlace });
  }

  checkAlive(): void {
    this.session.checkAlive();
  }

  async endSubjob(): Promise<void> {
    const batches = Array.from({ length: this.writers }, (_, number) => batchName(number));
    this.writers = 0;
    if (batches.length > 0) await this.session.run(`drop temporary table if exists ${batches.join(', ')}`);
    await this.spanning?.endSubjob();
  }

  async prepare(): Promise<void> {
    await this.spanning?.shadows.stage();
    // The rename follows the commit, so its failure would leave the other tables changed.
    if (this.spanning || this.writesInPlace)
      await this.staged.rehearse((table) => this.spanning?.mayHold(table) === true);
    await this.session.run('do 0');
  }

  commit(): Promise<void> {
    // Cutting a commit short would leave its outcome unknown.
    this.stop?.removeEventListener('abort', this.interrupt);
    return commitAll(this.session, this.staged, this.locks, this.finish, this.writesInPlace || this.ranStatements);
  }

  discard(): Promise<void> {
    this.stop?.removeEventListener('abort', this.interrupt);
    this.interrupt();
    return discardAll(this.session, this.staged, this.locks, this.finish);
  }

  quoteName(name: string): string {
    return quote(name);
  }

  read(query: Query): AsyncIterable<Chunk> {
    if (this.spanning === undefined) throw new TypeError('only a connection that spans subjobs is read');
    return this.spanning.read(query);
  }

  /** Fails the call that is under way, if any, since it may be waiting for a lock. */
  private readonly interrupt = (): void => {
    if (this.session.isBusy) this.session.abort();
  };

  private async find(table: string): Promise<StoredTable | undefined> {
    const shadow = this.shadowOf(table);
    if (shadow !== undefined) return shadow;
    const name = this.currentName(table);
    if (!this.found.has(name)) this.found.set(name, await findTable(this.session, name));
    return this.found.get(name);
  }

  private shadowOf(table: string): StoredTable | undefined {
    return this.spanning?.shadows.find(this.tableIdentity(table));
  }

  private currentName(table: string): string {
    return this.stagedNames.get(this.tableIdentity(table)) ?? table;
  }
}

const batchName = (number: number) => `millrace_batch_${number}`;

async function describeServer(session: Session): Promise<Server> {
  const [[maxPacket, lowerCaseTableNames, exactCollation = ''] = []] = await session.select(
    `select @@max_allowed_packet, @@lower_case_table_names, min(collation_name)
     from information_schema.collations where collation_name in ('utf8mb4_0900_bin', 'utf8mb4_nopad_bin')`,
  );
  return { maxPacketBytes: Number(maxPacket), ignoresTableCase: lowerCaseTableNames !== '0', exactCollation };
}

/** Messages name the table that the user knows. */
function underFinalName(writer: TableWriter, stagedName: string, table: string): TableWriter {
  const renamed = (text: string) => text.replaceAll(stagedName, () => table);
  return {
    async *apply(rows, onSent) {
      try {
        for await (const { at, refusal } of writer.apply(rows, onSent))
          yield { at, refusal: refusal && renamed(refusal) };
      } catch (error) {
        throw error instanceof DatabaseError ? new DatabaseError(renamed(error.message)) : error;
      }
    },
  };
}
