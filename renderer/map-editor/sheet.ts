// A map as tables of rows, each at a known height, so that curves and scrolling need no measuring.

import { formatPath, type SettingPath } from '../../model/diagnostic.ts';
import type { DraftColumn, DraftLookup, DraftOutput, MapDraft } from '../../model/edits/map-draft.ts';
import { columnExpression, type RowColumn } from '../../model/edits/mapped-columns.ts';
import type { Column } from '../../model/values/column.ts';

export const PANES = ['inputs', 'variables', 'outputs'] as const;
export type PaneName = (typeof PANES)[number];

/** The cells of a row that the cursor can stand on. */
export type Field = 'name' | 'value' | 'type' | 'join' | 'match' | 'catches' | 'filter' | 'menu' | 'add';

export interface Table {
  readonly id: string;
  readonly kind: 'main' | 'lookup' | 'vars' | 'output';
  readonly pane: PaneName;
  readonly name: string;
  /** Among the lookups or the outputs. The main table comes before every lookup. */
  readonly index: number;
  readonly lookup?: DraftLookup;
  readonly output?: DraftOutput;
  /** Where its filter is, or would be. The variables have none. */
  readonly filterPath?: SettingPath;
  readonly columns?: readonly Column[];
  readonly top: number;
  readonly rows: readonly Row[];
}

export interface Row {
  /** The formatted path of its setting, if it has one. */
  readonly id: string;
  readonly kind: 'header' | 'input' | 'key' | 'variable' | 'filter' | 'column' | 'add' | 'note';
  readonly table: Table;
  readonly top: number;
  readonly height: number;
  readonly name: string;
  readonly fields: readonly Field[];
  /** Its place in a list of the settings. */
  readonly item?: { readonly list: SettingPath; readonly index: number };
  readonly expression?: { readonly path: SettingPath; readonly key: string; readonly source: string };
  /** How expressions read it. */
  readonly source?: RowColumn;
  readonly input?: Column;
  readonly declared?: DraftColumn;
  /** The type in which a variable is kept for the next row. */
  readonly remember?: string;
  /** In an as-of lookup, the column at which rows start is a key with no `item`, and that at which they end an input. */
  readonly bound?: 'as of' | 'until' | 'through';
}

export interface Sheet extends Pick<MapDraft, 'keepUnmatched' | 'onError'> {
  readonly tables: readonly Table[];
  readonly rows: Readonly<Record<PaneName, readonly Row[]>>;
  readonly byId: ReadonlyMap<string, Row>;
  /** By the expression that reads each. */
  readonly bySource: ReadonlyMap<string, Row>;
}

/** In pixels. */
export const ROW_HEIGHT = 28;
const HEADER_HEIGHT = 38;
const TABLE_GAP = 24;

type RowPlan = Omit<Row, 'table' | 'top' | 'height'>;
type TablePlan = Omit<Table, 'top' | 'rows'> & { readonly rows: readonly RowPlan[] };
type ColumnsOf = (link: string) => readonly Column[] | undefined;

export function sheetOf(draft: MapDraft, columnsOf: ColumnsOf): Sheet {
  const { lookups, vars, outputs, keepUnmatched, onError } = draft;
  const tables = [
    ...stacked([mainTable(draft, columnsOf), ...lookups.map((one, at) => lookupTable(one, at, columnsOf(one.link)))]),
    ...stacked([variablesTable(vars)]),
    ...stacked(outputs.map(outputTable)),
  ];
  const rowsIn = (name: PaneName) => tables.filter(({ pane }) => pane === name).flatMap(({ rows }) => rows);
  const all = tables.flatMap(({ rows }) => rows);
  return {
    keepUnmatched,
    onError,
    tables,
    rows: { inputs: rowsIn('inputs'), variables: rowsIn('variables'), outputs: rowsIn('outputs') },
    byId: new Map(all.map((row) => [row.id, row])),
    bySource: new Map(all.flatMap((row) => (row.source ? [[columnExpression(row.source), row]] : []))),
  };
}

export function bottomOf(rows: readonly Row[]): number {
  const last = rows.at(-1);
  return last ? last.top + last.height : 0;
}

/** The row of a setting, or of the nearest thing around it. */
export function rowAt(sheet: Sheet, path: SettingPath): Row | undefined {
  return path.length === 0 ? undefined : (sheet.byId.get(formatPath(path)) ?? rowAt(sheet, path.slice(0, -1)));
}

export function itemId(list: SettingPath, index: number): string {
  return formatPath([...list, index]);
}

export function asOfId(lookup: number): string {
  return formatPath(['lookups', lookup, 'asOf']);
}

function stacked(plans: readonly TablePlan[]): Table[] {
  let top = 0;
  return plans.map((plan) => {
    const rows: Row[] = [];
    const table = { ...plan, top, rows };
    for (const row of plan.rows) {
      const height = row.kind === 'header' ? HEADER_HEIGHT : ROW_HEIGHT;
      rows.push({ ...row, table, top, height });
      top += height;
    }
    top += TABLE_GAP;
    return table;
  });
}

function listed(list: SettingPath, index: number) {
  return { id: itemId(list, index), item: { list, index } };
}

function valued(list: SettingPath, index: number, source: string) {
  const path = [...list, index, 'value'];
  return { ...listed(list, index), expression: { path, key: formatPath(path), source } };
}

function note(table: string, name: string): RowPlan {
  return { id: `${table}?`, kind: 'note', name, fields: ['name'] };
}

function adder(table: string, name: string): RowPlan {
  return { id: `${table}+`, kind: 'add', name, fields: ['add'] };
}

function filterRows(path: SettingPath, source: string | undefined): RowPlan[] {
  if (source === undefined) return [];
  const key = formatPath(path);
  return [{ id: key, kind: 'filter', name: 'Filter', fields: ['value'], expression: { path, key, source } }];
}

function inputRows(table: string, link: string, columns: readonly Column[] | undefined): RowPlan[] {
  if (columns === undefined) return [note(table, 'Its columns are not known.')];
  return columns.map((input) => {
    const { name } = input;
    return {
      id: `${table}:${name}`,
      kind: 'input',
      name,
      fields: ['name'],
      input,
      source: { row: link, column: name },
    };
  });
}

function mainTable({ main: link, filter }: MapDraft, columnsOf: ColumnsOf): TablePlan {
  const [id, name, columns] = ['main', link ?? 'No input', link === undefined ? undefined : columnsOf(link)];
  const rows = link === undefined ? [note(id, 'Link a node to the map’s main port.')] : inputRows(id, link, columns);
  const header: RowPlan = { id, kind: 'header', name, fields: link === undefined ? ['name'] : ['name', 'menu'] };
  const filterPath = ['filter'];
  const all = [header, ...filterRows(filterPath, filter), ...rows];
  return { id, kind: 'main', pane: 'inputs', name, index: -1, columns, filterPath, rows: all };
}

/** Its keys come first, in place of their columns. */
function lookupTable(lookup: DraftLookup, index: number, columns: readonly Column[] | undefined): TablePlan {
  const { link: name, keys, asOf } = lookup;
  const place = listed(['lookups'], index);
  const filterPath = ['lookups', index, 'filter'];
  const keyRows = keys.map(({ column, value }, at): RowPlan => {
    const input = columns?.find((one) => one.name === column);
    const own = valued(['lookups', index, 'keys'], at, value);
    return { ...own, kind: 'key', name: column, fields: ['name', 'value'], input, source: { row: name, column } };
  });
  if (asOf) keyRows.push(asOfRow(name, index, asOf, columns));
  const others = columns?.filter((one) => !keyRows.some((row) => row.name === one.name));
  const marked = (row: RowPlan): RowPlan =>
    row.input && row.name === asOf?.until ? { ...row, bound: asOf.includesEnd ? 'through' : 'until' } : row;
  const rows: RowPlan[] = [
    { ...place, kind: 'header', name, fields: ['name', 'join', 'match', 'menu'] },
    ...(keyRows.length === 0 && columns ? [adder(place.id, 'Add a key, or drop on a column')] : keyRows),
    ...filterRows(filterPath, lookup.filter),
    ...inputRows(place.id, name, others).map(marked),
  ];
  return { id: place.id, kind: 'lookup', pane: 'inputs', name, index, lookup, columns, filterPath, rows };
}

function asOfRow(
  link: string,
  index: number,
  { column, value }: NonNullable<DraftLookup['asOf']>,
  columns: readonly Column[] | undefined,
): RowPlan {
  const path = ['lookups', index, 'asOf', 'value'];
  return {
    id: asOfId(index),
    kind: 'key',
    bound: 'as of',
    name: column,
    fields: ['name', 'value'],
    expression: { path, key: formatPath(path), source: value },
    input: columns?.find(({ name }) => name === column),
    source: { row: link, column },
  };
}

function variablesTable(vars: MapDraft['vars']): TablePlan {
  const id = 'vars';
  const variables = vars.map(({ name, value, remember }, at): RowPlan => {
    const source = { row: 'vars', column: name };
    return { ...valued(['vars'], at, value), kind: 'variable', name, fields: ['name', 'value'], source, remember };
  });
  const header: RowPlan = { id, kind: 'header', name: id, fields: ['name'] };
  const rows = [header, ...variables, adder(id, 'Add a variable')];
  return { id, kind: 'vars', pane: 'variables', name: id, index: 0, rows };
}

function outputTable(output: DraftOutput, index: number): TablePlan {
  const { name, filter, columns } = output;
  const place = listed(['outputs'], index);
  const filterPath = ['outputs', index, 'filter'];
  const rows: RowPlan[] = [
    { ...place, kind: 'header', name, fields: ['name', 'catches', 'filter', 'menu'] },
    ...filterRows(filterPath, filter),
    ...columns.map((declared, at): RowPlan => {
      const own = valued(['outputs', index, 'columns'], at, declared.value);
      return { ...own, kind: 'column', name: declared.name, fields: ['value', 'name', 'type'], declared };
    }),
    adder(place.id, 'Drop columns here, or add one'),
  ];
  return { id: place.id, kind: 'output', pane: 'outputs', name, index, output, filterPath, rows };
}

/** `sales.total`, `sales filter` or `sales`. */
export function placeOf({ kind, table, name }: Row): string {
  if (kind === 'header') return table.name;
  return kind === 'filter' ? `${table.name} filter` : `${table.name}.${name}`;
}
