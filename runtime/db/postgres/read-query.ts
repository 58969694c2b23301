import { returnsNoRows } from '../chunk-gatherer.ts';
import { DatabaseError } from '../database-error.ts';
import type { Chunk, Query, Reading } from '../driver.ts';
import type { Address } from './address.ts';
import { Binder, type BoundQuery } from './bind-statement.ts';
import { findMoneyFormat, type MoneyFormat } from './cells.ts';
import { quote } from './names.ts';
import { ResultStream } from './result-stream.ts';
import { description, type Field } from './round-trip.ts';
import type { Session } from './session.ts';
import { begin, openTransaction } from './transaction.ts';

const ONE_SNAPSHOT = 'repeatable read, read only';
const MOST_REMEMBERED = 64;

/** The tables in use whose storage is newer than the snapshot. To it, they look empty. */
const REPLACED_TABLES = `select relation::regclass from pg_locks left join pg_class c on c.oid = relation
  where pid = pg_backend_pid() and locktype = 'relation'
    and (c.oid is null or (relkind = 'r' and relfilenode not in (0, pg_relation_filenode(relation))))`;

/** Under read committed, the statement takes its snapshot once it has its locks, and so sees a table just replaced. */
export async function* readQuery(address: Address, query: Query): AsyncGenerator<Chunk> {
  const session = await openTransaction(address, 'read committed, read only');
  try {
    const money = await findMoneyFormat(session);
    yield* chunksOf(session, await new Binder(session).bind(query), money);
  } finally {
    await session.close();
  }
}

export async function openReading(address: Address): Promise<Reading> {
  const session = await openTransaction(address, ONE_SNAPSHOT);
  const binder = new Binder(session);
  /** Their tables stay locked against being replaced until the transaction ends. */
  const checked = new Set<string>();
  let money: MoneyFormat | undefined;

  async function lockTables(sql: string): Promise<void> {
    await session.send(description(sql));
    const [[table] = []] = await session.select(REPLACED_TABLES);
    if (table === undefined) return;
    if (checked.size > 0) throw new DatabaseError(`${table} was replaced while the job was reading. Run it again.`);
    await session.run('rollback');
    await begin(session, ONE_SNAPSHOT);
    await lockTables(sql);
  }

  return {
    quoteName: quote,
    async *read(query) {
      money ??= await findMoneyFormat(session);
      const bound = await binder.bind(query);
      if (!checked.has(bound.sql)) await lockTables(bound.sql);
      if (checked.size >= MOST_REMEMBERED) checked.clear();
      checked.add(bound.sql);
      yield* chunksOf(session, bound, money);
    },
    close: () => session.close(),
  };
}

/** On a writer's connection, and so with its changes. Its transaction can go on after a failure. */
export async function* readWithin(session: Session, binder: Binder, query: Query): AsyncGenerator<Chunk> {
  await session.run('savepoint millrace_read; set local transaction_read_only = on');
  try {
    const bound = await binder.bind(query);
    // Nothing else would stop a `commit`.
    const fields: Field[] = [];
    await session.send(description(bound.sql), { onFields: (found) => fields.push(...found) });
    if (fields.length === 0) throw returnsNoRows();
    yield* chunksOf(session, bound, await findMoneyFormat(session));
  } finally {
    // The rest of a result cannot be skipped.
    if (session.isBusy) session.abort();
    else await session.run('rollback to millrace_read; release millrace_read');
  }
}

function chunksOf(session: Session, query: BoundQuery, money: MoneyFormat): AsyncGenerator<Chunk> {
  return new ResultStream(session, query, money).chunks();
}
