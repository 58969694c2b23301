// What JDBC makes of a value on its way to a database.

import type { SqlDialect } from '../../../../model/values/sql-text.ts';
import { unlessNull } from '../../java/conversions.ts';
import { tight } from '../../java/typescript.ts';
import { computed, type JavaValue } from '../../java/values.ts';
import type { JavaType } from '../../schema.ts';

/** SQLite gets a float bit for bit, and a date as its milliseconds. */
export function sentValue(value: JavaValue, dialect: SqlDialect): JavaValue {
  const { type, mayBeNull } = value;
  const code = tight(value.code);
  const as = (newType: JavaType, changed: string) => unlessNull(value, computed(changed, newType));
  if (type === 'Float' && dialect === 'sqlite') return as('Double', `Math.fround(${code})`);
  if (type === 'Date' && dialect === 'sqlite') return as('Long', `Java.millis(${code})`);
  if (type === 'Character' && !mayBeNull) return as('String', `${code} === "\\0" ? "" : ${code}`);
  return value;
}
