// Rows as a test file has them: a list of objects, or a table whose first line names the columns.

import { firstRepeat, namesOf } from '../column-types.ts';
import type { SettingPath } from '../diagnostic.ts';
import { isRecord } from '../edits/setting-values.ts';
import { suggest } from '../suggest.ts';
import { isNumberKind, typeOf, type Column, type ColumnType, type Value } from '../values/column.ts';
import { RowError, showValue } from '../values/row-error.ts';
import { writtenValue } from '../values/written-value.ts';
import type { Fault } from './test-file.ts';

export interface Table {
  readonly columns: readonly Column[];
  readonly rows: readonly (readonly Value[])[];
}

export interface RowsRequest {
  readonly place: SettingPath;
  /** What has the columns, for messages: `the link \`orders\``. */
  readonly owner: string;
  readonly columns: readonly Column[];
  /** The table has only the columns that the rows name. */
  readonly isPartial?: boolean;
  /** Ends the message about a column that a row lacks. */
  readonly advice?: string;
}

interface WrittenRow {
  readonly place: SettingPath;
  readonly cells: ReadonlyMap<string, { readonly cell: unknown; readonly place: SettingPath }>;
}

const isList = (value: unknown): value is unknown[] => Array.isArray(value);

/** A column that a row leaves out is null. After a fault, the table is of no use. */
export function readRows(written: unknown, request: RowsRequest, fault: Fault): Table {
  const { place, owner, columns: all, isPartial, advice = '' } = request;
  if (!isList(written)) {
    fault(place, `The rows of ${owner} must be a list, not ${showValue(written)}.`);
    return { columns: all, rows: [] };
  }
  const { names, rows } = isList(written[0]) ? fromTable(written, place, fault) : fromObjects(written, place, fault);
  const known = namesOf(all);
  const unknown = [...names].filter(([name]) => !known.includes(name));
  for (const [name, at] of unknown) fault(at, `There is no column \`${name}\` in ${owner}.${suggest(name, known)}`);
  if (unknown.length > 0) return { columns: all, rows: [] };

  const columns = isPartial && rows.length > 0 ? all.filter(({ name }) => names.has(name)) : all;
  if (columns.length === 0) fault(place, `The rows of ${owner} name no column, so none would be compared.`);
  for (const { name, nullable } of columns) {
    const lacking = nullable ? undefined : rows.find(({ cells }) => !cells.has(name));
    if (lacking) fault(lacking.place, `This row lacks \`${name}\`, which cannot be null in ${owner}.${advice}`);
  }
  return { columns, rows: rows.map((row) => columns.map((column) => valueIn(row, column, fault))) };
}

function fromObjects(written: readonly unknown[], place: SettingPath, fault: Fault) {
  const names = new Map<string, SettingPath>();
  const rows = written.flatMap((row, at): WrittenRow[] => {
    if (!isRecord(row)) {
      fault([...place, at], `A row must be an object such as { "id": 1 }, unless the first line lists the columns.`);
      return [];
    }
    const cells = Object.entries(row).map(([name, cell]) => [name, { cell, place: [...place, at, name] }] as const);
    for (const [name, cell] of cells) if (!names.has(name)) names.set(name, cell.place);
    return [{ place: [...place, at], cells: new Map(cells) }];
  });
  return { names, rows };
}

function fromTable([first, ...lines]: readonly unknown[], place: SettingPath, fault: Fault) {
  const none = { names: new Map<string, SettingPath>(), rows: [] };
  if (!isList(first) || first.length === 0 || !first.every((name) => typeof name === 'string')) {
    fault([...place, 0], 'The first line of a table must list the names of its columns.');
    return none;
  }
  const repeat = firstRepeat(first);
  if (repeat >= 0) {
    fault([...place, 0, repeat], `The column \`${first[repeat] ?? ''}\` is listed twice.`);
    return none;
  }
  const rows = lines.flatMap((line, index): WrittenRow[] => {
    const at = [...place, index + 1];
    if (isList(line) && line.length === first.length) {
      const cells = first.map((name, column) => [name, { cell: line[column], place: [...at, column] }] as const);
      return [{ place: at, cells: new Map(cells) }];
    }
    fault(at, `This row must be a list with one value for each of the ${first.length} names in the first line.`);
    return [];
  });
  return { names: new Map(first.map((name, column) => [name, [...place, 0, column]])), rows };
}

function valueIn({ cells }: WrittenRow, column: Column, fault: Fault): Value {
  const written = cells.get(column.name);
  if (written === undefined) return null;
  const type = typeOf(column);
  try {
    if (written.cell !== null) return writtenValue(textOf(written.cell, type), type);
    if (!column.nullable) throw new RowError('it cannot be null');
  } catch (error) {
    if (!(error instanceof RowError)) throw error;
    fault(written.place, `The column \`${column.name}\` has a bad value: ${error.message}.`);
  }
  return null;
}

/** Throws a RowError. Nothing is converted, or a test could pass on other values than it shows. */
function textOf(cell: unknown, type: ColumnType): string {
  if (typeof cell === 'string') return cell;
  if (typeof cell === 'boolean' && type.kind === 'boolean') return String(cell);
  if (typeof cell === 'number' && isNumberKind(type.kind)) return Object.is(cell, -0) ? '-0' : String(cell);
  const wanted = type.kind === 'boolean' ? 'true or false' : isNumberKind(type.kind) ? 'a number' : 'text in quotes';
  throw new RowError(`a value of type ${type.kind} is written as ${wanted}, not as ${showValue(cell)}`);
}
