import type { SqlDialect } from '../../../../model/values/sql-text.ts';
import { mentions } from '../../names.ts';

/** A `${variable}` in it is filled in as the job runs. */
export function quotedName(name: string, dialect: SqlDialect): string {
  const quote = dialect === 'postgres' ? '"' : '`';
  return quote + name.replaceAll(quote, quote + quote) + quote;
}

/** Errs towards yes: a column or a word in a string may be called the same. */
export function mayName(sql: string, name: string): boolean {
  return mentions(sql.toLowerCase(), name.toLowerCase());
}
