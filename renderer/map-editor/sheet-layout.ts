// Makes a map's sheet: which tables and rows it has, and how far down each stands.

import { formatPath, type SettingPath } from '../../model/diagnostic.ts';
import type { DraftLookup, DraftOutput, MapDraft } from '../../model/edits/map-draft.ts';
import { columnExpression } from '../../model/edits/mapped-columns.ts';
import type { Column } from '../../model/values/column.ts';
import { asOfId, itemId, ROW_HEIGHT, type PaneName, type Row, type Sheet, type Table } from './sheet.ts';

/** In pixels. */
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

function expressionAt(path: SettingPath, source: string) {
  return { path, key: formatPath(path), source };
}

function valued(list: SettingPath, index: number, source: string) {
  return { ...listed(list, index), expression: expressionAt([...list, index, 'value'], source) };
}

function note(table: string, name: string): RowPlan {
  return { id: `${table}?`, kind: 'note', name, fields: ['name'] };
}

function adder(table: string, name: string): RowPlan {
  return { id: `${table}+`, kind: 'add', name, fields: ['add'] };
}

function filterRows(path: SettingPath, source: string | undefined): RowPlan[] {
  if (source === undefined) return [];
  const expression = expressionAt(path, source);
  return [{ id: expression.key, kind: 'filter', name: 'Filter', fields: ['value'], expression }];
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
  return {
    id: asOfId(index),
    kind: 'key',
    bound: 'as of',
    name: column,
    fields: ['name', 'value'],
    expression: expressionAt(['lookups', index, 'asOf', 'value'], value),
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
