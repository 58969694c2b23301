import { bareCode, replaceParameters, type SqlDialect } from '../../model/values/sql-parameters.ts';
import { DatabaseError } from './database-error.ts';
import type { Parameter, Query } from './driver.ts';

/** Turns each `:name` into a placeholder, and lists the parameters in the placeholders' order. */
export function bindQuery(
  query: Query,
  dialect: SqlDialect,
  placeholder: (parameter: Parameter) => string,
): { sql: string; parameters: Parameter[] } {
  refuseIgnoredParts(bareCode(query.sql, dialect), dialect);
  const parameters: Parameter[] = [];
  const sql = replaceParameters(query.sql, dialect, (name) => {
    const parameter = query.parameters.get(name);
    if (parameter === undefined) throw new DatabaseError(`the query uses :${name}, which is not a context variable`);
    parameters.push(parameter);
    return placeholder(parameter);
  });
  return { sql, parameters };
}

/** SQLite would skip a second statement, and take any other style of placeholder as null. */
function refuseIgnoredParts(code: string, dialect: SqlDialect): void {
  if (code.trim() === '') throw new DatabaseError('the query is empty');
  if (/;\s*[^\s;]/.test(code)) throw new DatabaseError('the query has several statements, and only one can be read');
  const stray = (dialect === 'sqlite' ? /\?|(?<![\p{L}\p{N}_$:])[@$]\w+/u : /\?/).exec(code)?.[0];
  if (stray !== undefined) {
    throw new DatabaseError(`the query has the placeholder ${stray}. Write :name to bind a context variable.`);
  }
}
