import { cellOf } from '../../model/cell-text.ts';
import type { TracedRow } from '../../model/trace.ts';
import { parseType, type Column } from '../../model/values/column.ts';
import { CellValue } from './cell-value.tsx';

interface Props {
  readonly row: TracedRow;
  readonly name: string;
  readonly columns: readonly Column[];
}

/** One value of a row as the Data tab shows it, so that values which differ never look alike. */
export function NamedCell({ row, name, columns }: Props) {
  const type = parseType(columns.find((column) => column.name === name)?.type ?? '');
  return <CellValue cell={cellOf(row, name)} type={type} />;
}
