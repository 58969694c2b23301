// What the user is doing in the map editor. The map itself is in the job.

import { create } from 'zustand';
import type { Span } from '../../model/expression-help.ts';
import type { Field, PaneName } from './sheet.ts';

export interface Cursor {
  readonly row: string;
  readonly field: Field;
}

export interface Editing extends Cursor {
  /** All the edits of one opening are one step for undo. */
  readonly gesture: string;
  readonly selection?: Span;
  /** The character that opened it. */
  readonly typed?: string;
}

export interface MenuChoice {
  readonly label: string;
  readonly detail?: string;
  readonly group?: string;
  readonly isChosen?: boolean;
  readonly choose: () => void;
}

export interface Menu {
  readonly at: Cursor;
  readonly title: string;
  readonly choices: readonly MenuChoice[];
  /** A choice made of the text that has been typed. */
  readonly fromText?: (text: string) => MenuChoice | undefined;
}

export type MenuContents = Omit<Menu, 'at'>;

/** What letting go would do. */
export interface Drop {
  readonly row: string;
  readonly mark: 'before' | 'after' | 'value' | 'row';
  readonly title: string;
  /** Absent if it is refused, and then `title` says why. */
  readonly apply?: () => void;
}

interface Editor {
  readonly pane: PaneName;
  /** Each pane keeps its own, and is one stop for Tab. */
  readonly cursors: Partial<Record<PaneName, Cursor>>;
  /** Counts the requests to show the cursor and give it the focus. */
  readonly focusRequests: number;
  readonly selected: ReadonlySet<string>;
  /** Where a range of rows starts. */
  readonly anchor?: string;
  readonly hovered?: string;
  readonly copied: readonly string[];
  readonly editing?: Editing;
  readonly menu?: Menu;
  readonly drag?: { readonly label: string; readonly x: number; readonly y: number };
  readonly drop?: Drop;
  readonly scrolls: Readonly<Record<PaneName, number>>;
  /** What the last action did, where that is not plain to see. */
  readonly notice?: string;
}

export const useEditor = create<Editor>(() => ({
  pane: 'inputs',
  cursors: {},
  focusRequests: 0,
  selected: new Set(),
  copied: [],
  scrolls: { inputs: 0, variables: 0, outputs: 0 },
}));

/** The row under the pointer, which lights nothing while rows are dragged over it. */
export function useHovered(): string | undefined {
  return useEditor(({ drag, hovered }) => (drag ? undefined : hovered));
}

export function resetEditor(): void {
  useEditor.setState(useEditor.getInitialState(), true);
}
