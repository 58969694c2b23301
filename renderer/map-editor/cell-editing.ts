// Opening, changing and leaving a name or an expression.

import { nameFault } from '../../model/edits/names.ts';
import { withReplacement, type Repair, type Span } from '../../model/expression-help.ts';
import type { Leaving } from '../expression/editing-session.ts';
import { nameLink, undo } from '../state/editing.ts';
import { renameSetting } from '../state/renaming.ts';
import { activeJob } from '../state/store.ts';
import { checkCells, checkOf } from './checks.ts';
import { goTo, refocus } from './cursor.ts';
import { amendMap, currentSheet, editedNode, setInMap } from './edited-map.ts';
import { useEditor, type Editing } from './editor-store.ts';
import { closeMapEditor } from './opening.ts';
import type { Row } from './sheet.ts';

let gestures = 0;

export function newGesture(): string {
  return `map cell ${++gestures}`;
}

/** A typed character takes the place of what the cell held, as in a spreadsheet. */
export function openCell(
  row: string,
  field: 'name' | 'value',
  { gesture = newGesture(), typed, selection }: { gesture?: string; typed?: string; selection?: Span } = {},
): void {
  const path = currentSheet().byId.get(row)?.expression?.path;
  goTo(row, field);
  if (field === 'value' && path && typed !== undefined) setInMap(path, typed, gesture);
  useEditor.setState({ editing: { row, field, gesture, typed, selection } });
}

export function typeExpression({ expression }: Row, text: string): void {
  if (expression) setInMap(expression.path, text, useEditor.getState().editing?.gesture);
}

/** Does nothing if `editing` has been left already. */
export function leaveCell(editing: Editing | undefined, how: Leaving): void {
  if (editing === undefined || useEditor.getState().editing !== editing) return;
  useEditor.setState({ editing: undefined });
  const row = currentSheet().byId.get(editing.row);
  if (row === undefined) return;
  const isEdited = activeJob()?.gesture === editing.gesture;
  if (how === 'cancel') {
    if (isEdited) undo();
  } else if (row.kind === 'filter' && row.expression?.source.trim() === '') {
    setInMap(row.expression.path, undefined, editing.gesture);
  } else if (editing.field === 'value') {
    settleTypes();
  }
  if (how !== 'blur') moveOn(row, editing, how);
}

/** For a command, and for a press on a row, which leaves the focus alone so that a column can be dragged into the cell. */
export function leaveOpenCell(): void {
  const { editing } = useEditor.getState();
  if (editing && document.activeElement instanceof HTMLElement) document.activeElement.blur();
  leaveCell(editing, 'blur');
}

export function backToCanvas(): void {
  leaveOpenCell();
  closeMapEditor();
}

function moveOn(row: Row, { field }: Editing, how: Leaving): void {
  const beside = row.fields[row.fields.indexOf(field) + (how === 'next' ? 1 : how === 'previous' ? -1 : 0)];
  const below = row.table.rows[row.table.rows.indexOf(row) + 1];
  if (how !== 'cancel' && field === 'name' && row.expression?.source === '') openCell(row.id, 'value');
  else if (how === 'enter' && field === 'value' && below) goTo(below.id, field);
  else goTo(row.id, beside ?? field);
  refocus();
}

/** Gives each computed column that names no type the one that suits it, as a part of the edit that was just made. */
export function settleTypes(): void {
  const [open, node] = [activeJob(), editedNode()];
  if (open === undefined) return;
  const settle = async () => {
    const cells = await checkCells(open.text, node);
    const opened = useEditor.getState().editing;
    amendMap(open.file, node, (sheet) =>
      sheet.rows.outputs.flatMap((row) => {
        const { lacksType, type } = checkOf(cells, row) ?? {};
        const isWanted =
          lacksType && row.declared?.type === undefined && !(opened?.row === row.id && opened.field === 'value');
        return isWanted && row.item ? [[[...row.item.list, row.item.index, 'type'], type]] : [];
      }),
    );
  };
  // Without the server, the cell shows its missing type as a problem later.
  settle().catch(() => undefined);
}

export function applyRepair(row: Row, repair: Repair): void {
  const { expression, item } = row;
  const gesture = useEditor.getState().editing?.gesture;
  if (repair.kind === 'text' && expression) {
    setInMap(expression.path, withReplacement(expression.source, repair.span, repair.text), gesture);
    if (gesture === undefined) settleTypes();
  }
  if (repair.kind === 'type' && item) setInMap([...item.list, item.index, 'type'], repair.type, gesture);
  if (repair.kind === 'nullable' && item) setInMap([...item.list, item.index, 'nullable'], undefined, gesture);
}

export function canRename({ kind, table }: Row): boolean {
  if (kind !== 'header') return kind === 'variable' || kind === 'column';
  return (
    table.kind === 'output' || (table.pane === 'inputs' && Object.hasOwn(activeJob()?.job?.links ?? {}, table.name))
  );
}

export function renameFault(row: Row, name: string): string | undefined {
  if (name === row.name) return undefined;
  if (row.table.pane === 'inputs') return nameFault(name, Object.keys(activeJob()?.job?.links ?? {}));
  const taken = currentSheet()
    .rows[row.table.pane].filter(
      ({ kind, table }) => kind === row.kind && (kind === 'header' || table.id === row.table.id),
    )
    .map((one) => one.name);
  if (row.kind !== 'column') return nameFault(name, taken);
  if (name === '') return 'A column needs a name.';
  return taken.includes(name) ? `The name \`${name}\` is taken.` : undefined;
}

export function rename(row: Row, name: string): void {
  const path = row.item && [...row.item.list, row.item.index, 'name'];
  if (name === row.name) return;
  if (row.table.pane === 'inputs') nameLink(row.name, name);
  else if (path && row.kind === 'header') setInMap(path, name);
  else if (path) renameSetting(editedNode(), path, name);
}
