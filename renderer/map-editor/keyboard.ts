// The keys of a cell at rest.

import type { KeyboardEvent } from 'react';
import { columnExpression } from '../../model/edits/mapped-columns.ts';
import { counted } from '../../model/values/counted.ts';
import { isStroke, typedBy } from '../commands/keys.ts';
import { activate, showRowMenu } from './activation.ts';
import { canRename, openCell } from './cell-editing.ts';
import { cellOf, goTo, isSelectable, rowsWith, select, selectedRows, toggle, type Cell } from './cursor.ts';
import { dropOn } from './drops.ts';
import { currentSheet } from './edited-map.ts';
import { useEditor } from './editor-store.ts';
import { closeMapEditor } from './opening.ts';
import { addRow, removeRows, stepOf } from './row-actions.ts';
import { PANES } from './sheet.ts';

const PAGE_ROWS = 20;

const STEPS = { ArrowUp: -1, ArrowDown: 1, PageUp: -PAGE_ROWS, PageDown: PAGE_ROWS, Home: -Infinity, End: Infinity };

const KEYS: Readonly<Record<string, (cell: Cell) => void>> = {
  ...Object.fromEntries(
    Object.entries(STEPS).flatMap(([key, by]) => [
      [key, (cell: Cell) => step(cell, by, 'only')],
      [`Shift+${key}`, (cell: Cell) => step(cell, by, 'range')],
      [`Mod+${key}`, (cell: Cell) => step(cell, by, 'keep')],
    ]),
  ),
  ArrowLeft: (cell) => cross(cell, -1),
  ArrowRight: (cell) => cross(cell, 1),
  'Alt+ArrowUp': ({ row }) => stepOf(rowsWith(row), -1)?.(),
  'Alt+ArrowDown': ({ row }) => stepOf(rowsWith(row), 1)?.(),
  Enter: activate,
  F2: (cell) => (cell.field !== 'value' && canRename(cell.row) ? openCell(cell.row.id, 'name') : activate(cell)),
  'Alt+Enter': showRowMenu,
  ContextMenu: showRowMenu,
  Space: (cell) => (isSelectable(cell.row) ? toggle(cell.row) : activate(cell)),
  'Mod+Space': ({ row }) => toggle(row),
  'Mod+A': ({ row }) => select(row.table.rows.filter(isSelectable).map(({ id }) => id)),
  'Mod+C': copy,
  'Mod+V': paste,
  Insert: ({ row }) => addRow(row.table, row.kind === 'header' || !row.item ? undefined : row.item.index + 1),
  Delete: ({ row }) => removeRows(rowsWith(row)),
  Backspace: ({ row, field }) =>
    field === 'value' ? openCell(row.id, field, { typed: '' }) : removeRows(rowsWith(row)),
  Escape: () => (selectedRows().length > 1 ? select([]) : closeMapEditor()),
};

export function onCellKey(event: KeyboardEvent, cell: Cell): void {
  const [, action] = Object.entries(KEYS).find(([keys]) => isStroke(event, keys)) ?? [];
  const typed = typedBy(event);
  if (action === undefined && typed === undefined) return;
  event.preventDefault();
  const { row, field } = cell;
  if (action) action(cell);
  else if (field === 'value' || (field === 'name' && canRename(row))) openCell(row.id, field, { typed });
  else if (row.kind === 'input') seekByLetter(cell, typed ?? '');
}

function step({ row }: Cell, by: number, selecting: 'only' | 'range' | 'keep'): void {
  const rows = currentSheet().rows[row.table.pane];
  const at = rows.findIndex(({ id }) => id === row.id);
  goTo(rows[Math.max(0, Math.min(rows.length - 1, at + by))]?.id ?? '', undefined, selecting);
}

/** To the next cell of the row, and from its last to the next pane. */
function cross({ row, field }: Cell, by: -1 | 1): void {
  const beside = row.fields[row.fields.indexOf(field) + by];
  if (beside) {
    goTo(row.id, beside, useEditor.getState().selected.has(row.id) ? 'keep' : 'only');
    return;
  }
  const pane = PANES[PANES.indexOf(row.table.pane) + by];
  const next = pane && cellOf(currentSheet(), pane, useEditor.getState().cursors[pane]);
  if (next) goTo(next.row.id, next.row.fields.at(by < 0 ? -1 : 0));
}

function seekByLetter({ row }: Cell, letter: string): void {
  const rows = currentSheet().rows.inputs.filter(
    ({ source, name }) => source && name.toLowerCase().startsWith(letter.toLowerCase()),
  );
  goTo((rows.find(({ top }) => top > row.top) ?? rows[0])?.id ?? '');
}

function copy({ row }: Cell): void {
  const copied = rowsWith(row).flatMap(({ source }) => (source ? [columnExpression(source)] : []));
  if (copied.length === 0) return;
  useEditor.setState({ copied, notice: `Copied ${counted(copied.length, 'column')}. Paste where you would drop.` });
}

function paste({ row, field }: Cell): void {
  const rows = useEditor.getState().copied.flatMap((expression) => currentSheet().bySource.get(expression) ?? []);
  const drop = dropOn(rows, row, field === 'value' ? 'value' : 'after');
  drop?.apply?.();
  useEditor.setState({ notice: drop?.apply ? undefined : drop?.title });
}
