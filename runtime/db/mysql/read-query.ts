import * as exact from '../../../model/values/exact.ts';
import { bindQuery } from '../bind-query.ts';
import type { Chunk, Parameter, Query } from '../driver.ts';
import type { Address } from './address.ts';
import { ResultStream } from './result-stream.ts';
import { Session, type Bound } from './session.ts';

export async function* readQuery(address: Address, query: Query): AsyncGenerator<Chunk> {
  const { sql, parameters } = bindQuery(query, 'mysql', placeholder);
  const session = await Session.open(address, 'set session transaction isolation level repeatable read, read only');
  try {
    const values = parameters.map((parameter) => encodeParameter(parameter, session));
    const result = new ResultStream(session, sql, values);
    for (let chunk = await result.next(); chunk !== undefined; chunk = await result.next()) yield chunk;
    await session.close();
  } finally {
    session.abort();
  }
}

/** A bare placeholder takes the type of whatever it is compared with, which could cut a timestamp to a date. */
function placeholder({ type }: Parameter): string {
  switch (type.kind) {
    case 'date':
      return 'cast(? as date)';
    case 'time':
      return 'cast(? as time(6))';
    case 'timestamp':
      return 'cast(? as datetime(6))';
    default:
      return '?';
  }
}

/** Sent as text or as a double, a wide number would be compared in floating point. */
function encodeParameter({ type, value }: Parameter, { typed }: Session): Bound {
  if (typeof value === 'object') return value;
  if (typeof value === 'boolean' || type.kind === 'int') return typed.LONGLONG(value);
  if (type.kind === 'double') return typed.DOUBLE(value);
  return type.kind === 'decimal' ? typed.NEWDECIMAL(exact.toText(value)) : value;
}
