// Which tables a statement names, in lower case. These err towards too many: an alias may be among them.

import { passagesOf, type SqlDialect } from '../../../model/values/sql-text.ts';

interface Token {
  readonly text: string;
  readonly isQuoted: boolean;
}

const BEFORE_READ = new Set(['from', 'join', 'straight_join', 'table']);
const BEFORE_CHANGED = new Set(['insert', 'replace', 'update', 'delete', 'merge', 'truncate', 'table']);
const AFTER_TABLES = new Set(['select', 'where', 'set', 'values', 'group', 'order', 'having', 'limit', 'returning']);

export const tablesRead = (sql: string, dialect: SqlDialect) => namesAfter(BEFORE_READ, sql, dialect);
export const tablesChanged = (sql: string, dialect: SqlDialect) => namesAfter(BEFORE_CHANGED, sql, dialect);

function namesAfter(openers: ReadonlySet<string>, sql: string, dialect: SqlDialect): Set<string> {
  const names = new Set<string>();
  const outer: boolean[] = [];
  let isAmongTables = false;
  for (const { text, isQuoted } of tokensOf(sql, dialect)) {
    const word = isQuoted ? '' : text;
    if (word === '(') outer.push(isAmongTables);
    else if (word === ')') isAmongTables = outer.pop() ?? false;
    else if (openers.has(word)) isAmongTables = true;
    else if (AFTER_TABLES.has(word)) isAmongTables = false;
    else if (isAmongTables) names.add(text);
  }
  return names;
}

function* tokensOf(sql: string, dialect: SqlDialect): Generator<Token> {
  let at = 0;
  let quoted = '';
  for (const { start, end } of passagesOf(sql, dialect)) {
    yield* wordsOf(sql.slice(at, start));
    const mark = sql.charAt(start);
    at = end;
    if (!'"`['.includes(mark)) continue;
    quoted += sql.slice(start + 1, end - 1);
    // A doubled quote reads as two passages side by side.
    if (sql.charAt(end) === mark) {
      quoted += mark;
      continue;
    }
    yield { text: quoted.toLowerCase(), isQuoted: true };
    quoted = '';
  }
  yield* wordsOf(sql.slice(at));
}

function wordsOf(code: string): Token[] {
  return Array.from(code.toLowerCase().matchAll(/[\p{L}\p{N}_$]+|[()]/gu), ([text]) => ({ text, isQuoted: false }));
}
