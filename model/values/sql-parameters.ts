// Finds the `:name` parameters of a query, outside its strings, quoted names and comments.

export type SqlDialect = 'sqlite' | 'mysql';

const BLOCK_COMMENT = /\/\*[^]*?(?:\*\/|$)/;
const PARAMETER = /(?<!:):([\p{L}_$][\p{L}\p{N}_$]*)/gu;

/** A doubled quote needs no rule: it reads as two strings side by side. */
const NOT_CODE: Record<SqlDialect, readonly RegExp[]> = {
  sqlite: [/'[^']*'/, /"[^"]*"/, /`[^`]*`/, /\[[^\]]*\]/, /--[^\n]*/, /#[^\n]*/, BLOCK_COMMENT],
  mysql: [/'(?:[^'\\]|\\[^])*'/, /"(?:[^"\\]|\\[^])*"/, /`[^`]*`/, /--(?=\s|$)[^\n]*/, /#[^\n]*/, BLOCK_COMMENT],
};

/** The query with spaces in place of its strings, quoted names and comments. Everything else keeps its offset. */
export function bareCode(sql: string, dialect: SqlDialect): string {
  const notCode = new RegExp(NOT_CODE[dialect].map(({ source }) => source).join('|'), 'g');
  return sql.replace(notCode, (text) => ' '.repeat(text.length));
}

/** `'C:\'` is a whole string to SQLite and `'it\'s'` is one to MySQL, so take the reading that closes every quote. */
export function likelyDialect(sql: string): SqlDialect {
  return /['"]/.test(bareCode(sql, 'sqlite')) ? 'mysql' : 'sqlite';
}

/** Each name once, in order of first use. */
export function parameterNames(sql: string, dialect = likelyDialect(sql)): string[] {
  return [...new Set(Array.from(bareCode(sql, dialect).matchAll(PARAMETER), ([text]) => text.slice(1)))];
}

/** Puts a driver's placeholder in place of each use of a parameter, from left to right. */
export function replaceParameters(sql: string, dialect: SqlDialect, placeholder: (name: string) => string): string {
  let replaced = '';
  let copied = 0;
  for (const { 0: text, index } of bareCode(sql, dialect).matchAll(PARAMETER)) {
    replaced += sql.slice(copied, index) + placeholder(text.slice(1));
    copied = index + text.length;
  }
  return replaced + sql.slice(copied);
}
