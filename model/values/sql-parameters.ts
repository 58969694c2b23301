// Finds the `:name` parameters of a query, outside its strings, quoted names and comments.

import { passagesOf, SQL_DIALECTS, type SqlDialect } from './sql-text.ts';
import { fillTemplate } from './template.ts';

export type { SqlDialect };

/** Neither a cast, nor the label of a block in a procedure. */
const PARAMETER = /(?<!:):(?!(?<=\w:)(?:begin|loop|while|repeat)\b)[\p{L}_$][\p{L}\p{N}_$]*/giu;
/** Brackets, and the colons that follow an operand. After a word and a space, as in `then :a`, one starts a parameter. */
const SUBSCRIPT_PART = /[[\]]|:(?<=[\p{L}_$]:|[\p{N})\]]\s*:)(?!:)/gu;
/** A cast, a dollar quote, an E'' string, a subscript or a JSON path. */
const ONLY_IN_POSTGRES = /::|#[>-](?!-)|(?<![\p{L}\p{N}_$])(?:\$[\p{L}_]*\$|[eE]'|array\s*\[)|[\p{L}\p{N}_)]\[/giu;

/** The query with spaces in place of its strings, quoted names and comments. Everything else keeps its offset. */
export function bareCode(sql: string, dialect: SqlDialect): string {
  let code = '';
  for (const { start, end } of passagesOf(sql, dialect))
    code += sql.slice(code.length, start) + ' '.repeat(end - start);
  code += sql.slice(code.length);
  return dialect === 'postgres' ? withoutSliceColons(code) : code;
}

/** `tags[1:n]` is a slice, while `tags[:n]` and `array[:a, :b]` bind. */
function withoutSliceColons(code: string): string {
  let depth = 0;
  return code.replace(SUBSCRIPT_PART, (part) => {
    if (part === ':') return depth > 0 ? ' ' : part;
    depth += part === '[' ? 1 : -1;
    return part;
  });
}

/**
 * For a text whose database is not known. `'C:\'` is a whole string to SQLite and `'it\'s'` is one to MySQL, so this
 * takes the reading that closes every quote.
 */
export function likelyDialect(sql: string): SqlDialect {
  if (/^[ \t]*delimiter[ \t]+[^\w\s'"]/im.test(sql)) return 'mysql';
  if (looksLikePostgres(sql) && closesQuotes(sql, 'postgres')) return 'postgres';
  return closesQuotes(sql, 'sqlite') ? 'sqlite' : 'mysql';
}

const closesQuotes = (sql: string, dialect: SqlDialect) => !/['"]/.test(bareCode(sql, dialect));

function looksLikePostgres(sql: string): boolean {
  // Only where comments nest does the end of one come after the end of another.
  if (/\*\/(?!\*)/.test(bareCode(sql, 'sqlite'))) return true;
  const signs = new RegExp(ONLY_IN_POSTGRES);
  let sign = signs.exec(sql);
  for (const { start, end } of passagesOf(sql, 'sqlite')) {
    if (sign !== null && sign.index <= start) return true;
    if (sign !== null && sign.index < end) {
      signs.lastIndex = end;
      sign = signs.exec(sql);
    }
  }
  return sign !== null;
}

export function isParameterName(name: string): boolean {
  return parameterNames(`:${name}`, 'sqlite')[0] === name;
}

/** Each name once, in order of first use. */
export function parameterNames(sql: string, dialect = likelyDialect(sql)): string[] {
  const names = new Set(Array.from(bareCode(sql, dialect).matchAll(PARAMETER), ([text]) => text.slice(1)));
  replaceQuotedVariables(sql, dialect, (name) => {
    names.add(name);
    return name;
  });
  return [...names];
}

/** Replaces each `${variable}` in a quoted name. To MySQL, double quotes make a string. */
export function replaceQuotedVariables(
  sql: string,
  dialect: SqlDialect,
  textOf: (name: string, quote: string) => string,
): string {
  if (!sql.includes('${')) return sql;
  let replaced = '';
  let copied = 0;
  for (const { start, end } of passagesOf(sql, dialect)) {
    const quote = sql.charAt(start);
    if (quote !== '`' && (quote !== '"' || dialect === 'mysql')) continue;
    replaced += sql.slice(copied, start) + fillTemplate(sql.slice(start, end), (name) => textOf(name, quote));
    copied = end;
  }
  return replaced + sql.slice(copied);
}

/** What to have ready for a text whose database is not known: every name that one of them would bind. */
export function possibleParameterNames(sql: string): string[] {
  return [...new Set(SQL_DIALECTS.flatMap((dialect) => parameterNames(sql, dialect)))];
}

/** What a check may insist on. With `\'` in the text, MySQL's reading may be the right one, however unlikely. */
export function certainParameterNames(sql: string): string[] {
  const names = parameterNames(sql);
  if (!sql.includes("\\'") || !closesQuotes(sql, 'mysql')) return names;
  const inMysql = parameterNames(sql, 'mysql');
  return names.filter((name) => inMysql.includes(name));
}

/** Puts a driver's placeholder in place of each use of a parameter, from left to right. `index` counts the uses from 0. */
export function replaceParameters(
  sql: string,
  dialect: SqlDialect,
  placeholder: (name: string, index: number) => string,
): string {
  let replaced = '';
  let copied = 0;
  let uses = 0;
  for (const { 0: text, index } of bareCode(sql, dialect).matchAll(PARAMETER)) {
    replaced += sql.slice(copied, index) + placeholder(text.slice(1), uses++);
    copied = index + text.length;
  }
  return replaced + sql.slice(copied);
}
