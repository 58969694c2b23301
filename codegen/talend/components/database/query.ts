// Talend pastes values into the text of a query. Here each becomes a bound value, or a variable in a quoted name.

import { replaceParameters } from '../../../../model/values/sql-parameters.ts';
import { splitScript } from '../../../../model/values/sql-statements.ts';
import { passagesOf, type SqlDialect } from '../../../../model/values/sql-text.ts';
import { constantText } from '../../java/values.ts';
import { Unconvertible } from '../../unconvertible.ts';
import type { Bindings } from './bindings.ts';
import { operandsOf } from './concatenation.ts';
import { hasHole, holeAt, Pasted } from './pasted-values.ts';

/** Other statements take no bound values. */
const TAKES_VALUES = /^(?:\(|(?:select|with|insert|update|delete|replace|merge|call|values)\b)/i;
/** As in `date '2024-01-31'`. */
const TYPE_OF_LITERAL = /\b(date|time|timestamp|interval)\s*$/i;

export function queryOf(source: string, dialect: SqlDialect, bindings: Bindings): string {
  if (source.trim() === '') throw new Unconvertible('It has no query.');
  const operands = operandsOf(source).map((java) => ({ java, value: bindings.java(java) }));
  if (!operands.slice(0, 2).some(({ value }) => value.type === 'String'))
    throw new Unconvertible('Its query is not text.');
  const text = operands.map(({ value }, at) => constantText(value) ?? holeAt(at)).join('');
  if (binds(text, dialect) || text.includes('${'))
    throw new Unconvertible('Its query has a `:name` or a `${name}` of its own, which would be taken for a variable.');

  const sql = fillHoles(text, dialect, new Pasted(operands, dialect, bindings));
  const unbound = splitScript(sql, dialect).find((one) => !TAKES_VALUES.test(one.code) && binds(one.sql, dialect));
  if (unbound) throw new Unconvertible('It pastes a value into a statement that takes no bound values. Rewrite it.');
  return sql.trim();
}

const binds = (sql: string, dialect: SqlDialect) => replaceParameters(sql, dialect, () => '') !== sql;

function fillHoles(text: string, dialect: SqlDialect, pasted: Pasted): string {
  let sql = '';
  let copied = 0;
  for (const { start, end, isComment } of wholePassages(text, dialect)) {
    sql += pasted.inCode(text.slice(copied, start));
    const passage = text.slice(start, end);
    const quote = passage.charAt(0);
    copied = end;
    if (!hasHole(passage)) sql += passage;
    else if (isComment) sql += pasted.inComment(passage);
    else if (quote === '`' || (quote === '"' && dialect !== 'mysql')) sql += pasted.inName(passage);
    else sql = withString(sql, pasted.inString(passage), text.slice(end), dialect);
  }
  return sql + pasted.inCode(text.slice(copied));
}

/** A doubled quote does not end a string or a name. */
function wholePassages(text: string, dialect: SqlDialect) {
  const whole: { start: number; end: number; isComment: boolean }[] = [];
  for (const passage of passagesOf(text, dialect)) {
    const last = whole.at(-1);
    if (last?.end === passage.start && !last.isComment && text[last.start] === text[passage.start])
      last.end = passage.end;
    else whole.push({ ...passage });
  }
  return whole;
}

/** Only a literal can follow the name of a type, or a prefix such as `N`. */
function withString(before: string, parameter: string, after: string, dialect: SqlDialect): string {
  const [words, type = ''] = TYPE_OF_LITERAL.exec(before) ?? [];
  const isInterval = type.toLowerCase() === 'interval';
  if (words === undefined || (isInterval && dialect === 'mysql')) {
    if (/(?:\b[nxb]|\b_\w+\s*|\bas\s*|'\s*)$/i.test(before))
      throw new Unconvertible('It pastes a value into a string that cannot be bound. Rewrite the query.');
    return `${before}${/[\w:]$/.test(before) ? ' ' : ''}${parameter}${/^\w/.test(after) ? ' ' : ''}`;
  }
  if (isInterval && /^\s*(?:year|month|day|hour|minute|second)\b/i.test(after))
    throw new Unconvertible('It pastes a value into an interval. Multiply a fixed interval by a bound value.');
  const target = dialect === 'mysql' && /^timestamp$/i.test(type) ? 'datetime(6)' : type;
  return `${before.slice(0, -words.length)}cast(${parameter} as ${target})`;
}
