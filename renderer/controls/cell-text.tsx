import type { Cell } from '../../model/trace.ts';

/** Null and empty text are set apart, so that neither is taken for the other, or for the word. */
export function CellText({ cell = null }: { cell: Cell | undefined }) {
  if (cell === null || cell === '') return <i className="no-value">{cell === null ? 'null' : 'empty'}</i>;
  return String(cell);
}
