import { useMemo } from 'react';
import { cellOf } from './cursor.ts';
import type { Edge } from './curve-paths.ts';
import { useEditor, useHovered } from './editor-store.ts';
import type { MapProblem } from './map-problems.ts';
import { bottomOf, ROW_HEIGHT, type PaneName, type Row, type Sheet } from './sheet.ts';
import { TableRow } from './table-row.tsx';
import './pane.css';

interface Props {
  readonly name: PaneName;
  readonly sheet: Sheet;
  readonly edges: readonly Edge[];
  /** The first of each row. */
  readonly problems: ReadonlyMap<Row | undefined, MapProblem>;
  readonly height: number;
}

/** Rows come and go this many pixels at a time, and as far again beyond either edge. */
const STRETCH = 6 * ROW_HEIGHT;

/** One column of tables. It draws only the headers, the rows in sight, and the one that has its cursor. */
export function Pane({ name, sheet, edges, problems, height }: Props) {
  const start = useEditor(({ scrolls }) => Math.floor(scrolls[name] / STRETCH) * STRETCH);
  const cursor = cellOf(
    sheet,
    name,
    useEditor(({ cursors }) => cursors[name]),
  );
  const linked = useLinkedRows(edges);
  const isDrawn = (row: Row) =>
    row === cursor?.row ||
    row.kind === 'header' ||
    (row.top > start - STRETCH && row.top < start + height + 2 * STRETCH);

  return (
    <div
      className="map-pane"
      data-pane={name}
      onScroll={({ currentTarget: { scrollTop } }) =>
        useEditor.setState(({ scrolls }) => ({ scrolls: { ...scrolls, [name]: scrollTop } }))
      }
    >
      <div className="map-tables" style={{ height: bottomOf(sheet.rows[name]) }}>
        {sheet.tables
          .filter(({ pane }) => pane === name)
          .map(({ id, kind, name: title, top, rows }) => (
            <div
              key={id}
              role="grid"
              className="map-table"
              style={{ top, height: bottomOf(rows) - top }}
              aria-label={kind === 'vars' ? 'Variables' : `${kind === 'output' ? 'Output' : 'Input'} ${title}`}
              aria-rowcount={rows.length}
              aria-multiselectable
            >
              {rows.map(
                (row, index) =>
                  isDrawn(row) && (
                    <TableRow
                      key={row.id}
                      row={row}
                      index={index}
                      cursor={row === cursor?.row ? cursor.field : undefined}
                      problem={problems.get(row)}
                      isLinked={linked.has(row)}
                    />
                  ),
              )}
            </div>
          ))}
      </div>
    </div>
  );
}

function useLinkedRows(edges: readonly Edge[]): ReadonlySet<Row> {
  const selected = useEditor((state) => state.selected);
  const hovered = useHovered();
  return useMemo(() => {
    const isLit = ({ id }: Row) => id === hovered || selected.has(id);
    return new Set(edges.flatMap(({ from, to }) => [...(isLit(from) ? [to] : []), ...(isLit(to) ? [from] : [])]));
  }, [edges, selected, hovered]);
}
