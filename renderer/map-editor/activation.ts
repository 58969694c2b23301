// What a click or Enter does to a cell.

import { canRename, openCell } from './cell-editing.ts';
import type { Cell } from './cursor.ts';
import { useEditor, type Menu } from './editor-store.ts';
import { keyMenu, rowMenu, settingMenu, typeMenu } from './menus.ts';
import { addRow, editFilter } from './row-actions.ts';

function show({ row, field }: Cell, contents: Omit<Menu, 'at'>): void {
  if (contents.choices.length > 0) useEditor.setState({ menu: { ...contents, at: { row: row.id, field } } });
}

export function showRowMenu(cell: Cell): void {
  show(
    cell,
    rowMenu(cell.row, () => show(cell, keyMenu(cell.row))),
  );
}

export function activate(cell: Cell): void {
  const { row, field } = cell;
  switch (field) {
    case 'value':
      return openCell(row.id, field);
    case 'name':
      if (canRename(row)) return openCell(row.id, field);
      return row.kind === 'key' ? show(cell, keyMenu(row)) : showRowMenu(cell);
    case 'type':
      return show(cell, typeMenu(row));
    case 'join':
    case 'match':
    case 'catches':
      return show(cell, settingMenu(row, field));
    case 'filter':
      return editFilter(row.table);
    case 'menu':
      return showRowMenu(cell);
    case 'add':
      return row.table.kind === 'lookup' ? show(cell, keyMenu(row)) : addRow(row.table);
  }
}
