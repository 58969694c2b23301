import { create } from 'zustand';
import { cellOf, cellText } from '../../model/cell-text.ts';
import type { RowCrossing } from '../../model/debug.ts';
import { typeOf, type Column } from '../../model/values/column.ts';
import { activeJob, useStudio } from '../state/store.ts';
import { breakpointsOf, isLive, sessionOf, useDebug } from './debug-store.ts';
import './link-watch.css';

interface Mark {
  readonly condition?: string;
  readonly row?: string;
  readonly isCurrent?: boolean;
}

const COLUMNS_SHOWN = 4;

/** Worked out once for the whole job, so that each link's part is one look-up, and one with no mark is never redrawn. */
const useMarks = create<{ marks: ReadonlyMap<string, Mark> }>(() => ({ marks: new Map() }));

useDebug.subscribe(updateMarks);
useStudio.subscribe((now, before) => {
  if (now.activeFile !== before.activeFile || now.project !== before.project) updateMarks();
});

/** A line of a link's label: its breakpoint, and the row that the debugger holds on it. */
export function LinkWatch({ link }: { link: string }) {
  const mark = useMarks(({ marks }) => marks.get(link));
  if (mark === undefined) return null;
  const { condition, row, isCurrent } = mark;
  const words = condition?.trim() ? `Breakpoint where ${condition}` : 'Breakpoint';
  return (
    <>
      {condition !== undefined && <span className="breakpoint-dot" role="img" aria-label={words} title={words} />}
      {row !== undefined && (
        <span className="link-watch clip" data-current={isCurrent} title={row}>
          {row}
        </span>
      )}
    </>
  );
}

function updateMarks(): void {
  const open = activeJob();
  const marks = new Map<string, Mark>(
    Object.entries(open ? breakpointsOf(open) : {}).map(([link, condition]) => [link, { condition }]),
  );
  const session = sessionOf(open);
  for (const crossing of isLive(session) ? session.view.trail : []) {
    const { link } = crossing;
    const row = briefly(crossing, session?.links[link]?.columns ?? []);
    marks.set(link, { ...marks.get(link), row, isCurrent: link === session?.pause?.link });
  }
  useMarks.setState({ marks });
}

function briefly({ row }: RowCrossing, columns: readonly Column[]): string {
  if (row === undefined) return 'no match';
  const texts = columns.slice(0, COLUMNS_SHOWN).map((column) => {
    const cell = cellOf(row, column.name);
    if (cell === null) return 'null';
    const text = cellText(cell, typeOf(column)).slice(0, 40);
    return typeOf(column).kind === 'string' ? JSON.stringify(text) : text;
  });
  return [...texts, ...(columns.length > COLUMNS_SHOWN ? ['…'] : [])].join(', ');
}
