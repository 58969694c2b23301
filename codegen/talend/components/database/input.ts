import { derived, namesOf } from '../../../../model/column-types.ts';
import { splitScript } from '../../../../model/values/sql-statements.ts';
import type { SqlDialect } from '../../../../model/values/sql-text.ts';
import { unlessNull } from '../../java/conversions.ts';
import { columnValue, computed } from '../../java/values.ts';
import { columnOf, type TalendColumn } from '../../schema.ts';
import type { Step } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { requireColumns } from '../columns.ts';
import { mapColumn, reshaped } from '../reshape.ts';
import { Bindings } from './bindings.ts';
import { databaseOf } from './database.ts';
import { queryOf } from './query.ts';

/** How JDBC's value differs from the one that the database gives. */
interface Reading {
  readonly type?: string;
  readonly change?: (code: string) => string;
}

export function tDBInput(step: Step): void {
  const { settings } = step;
  const { dialect, target, options } = databaseOf(step);
  settings.ignore('ENABLE_STREAM', 'USE_CURSOR', 'ENABLE_MAPPING', 'SET_QUERY_TIMEOUT');
  const query = queryOf(settings.raw('QUERY'), dialect, new Bindings(step));
  if (splitScript(query, dialect).length !== 1) throw new Unconvertible('Its query is not one statement. Rewrite it.');
  const columns = step.columns();
  requireColumns(columns);
  const trimsAll = settings.flag('TRIM_ALL_COLUMN');
  const trims = ({ name }: TalendColumn) => trimsAll || settings.rowOf('TRIM_COLUMN', name)?.TRIM === 'true';
  const readings = columns.map((column) => ({
    column,
    ...readingOf(column, dialect, trims(column)),
  }));

  const rows = step.add({
    component: 'read-db',
    ...target,
    query,
    columns: readings.map(({ column, type }) => (type ? derived(column.name, type, true) : columnOf(column))),
    findBy: 'position',
    ...(options.zeroDatesAreNull && { zeroDates: 'null' }),
  });
  const made = readings.map(({ column, change }) => {
    const given = columnValue(rows.link, column);
    if (change === undefined) return { name: column.name, value: given.code };
    return mapColumn(column, unlessNull(given, computed(change(given.code), column.type)));
  });
  reshaped(rows, namesOf(columns), made, 'values').give();
}

function readingOf(column: TalendColumn, dialect: SqlDialect, trims: boolean): Reading {
  const trimmed = (code: string) => (trims ? `Java.trim(${code})` : code);
  switch (column.type) {
    case 'String':
      // PostgreSQL spells its booleans t and f.
      if (dialect === 'postgres' && column.dbType === 'BOOL')
        return { change: (code) => `${code}.replace(/^(t)rue$|^(f)alse$/, "$1$2")` };
      return trims ? { change: trimmed } : {};
    case 'Character':
      return { change: (code) => `${trimmed(code)}.charAt(0) || "\\0"` };
    case 'Float':
      return { change: (code) => `Java.float(${code})` };
    case 'Date':
      return dateReading(column, dialect);
    case 'List':
      throw new Unconvertible(`\`${column.name}\` is a list, which no query gives here. Read it as text.`);
    default:
      return {};
  }
}

/** Java's dates end at the millisecond, and SQLite's driver stores a count of those. */
function dateReading({ dbType = '', length, precision = 0 }: TalendColumn, dialect: SqlDialect): Reading {
  if (dialect === 'sqlite')
    return {
      type: 'string',
      change: (code) => `/^-?\\d+$/.test(${code}) ? Java.dateAt(Java.parseLong(${code})) : ${code}`,
    };
  if (dbType === 'TIME') return { type: 'time', change: (code) => `"1970-01-01 " + ${code}.slice(0, 12)` };
  // DATE is also what Talend puts there by default. The length shows that it has asked the server.
  const isCoarse = dialect === 'postgres' ? dbType === 'DATE' && length === 13 : precision <= 3 && (length ?? 0) <= 23;
  return isCoarse ? {} : { change: (code) => `${code}.slice(0, 23)` };
}
