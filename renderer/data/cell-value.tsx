import { cellText, withMarks } from '../../model/cell-text.ts';
import type { Cell } from '../../model/trace.ts';
import type { ColumnType } from '../../model/values/column.ts';
import './cell-value.css';

interface Props {
  readonly cell: Cell;
  readonly type?: ColumnType;
  /** In characters. */
  readonly longest?: number;
}

/** A value with nothing hidden: null and empty text have labels, and odd whitespace has marks. */
export function CellValue({ cell, type, longest = 200 }: Props) {
  if (cell === null || cell === '') {
    return (
      <span className="absent-value" data-null={cell === null}>
        <i className="no-value">{cell === null ? 'null' : 'empty'}</i>
      </span>
    );
  }
  const text = type ? cellText(cell, type) : String(cell);
  return withMarks(text.length > longest ? `${text.slice(0, longest)}…` : text).map((piece, at) =>
    piece.isMark ? (
      <span key={at} className="blank-mark" data-break={piece.text === '↵'}>
        {piece.text}
      </span>
    ) : (
      piece.text
    ),
  );
}
