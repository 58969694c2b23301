// Keeps the page's focus on the cursor's cell.

import { useLayoutEffect } from 'react';
import { currentCell } from './cursor.ts';
import { currentSheet } from './edited-map.ts';
import { useEditor, type Cursor } from './editor-store.ts';
import { bottomOf, ROW_HEIGHT, type Sheet } from './sheet.ts';

export function cellElement({ row, field }: Cursor): HTMLElement | null {
  return document.querySelector(`[data-row="${CSS.escape(row)}"] [data-field="${field}"]`);
}

export function useCursorFocus(sheet: Sheet): void {
  const requests = useEditor((state) => state.focusRequests);
  useLayoutEffect(() => {
    revealCursor();
    focusCursor();
  }, [requests]);
  // An undo may have taken away the row that had the focus.
  useLayoutEffect(() => {
    const { editing } = useEditor.getState();
    if (editing && !currentSheet().byId.has(editing.row)) useEditor.setState({ editing: undefined });
    if (document.activeElement === document.body) focusCursor();
  }, [sheet]);
}

function focusCursor(): void {
  const [cell, { editing, menu }] = [currentCell(), useEditor.getState()];
  if (cell && !editing && !menu) cellElement({ row: cell.row.id, field: cell.field })?.focus({ preventScroll: true });
}

function revealCursor(): void {
  const { row } = currentCell() ?? {};
  const pane = row && document.querySelector(`[data-pane="${row.table.pane}"]`);
  if (!row || !pane) return;
  const lowest = row.top + row.height + 2 * ROW_HEIGHT - pane.clientHeight;
  // A header stays in sight as long as its table does, and covers the row that is at the top.
  const highest = (row.kind === 'header' ? bottomOf(row.table.rows) : row.top) - 2 * ROW_HEIGHT;
  pane.scrollTop = Math.min(Math.max(pane.scrollTop, lowest), highest);
}
