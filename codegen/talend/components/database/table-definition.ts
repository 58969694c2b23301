// The columns of the table that Talend would create.

import type { SqlDialect } from '../../../../model/values/sql-text.ts';
import type { JavaType, TalendColumn } from '../../schema.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { quotedName } from './sql-names.ts';

export interface DefinedColumn {
  readonly name: string;
  readonly isKey: boolean;
  /** What follows its name in `create table`. */
  declaration(): string;
}

/** For a column whose schema has no database type. */
const USUAL_TYPES: Partial<Record<JavaType, Record<SqlDialect, string>>> = {
  String: { postgres: 'varchar', mysql: 'varchar', sqlite: 'text' },
  Character: { postgres: 'char', mysql: 'char', sqlite: 'text' },
  Boolean: { postgres: 'bool', mysql: 'bit', sqlite: 'boolean' },
  Byte: { postgres: 'int2', mysql: 'tinyint', sqlite: 'integer' },
  Short: { postgres: 'int2', mysql: 'smallint', sqlite: 'integer' },
  Integer: { postgres: 'int4', mysql: 'int', sqlite: 'int' },
  Long: { postgres: 'int8', mysql: 'bigint', sqlite: 'bigint' },
  Float: { postgres: 'float4', mysql: 'float', sqlite: 'float' },
  Double: { postgres: 'float8', mysql: 'double', sqlite: 'double' },
  BigDecimal: { postgres: 'numeric', mysql: 'decimal', sqlite: 'decimal' },
  DecimalText: { postgres: 'numeric', mysql: 'decimal', sqlite: 'decimal' },
  Date: { postgres: 'date', mysql: 'datetime', sqlite: 'datetime' },
  'byte[]': { postgres: 'bytea', mysql: 'blob', sqlite: 'blob' },
};

const HAS_LENGTH = /^(?:n?(?:var|bp)?char|(?:var)?binary|(?:var)?bit)$/;
const HAS_DECIMALS = { postgres: /^(?:numeric|decimal)$/, mysql: /^(?:numeric|decimal|float|double)$/, sqlite: /^$/ };

export function definitionOf(columns: readonly DefinedColumn[], dialect: SqlDialect): string {
  const lines = columns.map((column) => `${quotedName(column.name, dialect)} ${column.declaration()}`);
  const keys = columns.filter(({ isKey }) => isKey).map(({ name }) => quotedName(name, dialect));
  return [...lines, ...(keys.length > 0 ? [`primary key (${keys.join(', ')})`] : [])].join(',\n');
}

function databaseTypeOf({ name, type, dbType }: TalendColumn, dialect: SqlDialect): string {
  const found = dbType?.toLowerCase() ?? USUAL_TYPES[type]?.[dialect];
  if (found === undefined || !/^\w[\w ]*$/.test(found)) throw new Unconvertible(`\`${name}\` has no database type.`);
  return found;
}

export function declarationOf(column: TalendColumn, dialect: SqlDialect): string {
  const [, type = '', unsigned = ''] = /^(.*?)( unsigned)?$/.exec(databaseTypeOf(column, dialect)) ?? [];
  return `${sized(type, column, dialect)}${unsigned}${defaultOf(column)}${column.nullable ? '' : ' not null'}`;
}

function sized(type: string, { length = 0, precision = 0, isKey }: TalendColumn, dialect: SqlDialect): string {
  if (length === 0 && dialect === 'mysql' && type === 'varchar') return isKey ? 'varchar(255)' : 'text';
  if (length === 0) return type;
  if (HAS_DECIMALS[dialect].test(type)) return `${type}(${length},${precision})`;
  return HAS_LENGTH.test(type) ? `${type}(${length})` : type;
}

function defaultOf({ defaultValue }: TalendColumn): string {
  if (defaultValue === undefined || defaultValue === '""') return '';
  const text = /^["'](.*)["']$/s.exec(defaultValue)?.[1];
  return ` default ${text === undefined ? defaultValue : `'${text.replaceAll("'", "''")}'`}`;
}
