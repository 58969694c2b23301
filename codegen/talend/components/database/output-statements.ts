// The SQL for one row, for an output that does more than write-db can.

import type { SqlDialect } from '../../../../model/values/sql-text.ts';
import { Unconvertible } from '../../unconvertible.ts';
import type { Bindings } from './bindings.ts';
import type { TableColumn } from './output-columns.ts';
import { quotedName } from './sql-names.ts';
import type { Table } from './table.ts';

export interface TableOutput {
  readonly dialect: SqlDialect;
  readonly table: Table;
  readonly action: string;
  readonly columns: readonly TableColumn[];
}

export function statementsOf({ dialect, table, action, columns }: TableOutput, bindings: Bindings): string {
  const { step } = bindings;
  const nameOf = ({ name }: TableColumn) => quotedName(name, dialect);
  const valueOf = ({ sql = '?', source }: TableColumn) =>
    sql.replace(/\?/g, (mark) => (source ? `:${bindings.nameOf(source.value(), source.column.name)}` : mark));
  const equal = (column: TableColumn) => `${nameOf(column)} = ${valueOf(column)}`;
  const matches = (key: TableColumn) =>
    step.settings.flag('SUPPORT_NULL_WHERE') && key.source?.column.nullable
      ? `(${equal(key)} or (${nameOf(key)} is null and ${valueOf(key)} is null))`
      : equal(key);

  const [keys, inserted, updated] = [
    columns.filter(({ findsRow }) => findsRow),
    columns.filter(({ isInserted }) => isInserted),
    columns.filter(({ isUpdated }) => isUpdated),
  ];
  const where = () => `where ${keys.map(matches).join(' and ')}`;
  const update = () => `update ${table.sql} set ${updated.map(equal).join(', ')}\n${where()}`;
  const into = `into ${table.sql} (${inserted.map(nameOf).join(', ')})`;
  const values = () =>
    inserted.map((column) => (isCounter(column) ? `nullif(${valueOf(column)}, 0)` : valueOf(column))).join(', ');
  // To MySQL, 0 asks for the next number, though not in a session of ours.
  const isCounter = ({ isKey, source }: TableColumn) =>
    dialect === 'mysql' &&
    isKey &&
    columns.filter((one) => one.isKey).length === 1 &&
    /^(Integer|Long)$/.test(source?.column.type ?? '');

  switch (action) {
    case 'INSERT':
      return `insert ${into}\nvalues (${values()})${onDuplicateKey(bindings)}`;
    case 'INSERT_IGNORE':
      return `insert ignore ${into}\nvalues (${values()})`;
    case 'REPLACE':
      return `replace ${into}\nvalues (${values()})`;
    case 'INSERT_ON_DUPLICATE_KEY_UPDATE':
      return `insert ${into}\nvalues (${values()})\non duplicate key update ${updated.map(equal).join(', ')}`;
    case 'UPDATE':
      return update();
    case 'DELETE':
      return `delete from ${table.sql}\n${where()}`;
    case 'INSERT_OR_UPDATE':
    case 'UPDATE_OR_INSERT': {
      const insert = `insert ${into}\n${selectUnless(values(), `${table.sql} ${where()}`, dialect)}`;
      return updated.length > 0 ? `${update()};\n${insert}` : insert;
    }
    default:
      throw new Unconvertible(`Its data action ${action} has no equal here.`);
  }
}

/** One row of the values, if `rows`, which follows a `from`, finds none. */
export function selectUnless(values: string, rows: string, dialect: SqlDialect): string {
  return `select ${values}${dialect === 'mysql' ? ' from dual' : ''}\nwhere not exists (select 1 from ${rows})`;
}

function onDuplicateKey({ step }: Bindings): string {
  const rows = step.settings.flag('ON_DUPLICATE_KEY_UPDATE') ? step.settings.table('DUPLICATED_KEYS') : [];
  const sets = rows.map(
    (row) => `${step.constant(row.DUPLICATED_KEY ?? '')} = ${step.constant(row.DUPLICATED_VALUE ?? '')}`,
  );
  return sets.length > 0 ? `\non duplicate key update ${sets.join(', ')}` : '';
}
