// Starts a transaction in which values have one text form, whatever the server, the database or the role has set.

import { DatabaseError } from '../database-error.ts';
import type { Address } from './address.ts';
import { Session } from './session.ts';

/** They end with the transaction, so that they do not reach other clients of a connection pooler. */
const SETTINGS = `set local client_encoding = 'UTF8'; set local datestyle = 'ISO'; set local timezone = 'UTC';
  set local intervalstyle = 'postgres'; set local bytea_output = 'hex'; set local extra_float_digits = 3;
  set local standard_conforming_strings = on; set local array_nulls = on; set local client_min_messages = notice;
  set local idle_in_transaction_session_timeout = 0;
  select set_config(name, '50s', true) from pg_settings where name = 'lock_timeout' and source = 'default'`;

/** The server then notices a killed client in the middle of a statement. It needs version 14, and not Windows. */
const WATCH_CLIENT = `set local client_connection_check_interval = '1s'`;

/** The rest of the path stays, since it holds the types and operators of extensions. */
const SCHEMA_FIRST = `select set_config('search_path', concat_ws(', ', quote_ident(nspname),
    nullif(nullif(current_setting('search_path'), '""'), '')), true), has_schema_privilege(oid, 'usage')
  from pg_namespace where nspname = $1`;

export type Mode = 'read committed, read write' | 'read committed, read only' | 'repeatable read, read only';

export async function openTransaction(address: Address, mode: Mode): Promise<Session> {
  const session = await Session.open(address);
  try {
    await begin(session, mode);
    return session;
  } catch (error) {
    session.abort();
    throw error;
  }
}

export async function begin(session: Session, mode: Mode): Promise<void> {
  await session.run(`begin isolation level ${mode}; ${SETTINGS}`);
  await session.runIfAble(WATCH_CLIENT);
  await putSchemaFirst(session);
}

/** After a user's statements. A dump, for one, empties the search path. */
export async function restoreSettings(session: Session): Promise<void> {
  await session.run(`set local search_path to default; ${SETTINGS}`);
  await putSchemaFirst(session);
}

async function putSchemaFirst(session: Session): Promise<void> {
  const { schema, place, user } = session.address;
  if (schema === undefined) return;
  // The server would pass over such a schema in silence, and find a table of the same name in another.
  const [[, mayUse] = []] = await session.select(SCHEMA_FIRST, [schema]);
  if (mayUse === undefined) throw new DatabaseError(`PostgreSQL at ${place} has no schema \`${schema}\``);
  if (mayUse !== 't') throw new DatabaseError(`${user} lacks the USAGE privilege on the schema \`${schema}\``);
}
