import { parseType, typeOf, type Column } from '../../model/values/column.ts';
import { RowError } from '../../model/values/row-error.ts';
import { bareCode } from '../../model/values/sql-parameters.ts';
import { typeFromName } from '../../model/values/type-names.ts';
import { bindQuery } from '../db/bind-query.ts';
import { cellReader } from '../db/values/cell-reader.ts';
import type { Cell, Query } from '../db/driver.ts';
import { openHandle, prepareQuery, quote } from '../db/sqlite/library.ts';
import { readQuery } from '../db/sqlite/read-query.ts';
import { inferenceOf, tablesOf, type Catalogue } from './catalogue.ts';

const TABLES = `select t.name, t.type from sqlite_master t
  where t.type in ('table', 'view') and t.name not like 'sqlite\\_%' escape '\\' order by t.name collate nocase`;
/** These can put null into a column that a table declares as not null. */
const BRINGS_NULLS = /\b(left|right|full|union|group|min|max|count|sum|avg|total)\b|\(\s*select\b/i;

/** Every way in goes through the reader's own, which neither creates the file nor writes to it. */
export function sqliteCatalogue(path: string): Catalogue {
  const select = (sql: string, name?: string) => {
    const parameters = new Map(name === undefined ? [] : [['name', { type: typeOf({ type: 'string' }), value: name }]]);
    const chunks = [...readQuery(path, { sql, parameters, note: () => undefined })];
    return chunks.flatMap(({ rows }) => rows.map((row) => row.map(String)));
  };
  const columnsOf = (table: string) => {
    try {
      return select('select name, type, "notnull", pk from pragma_table_xinfo(:name) where hidden <> 1', table);
    } catch {
      // A view of a table that has gone must not hide the others.
      return [];
    }
  };
  return {
    quote,
    tables: () =>
      Promise.resolve(
        tablesOf(
          select(TABLES).flatMap(([name = '', kind = '']) => columnsOf(name).map((row) => [name, kind, ...row])),
        ),
      ),
    describe(query) {
      const chunks = readQuery(path, query);
      const [first, second] = chunks;
      const { names = [], rows = [] } = first ?? {};
      const origins = originsOf(path, query);
      const code = bareCode(query.sql, 'sqlite');
      const views = select(TABLES).filter(([, kind]) => kind === 'view');
      const mayBringNulls =
        BRINGS_NULLS.test(code) || views.some(([name = '']) => query.sql.toLowerCase().includes(name.toLowerCase()));
      const declared = new Map(
        [...new Set(origins.map(({ table }) => table))].map((table) => [table, columnsOf(table)]),
      );
      const columns = names.map((name, at): Column => {
        const cells = rows.map((row) => row[at] ?? null);
        const { table = '', column, type = '' } = origins[at] ?? {};
        const [, , notNull, key] = declared.get(table)?.find(([other]) => other === column) ?? [];
        const isFilled = table === '' ? /^count\(/i.test(name) : !mayBringNulls && (notNull === '1' || Number(key) > 0);
        return { name, type: fittingType(type, cells), nullable: !isFilled || cells.includes(null) };
      });
      return Promise.resolve(inferenceOf(columns, { rows: rows.length, isWhole: (second?.rows.length ?? 0) === 0 }));
    },
  };
}

/** The table, the column and the declared type behind each column of a result. An expression has none. */
function originsOf(path: string, query: Query) {
  const handle = openHandle(path);
  try {
    handle.exec('pragma query_only = on');
    return prepareQuery(handle, bindQuery(query, 'sqlite', () => '?').sql)
      .columns()
      .map((origin) => {
        const members = new Map<string, unknown>(Object.entries(origin));
        const [table = '', column = '', type = ''] = ['table', 'column', 'type'].map((key) => {
          const text = members.get(key);
          return typeof text === 'string' ? text : '';
        });
        return { table, column, type };
      });
  } finally {
    handle.close();
  }
}

/** SQLite keeps any value in any column, so a declared type counts only if it reads the rows. It ignores lengths too. */
function fittingType(declared: string, cells: readonly Cell[]): string {
  const present = cells.filter((cell) => cell !== null);
  const named = typeFromName(declared.replace(/^decimal_blob/i, 'decimal'))?.replace(/^string\(.*/, 'string');
  const isUnsized = named?.startsWith('decimal') && !declared.includes('(');
  const wanted = isUnsized ? undefined : named;
  if (wanted !== undefined && reads(wanted, present)) return wanted;
  if (wanted === 'date' && reads('timestamp', present)) return 'timestamp';
  if (present.some((cell) => cell instanceof Uint8Array)) return 'bytes';
  if (present.some((cell) => typeof cell === 'string')) return 'string';
  if (isUnsized || present.some((cell) => typeof cell === 'number')) return 'double';
  return present.length > 0 ? 'int' : 'string';
}

function reads(type: string, cells: readonly Cell[]): boolean {
  try {
    cells.forEach(cellReader(parseType(type) ?? { kind: 'string' }, true));
    return true;
  } catch (error) {
    if (error instanceof RowError) return false;
    throw error;
  }
}
