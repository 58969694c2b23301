import { DatabaseError } from './database-error.ts';

const MYSQL_ERRNO = 1146;
const POSTGRES_STATE = '42P01';

/**
 * Whether a query failed for want of a table, or of SQLite's file. It imports no driver, since a script carries only
 * those that it uses.
 */
export function isMissingTable(error: unknown): error is DatabaseError {
  if (!(error instanceof DatabaseError)) return false;
  if ('errno' in error) return error.errno === MYSQL_ERRNO;
  // The same state serves for a table that a column names, but that the query does not read.
  if ('state' in error) return error.state === POSTGRES_STATE && !error.message.includes('FROM');
  return /^no such table: |^(?:\/|[A-Za-z]:\\|\\\\).* does not exist$/.test(error.message);
}
