// Adding, moving and removing rows and tables.

import { namesOf } from '../../model/column-types.ts';
import { formatPath, type SettingPath } from '../../model/diagnostic.ts';
import { linksAt } from '../../model/edits/map-draft.ts';
import {
  addBlank,
  mapByName,
  moveItems,
  placeAfterMove,
  removeItems,
  setAsOf,
  setKey,
} from '../../model/edits/map-edits.ts';
import { counted } from '../../model/values/counted.ts';
import { activeJob } from '../state/store.ts';
import { newGesture, openCell, settleTypes } from './cell-editing.ts';
import { goTo, refocus, select } from './cursor.ts';
import { currentSheet, editedNode, editMap, setInMap } from './edited-map.ts';
import { useEditor } from './editor-store.ts';
import { asOfId, itemId, type Row, type Table } from './sheet.ts';

function addNamed(list: SettingPath, stem: string, at: number): void {
  const gesture = newGesture();
  editMap((job, node) => addBlank(job, node, list, stem, at), gesture);
  openCell(itemId(list, at), 'name', { gesture });
}

export function addOutput(): void {
  addNamed(['outputs'], 'out', currentSheet().tables.filter(({ kind }) => kind === 'output').length);
}

/** To the variables or to an output, by default at the end. */
export function addRow(table: Table, at = table.rows.filter(({ kind, item }) => item && kind !== 'header').length) {
  if (table.kind === 'vars') addNamed(['vars'], 'variable', at);
  if (table.kind === 'output') addNamed(['outputs', table.index, 'columns'], 'column', at);
}

export function addKey({ index, lookup }: Table, column: string): void {
  const gesture = newGesture();
  editMap((job, node) => setKey(job, node, index, column, ''), gesture);
  openCell(itemId(['lookups', index, 'keys'], lookup?.keys.length ?? 0), 'value', { gesture });
}

export function lookUpAsOf({ index, lookup }: Table, column: string): void {
  const gesture = newGesture();
  const hasValue = lookup?.asOf !== undefined || lookup?.keys.some((key) => key.column === column);
  editMap((job, node) => setAsOf(job, node, index, column), gesture);
  if (hasValue) goTo(asOfId(index));
  else openCell(asOfId(index), 'value', { gesture });
}

export function editFilter({ filterPath, rows }: Table): void {
  if (filterPath === undefined) return;
  const gesture = newGesture();
  if (!rows.some(({ kind }) => kind === 'filter')) setInMap(filterPath, '', gesture);
  openCell(formatPath(filterPath), 'value', { gesture });
}

export function isSameList(a: Row, b: Row): boolean {
  return a.item !== undefined && a.item.list.join() === b.item?.list.join();
}

/** The indexes of the rows that are in the same list as `row`. */
function indexesBeside(row: Row, rows: readonly Row[]): number[] {
  return rows.flatMap((one) => (isSameList(row, one) && one.item ? [one.item.index] : []));
}

/** A lookup goes with its link, on the canvas, unless it has none. */
export function canRemove({ kind, table, item, bound }: Row): boolean {
  if (kind === 'header') return table.kind === 'output' || (table.kind === 'lookup' && !isLinkedLookup(table.name));
  return kind === 'filter' || bound === 'as of' || item !== undefined;
}

export function removeRows(rows: readonly Row[]): void {
  const removable = rows.filter(canRemove);
  const gesture = newGesture();
  for (const [at, row] of removable.entries()) {
    const { item, expression } = row;
    if (row.kind === 'filter' && expression) setInMap(expression.path, undefined, gesture);
    if (row.bound === 'as of') setInMap(['lookups', row.table.index, 'asOf'], undefined, gesture);
    if (item === undefined || removable.findIndex((one) => isSameList(one, row)) < at) continue;
    editMap((job, node) => removeItems(job, node, item.list, indexesBeside(row, removable)), gesture);
  }
  const [first] = removable;
  if (first === undefined) return;
  useEditor.setState(({ cursors, pane }) => ({
    cursors: { ...cursors, [pane]: { row: first.id, field: cursors[pane]?.field ?? 'name' } },
    selected: new Set(),
  }));
  refocus();
}

/** Puts the rows before the item of their list that is now at `before`. */
export function moveRows(rows: readonly Row[], before: number): void {
  const [first] = rows;
  if (first?.item === undefined) return;
  const [{ list }, indexes] = [first.item, indexesBeside(first, rows)];
  editMap((job, node) => moveItems(job, node, list, indexes, before));
  const ids = indexes.map((_index, at) => itemId(list, placeAfterMove(indexes, before) + at));
  goTo(ids[0] ?? '');
  if (first.kind !== 'header') select(ids);
}

/** Gives the step up or down, if there is room for it. */
export function stepOf(rows: readonly Row[], by: -1 | 1): (() => void) | undefined {
  const [first] = rows;
  if (first?.item === undefined) return undefined;
  const indexes = indexesBeside(first, rows);
  const passed = by < 0 ? Math.min(...indexes) - 1 : Math.max(...indexes) + 1;
  if (!currentSheet().byId.has(itemId(first.item.list, passed))) return undefined;
  return () => moveRows(rows, by < 0 ? passed : passed + 1);
}

export function fillByName(output?: number): void {
  const inputs = currentSheet().tables.filter(({ pane }) => pane === 'inputs');
  const columns = new Map(inputs.map(({ name, columns: own = [] }) => [name, namesOf(own)]));
  let count = 0;
  editMap((job, node) => {
    const mapped = mapByName(job, node, columns, output);
    count = mapped.count;
    return mapped.job;
  });
  if (count > 0) settleTypes();
  const notice = count > 0 ? `Mapped ${counted(count, 'column')}.` : 'No empty column has the name of an input’s.';
  useEditor.setState({ notice });
}

function isLinkedLookup(link: string): boolean {
  const job = activeJob()?.job;
  const tables = currentSheet().tables.filter(({ kind, name }) => kind === 'lookup' && name === link);
  return job !== undefined && linksAt(job, editedNode(), 'lookup').includes(link) && tables.length === 1;
}
