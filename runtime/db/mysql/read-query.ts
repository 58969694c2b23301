import { bareCode } from '../../../model/values/sql-parameters.ts';
import { returnsNoRows } from '../chunk-gatherer.ts';
import type { Chunk, Query, Reading } from '../driver.ts';
import type { Address } from './address.ts';
import { bindStatement } from './bind-statement.ts';
import { ResultStream } from './result-stream.ts';
import { quote, Session } from './session.ts';

const MAY_RETURN_ROWS = /^[\s(]*(?:select|with|table|values|call|show|desc|describe|explain)\b/i;

export async function* readQuery(address: Address, query: Query): AsyncGenerator<Chunk> {
  const reading = await startReading(address);
  try {
    yield* reading.read(query);
  } finally {
    await reading.close();
  }
}

export function openReading(address: Address): Promise<Reading> {
  return startReading(address, 'start transaction with consistent snapshot');
}

async function startReading(address: Address, ...statements: string[]): Promise<Reading> {
  const session = await Session.open(address, 'reading', ...statements);
  const identity = await identify(session).catch((error: unknown) => {
    session.abort();
    throw error;
  });

  async function* read(query: Query): AsyncGenerator<Chunk> {
    const { sql, values } = bindStatement(query, session);
    const result = new ResultStream(session, sql, values);
    try {
      yield* result.chunks();
    } finally {
      const { isUnderWay } = result;
      result.close();
      // It may have ended by itself, and a user may be allowed no second connection.
      if (isUnderWay) await endFromOutside(address, identity).catch(() => undefined);
    }
  }
  return { quoteName: quote, read, close: () => session.close() };
}

/** On a writer's connection, and so with its changes. That connection cannot be made read-only for a while. */
export async function* readWithin(session: Session, query: Query): AsyncGenerator<Chunk> {
  const { sql, values } = bindStatement(query, session);
  if (!MAY_RETURN_ROWS.test(bareCode(sql, 'mysql'))) throw returnsNoRows();
  const result = new ResultStream(session, sql, values);
  try {
    yield* result.chunks();
  } finally {
    result.close();
  }
}

interface Identity {
  readonly id: number;
  readonly server: string;
}

async function identify(session: Session): Promise<Identity> {
  const [[id, ...server] = []] = await session.select('select connection_id(), @@hostname, @@port, @@server_id');
  return { id: Number(id), server: server.join(' ') };
}

/** The server goes on with the query of a client that has gone, until it has a row to send. */
async function endFromOutside(address: Address, { id, server }: Identity): Promise<void> {
  const other = await Session.open(address, 'reading');
  try {
    // Behind a load balancer this may be another server, where the id is someone else's.
    if ((await identify(other)).server === server) await other.run(`kill ${id}`);
  } finally {
    await other.close();
  }
}
