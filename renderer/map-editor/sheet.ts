// A map as tables of rows, each at a known height, so that curves and scrolling need no measuring.

import { formatPath, type SettingPath } from '../../model/diagnostic.ts';
import type { DraftColumn, DraftLookup, DraftOutput, MapDraft } from '../../model/edits/map-draft.ts';
import type { RowColumn } from '../../model/edits/mapped-columns.ts';
import type { Column } from '../../model/values/column.ts';

export const PANES = ['inputs', 'variables', 'outputs'] as const;
export type PaneName = (typeof PANES)[number];

/** The cells of a row that the cursor can stand on. */
export type Field = 'name' | 'value' | 'type' | 'join' | 'match' | 'catches' | 'filter' | 'menu' | 'add';

export interface Table {
  readonly id: string;
  readonly kind: 'main' | 'lookup' | 'vars' | 'output';
  readonly pane: PaneName;
  readonly name: string;
  /** Among the lookups or the outputs. The main table comes before every lookup. */
  readonly index: number;
  readonly lookup?: DraftLookup;
  readonly output?: DraftOutput;
  /** Where its filter is, or would be. The variables have none. */
  readonly filterPath?: SettingPath;
  readonly columns?: readonly Column[];
  readonly top: number;
  readonly rows: readonly Row[];
}

export interface Row {
  /** The formatted path of its setting, if it has one. */
  readonly id: string;
  readonly kind: 'header' | 'input' | 'key' | 'variable' | 'filter' | 'column' | 'add' | 'note';
  readonly table: Table;
  readonly top: number;
  readonly height: number;
  readonly name: string;
  readonly fields: readonly Field[];
  /** Its place in a list of the settings. */
  readonly item?: { readonly list: SettingPath; readonly index: number };
  readonly expression?: { readonly path: SettingPath; readonly key: string; readonly source: string };
  /** How expressions read it. */
  readonly source?: RowColumn;
  readonly input?: Column;
  readonly declared?: DraftColumn;
  /** The type in which a variable is kept for the next row. */
  readonly remember?: string;
  /** In an as-of lookup, the column at which rows start is a key with no `item`, and that at which they end an input. */
  readonly bound?: 'as of' | 'until' | 'through';
}

export interface Sheet extends Pick<MapDraft, 'keepUnmatched' | 'onError'> {
  readonly tables: readonly Table[];
  readonly rows: Readonly<Record<PaneName, readonly Row[]>>;
  readonly byId: ReadonlyMap<string, Row>;
  /** By the expression that reads each. */
  readonly bySource: ReadonlyMap<string, Row>;
}

/** In pixels. */
export const ROW_HEIGHT = 28;

export function bottomOf(rows: readonly Row[]): number {
  const last = rows.at(-1);
  return last ? last.top + last.height : 0;
}

/** The row of a setting, or of the nearest thing around it. */
export function rowAt(sheet: Sheet, path: SettingPath): Row | undefined {
  return path.length === 0 ? undefined : (sheet.byId.get(formatPath(path)) ?? rowAt(sheet, path.slice(0, -1)));
}

export function itemId(list: SettingPath, index: number): string {
  return formatPath([...list, index]);
}

export function asOfId(lookup: number): string {
  return formatPath(['lookups', lookup, 'asOf']);
}

/** `sales.total`, `sales filter` or `sales`. */
export function placeOf({ kind, table, name }: Row): string {
  if (kind === 'header') return table.name;
  return kind === 'filter' ? `${table.name} filter` : `${table.name}.${name}`;
}
