// Runs a statement that a user wrote, inside the subjob's transaction as far as MySQL allows.

import { bareCode } from '../../../model/values/sql-parameters.ts';
import { DatabaseError } from '../database-error.ts';
import type { Query } from '../driver.ts';
import { bindStatement } from './bind-statement.ts';
import type { Session } from './session.ts';

const STEERS_TRANSACTION =
  /^\s*(?:begin(?!\s+not\s+atomic)|start\s+transaction|commit|rollback(?!\s+(?:work\s+)?to\b)|xa|(?:un)?lock|use|set\b.*\bautocommit)\b/is;
const COMMITS_AT_ONCE =
  /^\s*(?:(?:create|drop)(?!\s+(?:or\s+replace\s+)?temporary\b)|alter|rename|truncate|grant|revoke|analyze|optimize|repair|check|flush)\b/i;
/** A bit of the status that the server sends after each statement. */
const IN_TRANSACTION = 1;

interface Writers {
  /** The tables that they are building under other names. */
  readonly stagedTables: readonly string[];
  readonly writesInPlace: boolean;
}

/** Gives the number of rows changed. */
export async function runUserStatement(session: Session, statement: Query, writers: Writers): Promise<number> {
  const { sql, values } = bindStatement(statement, session);
  refuseUnsafe(sql, writers);
  const status = await session.perform(sql, values);
  if (status !== undefined && (status.serverStatus & IN_TRANSACTION) === 0) {
    statement.note(
      'the server committed this statement at once, with all before it, as it will any later one of its kind. A failure cannot undo them.',
    );
    await session.run('start transaction');
  }
  return status?.affectedRows ?? 0;
}

function refuseUnsafe(sql: string, { stagedTables, writesInPlace }: Writers): void {
  // The server runs what stands in a comment of the form /*!50000 … */.
  const code = bareCode(sql.replace(/^\s*\/\*M?!\d*/, ''), 'mysql');
  if (STEERS_TRANSACTION.test(code)) {
    throw new DatabaseError('the statement would take over the transaction or the database of the subjob. Remove it.');
  }
  if (/^\s*load\s+(?:data|xml)\s+(?:\w+\s+)?local\b/i.test(code)) {
    throw new DatabaseError(
      'no local file is ever sent to the server. Read it with a reader, and write it with write-db.',
    );
  }
  if (writesInPlace && COMMITS_AT_ONCE.test(code)) {
    throw new DatabaseError(
      'the server would commit this statement at once, with the rows that this subjob writes. Give it a subjob of its own.',
    );
  }
  const staged = stagedTables.find((table) => namesIn(sql).has(table.toLowerCase()));
  if (staged !== undefined) {
    throw new DatabaseError(
      `the statement names \`${staged}\`, which this subjob is still building under another name. Run it in a later subjob.`,
    );
  }
}

/** Every word and quoted name, in lower case. */
export function namesIn(sql: string): Set<string> {
  const tokens = sql.matchAll(
    /'(?:[^'\\]|\\.)*'|(?:--\s|#)[^\n]*|\/\*(?!M?!).*?\*\/|`((?:[^`]|``)*)`|([\p{L}\p{N}_$]+)/gsu,
  );
  const names = Array.from(tokens, ([, quoted, word]) => quoted?.replaceAll('``', '`') ?? word);
  return new Set(names.flatMap((name) => name?.toLowerCase() ?? []));
}
