// The curves from each column or variable to the expressions that read it, as a few SVG paths.

import { columnExpression } from '../../model/edits/mapped-columns.ts';
import { columnsRead } from '../expression/tokens.ts';
import type { PaneName, Row, Sheet } from './sheet.ts';

export interface Edge {
  readonly from: Row;
  readonly to: Row;
}

/** In the pixels of the board that holds the panes. */
export interface Geometry {
  readonly height: number;
  readonly sides: Readonly<Record<PaneName, { readonly left: number; readonly right: number }>>;
}

export type CurveLook = 'plain' | 'variable' | 'key' | 'lit';

const LOOKS: readonly CurveLook[] = ['plain', 'variable', 'key', 'lit'];
const WIDEST_LOOP = 28;

export function edgesOf(sheet: Sheet): Edge[] {
  return [...sheet.byId.values()].flatMap((to) => {
    const read = new Set(to.expression ? columnsRead(to.expression.source).map(columnExpression) : []);
    return [...read].flatMap((expression) => {
      const from = sheet.bySource.get(expression);
      return from && from !== to ? [{ from, to }] : [];
    });
  });
}

/** A curve with both ends out of sight is left out, and one with a single end there runs to the edge. */
export function curvePaths(
  edges: readonly Edge[],
  { height, sides }: Geometry,
  scrolls: Readonly<Record<PaneName, number>>,
  isLit: (row: Row) => boolean,
) {
  const paths = new Map(LOOKS.map((look) => [look, { look, curves: '', ends: '' }]));
  const yOf = (row: Row) => row.top + row.height / 2 - scrolls[row.table.pane];
  const isSeen = (y: number) => y >= 0 && y <= height;
  const clamped = (y: number) => Math.max(-8, Math.min(height + 8, y));
  for (const { from, to } of edges) {
    const [y1, y2] = [clamped(yOf(from)), clamped(yOf(to))];
    const hasVariable = from.kind === 'variable' || to.kind === 'variable';
    const path = paths.get(
      isLit(from) || isLit(to) ? 'lit' : to.kind === 'key' ? 'key' : hasVariable ? 'variable' : 'plain',
    );
    if (path === undefined || (!isSeen(y1) && !isSeen(y2))) continue;
    const isLoop = from.table.pane === to.table.pane;
    const [x1, x2] = [sides[from.table.pane][isLoop ? 'left' : 'right'], sides[to.table.pane].left];
    const bend = isLoop ? x1 - Math.min(WIDEST_LOOP, 12 + Math.abs(y2 - y1) / 10) : (x1 + x2) / 2;
    path.curves += `M${x1} ${y1}C${bend} ${y1} ${bend} ${y2} ${x2} ${y2}`;
    path.ends += `M${x1} ${y1}h0M${x2} ${y2}h0`;
  }
  return [...paths.values()];
}
