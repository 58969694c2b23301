// The cursor and the selected rows.

import { currentSheet } from './edited-map.ts';
import { useEditor, type Cursor } from './editor-store.ts';
import type { Field, PaneName, Row, Sheet } from './sheet.ts';

export interface Cell {
  readonly row: Row;
  readonly field: Field;
}

/** Where a pane's cursor stands. If its row has gone, that is the item above, or else the top of its table. */
export function cellOf(sheet: Sheet, pane: PaneName, cursor: Cursor | undefined): Cell | undefined {
  const id = cursor?.row ?? '';
  const above = id.replace(/(\d+)\]$/, (_whole, index: string) => `${Number(index) - 1}]`);
  const [table = ''] = id.split(/[.:+?]/);
  const rows = sheet.rows[pane];
  // On a header, the first letter typed to find a column would rename the link.
  const first = rows.find(({ kind }) => kind === 'input') ?? rows[0];
  const row = sheet.byId.get(id) ?? sheet.byId.get(above) ?? sheet.byId.get(table) ?? first;
  return row && { row, field: row.fields.find((field) => field === cursor?.field) ?? row.fields[0] ?? 'name' };
}

export function currentCell(): Cell | undefined {
  const { pane, cursors } = useEditor.getState();
  return cellOf(currentSheet(), pane, cursors[pane]);
}

export function isSelectable({ kind }: Row): boolean {
  return ['input', 'key', 'variable', 'column'].includes(kind);
}

/** `only` selects the row alone, `range` all from the anchor to it, and `keep` leaves the selection as it is. */
export function goTo(id: string, field?: Field, selecting: 'only' | 'range' | 'keep' = 'only'): void {
  const sheet = currentSheet();
  const row = sheet.byId.get(id);
  if (row === undefined) return;
  const { pane } = row.table;
  useEditor.setState(({ cursors, focusRequests, anchor, selected }) => {
    const from = sheet.byId.get(anchor ?? '');
    const start = selecting === 'range' && from?.table.pane === pane ? from : row;
    const [top, bottom] = [Math.min(start.top, row.top), Math.max(start.top, row.top)];
    const range = sheet.rows[pane].filter((one) => one.top >= top && one.top <= bottom && isSelectable(one));
    return {
      pane,
      cursors: { ...cursors, [pane]: { row: id, field: field ?? cursors[pane]?.field ?? 'name' } },
      focusRequests: focusRequests + 1,
      anchor: start.id,
      selected: selecting === 'keep' ? selected : new Set(range.map((one) => one.id)),
    };
  });
}

export function refocus(): void {
  useEditor.setState(({ focusRequests }) => ({ focusRequests: focusRequests + 1 }));
}

export function select(ids: readonly string[]): void {
  useEditor.setState({ selected: new Set(ids) });
}

export function toggle(row: Row): void {
  const others = selectedRows().filter(({ id, table }) => id !== row.id && table.pane === row.table.pane);
  const isAdded = isSelectable(row) && !useEditor.getState().selected.has(row.id);
  select([...others, ...(isAdded ? [row] : [])].map(({ id }) => id));
}

/** From the top. */
export function selectedRows(): Row[] {
  const { selected } = useEditor.getState();
  return [...currentSheet().byId.values()].filter(({ id }) => selected.has(id));
}

/** What an action on this row is about: the whole selection, if the row is in it. */
export function rowsWith(row: Row): Row[] {
  return useEditor.getState().selected.has(row.id) ? selectedRows() : [row];
}
