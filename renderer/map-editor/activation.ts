// What a click or Enter does to a cell.

import { canRename, openCell } from './cell-editing.ts';
import type { Cell } from './cursor.ts';
import { useEditor, type MenuContents } from './editor-store.ts';
import { keyMenu, rowMenu, settingMenu, typeMenu } from './menus.ts';
import { addRow, editFilter } from './row-actions.ts';
import type { Field } from './sheet.ts';

function show({ row, field }: Cell, contents: MenuContents): void {
  if (contents.choices.length > 0) useEditor.setState({ menu: { ...contents, at: { row: row.id, field } } });
}

export function showRowMenu(cell: Cell): void {
  show(
    cell,
    rowMenu(cell.row, () => show(cell, keyMenu(cell.row))),
  );
}

const ACTIONS: Record<Field, (cell: Cell) => void> = {
  value: ({ row }) => openCell(row.id, 'value'),
  name(cell) {
    if (canRename(cell.row)) openCell(cell.row.id, 'name');
    else if (cell.row.kind === 'key') show(cell, keyMenu(cell.row));
    else showRowMenu(cell);
  },
  type: (cell) => show(cell, typeMenu(cell.row)),
  join: (cell) => show(cell, settingMenu(cell.row, 'join')),
  match: (cell) => show(cell, settingMenu(cell.row, 'match')),
  catches: (cell) => show(cell, settingMenu(cell.row, 'catches')),
  filter: ({ row }) => editFilter(row.table),
  menu: showRowMenu,
  add: (cell) => (cell.row.table.kind === 'lookup' ? show(cell, keyMenu(cell.row)) : addRow(cell.row.table)),
};

export function activate(cell: Cell): void {
  ACTIONS[cell.field](cell);
}
