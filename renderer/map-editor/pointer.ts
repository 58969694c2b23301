// Pressing a row: a click selects or opens it, and a drag carries it and the others that are selected.

import type { PointerEvent as ReactPointerEvent } from 'react';
import type { Point } from '../../model/edits/nodes.ts';
import { counted } from '../../model/values/counted.ts';
import { activate } from './activation.ts';
import { leaveOpenCell } from './cell-editing.ts';
import { goTo, rowsWith, toggle, type Cell } from './cursor.ts';
import { dropOn } from './drops.ts';
import { currentSheet } from './edited-map.ts';
import { useEditor, type Drop } from './editor-store.ts';
import { bottomOf, PANES, type Row } from './sheet.ts';

/** In pixels. */
const LEAST_DRAG = 5;
const SCROLLING_EDGE = 36;
/** The part of a row's height, at either edge, in which a drop goes beside its expression and not into it. */
const BESIDE = 0.22;

export function onRowPress(press: ReactPointerEvent, cell: Cell): void {
  if (press.button !== 0) return;
  useEditor.setState({ menu: undefined });
  const { row } = cell;
  const isModified = press.shiftKey || press.ctrlKey || press.metaKey;
  const stop = new AbortController();
  const { signal } = stop;
  let carried: readonly Row[] | undefined;
  let point = { x: press.clientX, y: press.clientY };

  function follow(): void {
    if (signal.aborted || carried === undefined) return;
    scrollNear(point);
    const drop = dropAt(carried, point);
    const { drop: shown, drag } = useEditor.getState();
    const label = carried.length > 1 ? counted(carried.length, 'column') : row.name;
    if (drag?.x !== point.x || drag.y !== point.y) useEditor.setState({ drag: { label, ...point } });
    if (drop?.row !== shown?.row || drop?.mark !== shown?.mark) useEditor.setState({ drop });
    requestAnimationFrame(follow);
  }
  function onMove({ clientX: x, clientY: y }: PointerEvent): void {
    point = { x, y };
    const canDrag = row.source ?? row.item;
    if (carried || !canDrag || Math.hypot(x - press.clientX, y - press.clientY) < LEAST_DRAG) return;
    carried = rowsWith(row);
    follow();
  }
  function end(): void {
    stop.abort();
    useEditor.setState({ drag: undefined, drop: undefined });
  }
  function onRelease(): void {
    end();
    if (carried) {
      release(carried, point);
      return;
    }
    leaveOpenCell();
    goTo(row.id, cell.field, press.shiftKey ? 'range' : isModified || keepsSelection(cell) ? 'keep' : 'only');
    if (press.ctrlKey || press.metaKey) toggle(row);
    if (!isModified && cell.field !== 'name') activate(cell);
  }
  function onKey(event: KeyboardEvent): void {
    if (event.key !== 'Escape') return;
    event.stopPropagation();
    end();
  }
  addEventListener('pointermove', onMove, { signal });
  addEventListener('pointerup', onRelease, { signal });
  addEventListener('pointercancel', end, { signal });
  addEventListener('keydown', onKey, { signal, capture: true });
}

/** The type of all the selected columns is set at once. */
function keepsSelection({ row, field }: Cell): boolean {
  return field === 'type' && useEditor.getState().selected.has(row.id);
}

function release(carried: readonly Row[], point: Point): void {
  const drop = dropAt(carried, point);
  if (drop?.mark !== 'value' || drop.row !== useEditor.getState().editing?.row) leaveOpenCell();
  drop?.apply?.();
}

function dropAt(carried: readonly Row[], { x, y }: Point): Drop | undefined {
  const element = document.elementFromPoint(x, y);
  const sheet = currentSheet();
  const rows = carried.flatMap(({ id }) => sheet.byId.get(id) ?? []);
  const rowElement = element?.closest<HTMLElement>('[data-row]');
  const over = sheet.byId.get(rowElement?.dataset.row ?? '');
  if (rowElement && over) {
    const part = (y - rowElement.getBoundingClientRect().top) / over.height;
    const isInside =
      element?.closest('.map-open') ?? (Math.abs(part - 0.5) < 0.5 - BESIDE && element?.closest('[data-field=value]'));
    return dropOn(rows, over, isInside ? 'value' : part < 0.5 ? 'before' : 'after');
  }
  // Below the last table of a pane is as good as its end.
  const paneElement = element?.closest<HTMLElement>('[data-pane]');
  const pane = PANES.find((name) => name === paneElement?.dataset.pane && name !== 'inputs');
  const last = pane && sheet.rows[pane].at(-1);
  if (!paneElement || !pane || !last) return undefined;
  const isBelow = y - paneElement.getBoundingClientRect().top + paneElement.scrollTop > bottomOf(sheet.rows[pane]);
  return isBelow ? dropOn(rows, last, 'after') : undefined;
}

function scrollNear({ x, y }: Point): void {
  for (const pane of document.querySelectorAll('[data-pane]')) {
    const { left, right, top, bottom } = pane.getBoundingClientRect();
    const depth = Math.max(0, y - (bottom - SCROLLING_EDGE)) - Math.max(0, top + SCROLLING_EDGE - y);
    if (x >= left && x <= right && depth !== 0) pane.scrollTop += depth / 2;
  }
}
