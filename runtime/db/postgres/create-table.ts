import type { ColumnType } from '../../../model/values/column.ts';
import type { TableShape } from '../driver.ts';
import { checkName, quote } from './names.ts';

const MAX_VARCHAR_LENGTH = 10_485_760;
/** It compares bytes, which in UTF-8 is the order of code points. */
const EXACT = 'collate "C"';

export function createTableSql({ columns, keys, definition }: TableShape, sqlName: string): string {
  if (definition !== undefined) return `create table ${sqlName} (${definition}\n)`;
  const lines = columns.map(({ name, type, nullable }) => {
    const quoted = quote(checkName(name, `the column name \`${name}\``));
    return `${quoted} ${declaredType(type, keys.includes(name))}${nullable ? '' : ' not null'}`;
  });
  if (keys.length > 0) lines.push(`primary key (${keys.map(quote).join(', ')})`);
  return `create table ${sqlName} (${lines.join(', ')})`;
}

function declaredType(type: ColumnType, isKey: boolean): string {
  switch (type.kind) {
    case 'int':
      return 'bigint';
    case 'decimal':
      return `numeric(${type.precision},${type.scale})`;
    case 'double':
      return 'double precision';
    case 'string':
      return (type.length ?? Infinity) > MAX_VARCHAR_LENGTH ? `text ${EXACT}` : `varchar(${type.length}) ${EXACT}`;
    // Unlike jsonb, json keeps the text as it is. But it has no equality, which a key needs.
    case 'json':
      return isKey ? `text ${EXACT}` : 'json';
    case 'bytes':
      return 'bytea';
    default:
      return type.kind;
  }
}
