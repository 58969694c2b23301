import type { TableColumn, TableShape } from '../driver.ts';
import { quote } from './library.ts';

/** What a double holds exactly. */
const DOUBLE_DIGITS = 15;

export function createTableSql({ table, columns, keys, definition }: TableShape): string {
  if (definition !== undefined) return `CREATE TABLE ${quote(table)} (${definition}\n)`;
  const lines = columns.map((column) => {
    const isKey = keys.includes(column.name);
    return `${quote(column.name)} ${declaredType(column, isKey)}${column.nullable && !isKey ? '' : ' NOT NULL'}`;
  });
  if (keys.length > 0) lines.push(`PRIMARY KEY (${keys.map(quote).join(', ')})`);
  return `CREATE TABLE ${quote(table)} (\n  ${lines.join(',\n  ')}\n)`;
}

function declaredType({ type, nullable }: TableColumn, isKey: boolean): string {
  switch (type.kind) {
    case 'int':
      // A key spelt INTEGER is the fastest kind, but it invents a number in place of a null.
      return isKey && nullable ? 'BIGINT' : 'INTEGER';
    case 'decimal':
      // BLOB in a type's name turns conversions off: short values stay numbers, and long ones stay exact as text.
      return `${type.precision > DOUBLE_DIGITS ? 'DECIMAL_BLOB' : 'DECIMAL'}(${type.precision},${type.scale})`;
    case 'string':
      return type.length === undefined ? 'TEXT' : `VARCHAR(${type.length})`;
    case 'json':
      return 'TEXT';
    case 'bytes':
      return 'BLOB';
    default:
      return type.kind.toUpperCase();
  }
}
