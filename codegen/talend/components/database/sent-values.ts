// What JDBC makes of a value on its way to a database.

import type { SqlDialect } from '../../../../model/values/sql-text.ts';
import type { JavaValue } from '../../java/values.ts';

/** `code` must be simple enough to stand twice. */
export function unlessNull({ code, mayBeNull }: Pick<JavaValue, 'code' | 'mayBeNull'>, changed: string): string {
  return mayBeNull ? `${code} === null ? null : ${changed}` : changed;
}

/** SQLite gets a float bit for bit, and a date as its milliseconds. */
export function sentValue(value: JavaValue, dialect: SqlDialect): JavaValue {
  const { type, mayBeNull } = value;
  const code = /^[\w$.]+$/.test(value.code) ? value.code : `(${value.code})`;
  const as = (newType: JavaValue['type'], changed: string): JavaValue => ({
    code: unlessNull({ code, mayBeNull }, changed),
    type: newType,
    mayBeNull,
  });
  if (type === 'Float' && dialect === 'sqlite') return as('Double', `Math.fround(${code})`);
  if (type === 'Date' && dialect === 'sqlite') return as('Long', `Java.millis(${code})`);
  if (type === 'Character' && !mayBeNull) return as('String', `${code} === "\\0" ? "" : ${code}`);
  return value;
}
