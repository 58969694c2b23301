import type { SqlDialect } from '../../../../model/values/sql-text.ts';

/** A `${variable}` in it is filled in as the job runs. */
export function quoted(name: string, dialect: SqlDialect): string {
  const quote = dialect === 'postgres' ? '"' : '`';
  return quote + name.replaceAll(quote, quote + quote) + quote;
}

/** Errs towards yes: a column or a word in a string may be called the same. */
export function mentions(sql: string, name: string): boolean {
  const escaped = name.replace(/[^\p{L}\p{N}_]/gu, (mark) => `\\u{${(mark.codePointAt(0) ?? 0).toString(16)}}`);
  return new RegExp(`(?<![\\p{L}\\p{N}_])${escaped}(?![\\p{L}\\p{N}_])`, 'iu').test(sql);
}
