// The keys and gestures that every list of settings shares. Rows carry `data-row`, and their controls `data-cell`.

import { GripVertical, X } from 'lucide-react';
import { useRef, type ComponentProps, type DragEvent, type KeyboardEvent, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { formatPath, type SettingPath } from '../../model/diagnostic.ts';
import { moveItem } from '../../model/edits/setting-values.ts';
import { IconButton } from '../controls/icon-button.tsx';
import { changeList } from './form-edits.ts';

const ROW_DRAG_TYPE = 'application/x-millrace-row';

interface Props extends ComponentProps<'div'> {
  readonly node: string;
  readonly path: SettingPath;
  readonly count: number;
  readonly isRequired: boolean;
  /** What a new row starts as. */
  readonly blank: unknown;
  readonly allowsMove?: (from: number, to: number) => boolean;
}

export function rowIndexOf(target: EventTarget): number | undefined {
  const row = target instanceof Element ? target.closest<HTMLElement>('[data-row]') : null;
  return row === null ? undefined : Number(row.dataset.row);
}

export function RowList({ node, path, count, isRequired, blank, allowsMove = () => true, ...div }: Props) {
  const list = useRef<HTMLDivElement>(null);
  const dragged = useRef<number>(undefined);

  const focus = (row: number, cell?: string) => {
    const cells = [...(list.current?.querySelectorAll<HTMLElement>(`[data-row="${row}"] [data-cell]`) ?? [])];
    const found = cells.find((one) => one.dataset.cell === cell && one.checkVisibility()) ?? cells[0];
    found?.focus();
    if (found instanceof HTMLInputElement) found.select();
  };
  /** A draft belongs to the row that it was typed in, so it takes effect before any row moves. */
  const edit = (change: (items: readonly unknown[]) => readonly unknown[]) => {
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    flushSync(() => changeList(node, path, change, isRequired));
  };
  const move = (from: number, to: number) => {
    const isAllowed = allowsMove(from, to);
    if (isAllowed) edit((items) => moveItem(items, from, to));
    return isAllowed;
  };
  const remove = (row: number, cell?: string) => {
    const section = list.current?.closest('section');
    edit((items) => items.toSpliced(row, 1));
    if (count > 1) focus(Math.min(row, count - 2), cell);
    else section?.querySelector<HTMLElement>('.list-actions button')?.focus();
  };

  const onKeyDown = (event: KeyboardEvent) => {
    const { key, altKey, shiftKey, target } = event;
    const row = rowIndexOf(target);
    if (row === undefined || !(target instanceof HTMLElement) || event.ctrlKey || event.metaKey) return;
    const { cell } = target.dataset;
    const step = key === 'ArrowDown' ? 1 : key === 'ArrowUp' ? -1 : 0;
    const to = Math.max(0, Math.min(count - 1, row + step));
    if (altKey && step !== 0) {
      if (move(row, to)) focus(to, cell);
    } else if (altKey && key === 'Delete') remove(row, cell);
    else if (!target.matches('input, button')) return;
    else if (shiftKey && key === 'Enter') {
      edit((items) => items.toSpliced(row + 1, 0, blank));
      focus(row + 1);
    } else if (step !== 0) focus(to, cell);
    else if (!stepsAside(event, target)) return;
    event.preventDefault();
  };

  const onDragOver = (event: DragEvent) => {
    if (dragged.current === undefined) return;
    event.preventDefault();
    markDrop(list.current, dragged.current, rowIndexOf(event.target));
  };

  return (
    <div
      {...div}
      ref={list}
      onKeyDown={onKeyDown}
      onClick={({ target }) => {
        const row = target instanceof Element && target.closest('[data-removes]') ? rowIndexOf(target) : undefined;
        if (row !== undefined) remove(row);
      }}
      onDragStart={({ target, dataTransfer }) => {
        if (!(target instanceof HTMLElement && target.matches('.grip'))) return;
        dragged.current = rowIndexOf(target);
        dataTransfer.setData(ROW_DRAG_TYPE, '');
        dataTransfer.setDragImage(target.parentElement ?? target, 8, 14);
      }}
      onDragOver={onDragOver}
      onDrop={({ target }) => {
        const [from, to] = [dragged.current, rowIndexOf(target)];
        if (from !== undefined && to !== undefined) move(from, to);
      }}
      onDragEnd={() => {
        dragged.current = undefined;
        markDrop(list.current, 0, undefined);
      }}
    />
  );
}

/** Left and right go to the next cell from the ends of a text. Tells whether they did. */
function stepsAside({ key, shiftKey, altKey }: KeyboardEvent, cell: HTMLElement): boolean {
  const step = key === 'ArrowRight' ? 1 : key === 'ArrowLeft' ? -1 : 0;
  if (step === 0 || shiftKey || altKey) return false;
  if (cell instanceof HTMLInputElement && cell.type === 'text') {
    if (step === 1 ? cell.selectionStart !== cell.value.length : cell.selectionEnd !== 0) return false;
  }
  const all = cell.closest('[data-row]')?.querySelectorAll<HTMLElement>('[data-cell]') ?? [];
  const cells = [...all].filter((one) => one.checkVisibility());
  cells[cells.indexOf(cell) + step]?.focus();
  return true;
}

function markDrop(list: HTMLElement | null, from: number, to: number | undefined): void {
  list?.querySelector('[data-drop]')?.removeAttribute('data-drop');
  if (to === undefined || to === from) return;
  list?.querySelector(`[data-row="${to}"]`)?.setAttribute('data-drop', to > from ? 'after' : 'before');
}

interface RowProps {
  readonly path: SettingPath;
  readonly title: string;
  readonly children: ReactNode;
  /** Follows the row's own line. */
  readonly below?: ReactNode;
}

export function Row({ path, title, children, below }: RowProps) {
  return (
    <div className="grid-row" role="group" aria-label={title} data-row={path.at(-1)} data-path={formatPath(path)}>
      <span className="grip" draggable title="Drag to move (Alt+↑, Alt+↓)">
        <GripVertical />
      </span>
      {children}
      <IconButton
        icon={X}
        label={`Remove ${title.toLowerCase()}`}
        title="Remove (Alt+Delete)"
        tabIndex={-1}
        data-removes
      />
      {below}
    </div>
  );
}
