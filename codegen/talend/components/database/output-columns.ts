// What an output writes to each column of its table, and in which statements.

import type { SqlDialect } from '../../../../model/values/sql-text.ts';
import { columnValue, type JavaValue } from '../../java/values.ts';
import type { TalendColumn } from '../../schema.ts';
import type { Step } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { columnNamed } from '../columns.ts';
import { sentValue } from './sent-values.ts';
import { declarationOf, type DefinedColumn } from './table-definition.ts';
import type { Table } from './table.ts';

export interface TableColumn extends DefinedColumn {
  /** Absent for an additional column that takes no value from the row. */
  readonly source?: { readonly column: TalendColumn; value(): JavaValue };
  /** The SQL of an additional column, in which `?` is the source's value. */
  readonly sql?: string;
  readonly findsRow: boolean;
  readonly isInserted: boolean;
  readonly isUpdated: boolean;
}

export function tableColumns(step: Step, table: Table, dialect: SqlDialect, action: string): TableColumn[] {
  const { settings } = step;
  const hasOptions = settings.flag('USE_FIELD_OPTIONS');
  return step.columns().flatMap((column) => {
    const option = hasOptions ? settings.rowOf('FIELD_OPTIONS', column.name) : undefined;
    const findsRow = option ? option[action === 'DELETE' ? 'DELETE_KEY' : 'UPDATE_KEY'] === 'true' : column.isKey;
    return withAdditions(step, table, column.name, {
      name: table.nameOf(column),
      isKey: column.isKey,
      declaration: () => declarationOf(column, dialect),
      source: { column, value: () => valueOf(step, column, dialect) },
      findsRow,
      isInserted: option?.INSERTABLE !== 'false',
      isUpdated: !findsRow && option?.UPDATABLE !== 'false',
    });
  });
}

export function incomingValue(step: Step, name: string): JavaValue {
  const input = step.input();
  return columnValue(input.name, columnNamed(input.columns, name));
}

/** PostgreSQL widens a float bit for bit, as SQLite does. */
function valueOf(step: Step, { name, dbType }: TalendColumn, dialect: SqlDialect): JavaValue {
  const value = incomingValue(step, name);
  return sentValue(value, value.type === 'Float' && dbType === 'FLOAT8' ? 'sqlite' : dialect);
}

function withAdditions(step: Step, table: Table, label: string, own: TableColumn): TableColumn[] {
  const rows = step.settings.table('ADD_COLS').filter((row) => row.REFCOL === label);
  const at = (position: string, roles: Omit<TableColumn, 'name' | 'declaration'>) =>
    rows
      .filter((row) => row.POS === position)
      .map((row): TableColumn => {
        const sql = step.constant(row.SQL ?? '');
        if (sql.includes('?') && roles.source === undefined)
          throw new Unconvertible('An additional column has a `?`, but replaces no column.');
        return {
          ...roles,
          name: table.nameOf({ name: step.constant(row.NAME ?? '') }),
          sql,
          declaration: () => row.DATATYPE ?? '',
        };
      });
  const added = { isKey: false, findsRow: false, isInserted: true, isUpdated: true };
  const replacements = at('REPLACE', own);
  return [...at('BEFORE', added), ...(replacements.length > 0 ? replacements : [own]), ...at('AFTER', added)];
}
