import { columnLetters } from '../../model/values/cell-range.ts';
import type { Column } from '../../model/values/column.ts';
import type { SourceRecord } from '../records/record.ts';
import type { DateSystem } from '../text/serial-date.ts';
import { emptyCell, sheetCellReader, textOf, type CellRules } from './column-cells.ts';
import type { Layout } from './header-search.ts';
import { isBlank } from './sheet-cell.ts';
import type { SheetRow } from './sheet-rows.ts';

/** Makes a record of a row's cells in the declared columns. */
export function recordMaker(
  columns: readonly Column[],
  { area, fields }: Layout,
  rules: CellRules,
  system: DateSystem,
) {
  const slots = new Map(
    columns.map((column, at) => [fields[at], { at, read: sheetCellReader(column, rules, system) }]),
  );
  const blanks = columns.map(emptyCell);
  // With neither a header nor a right edge, a further value may mean that all are in the wrong columns.
  const lastField = area.right === Infinity ? (fields.at(-1) ?? 0) : Infinity;

  return (row: SheetRow): SourceRecord => {
    const cells = blanks.slice();
    let fault: string | undefined;
    for (const cell of row.cells) {
      const slot = slots.get(cell.column);
      if (slot !== undefined) cells[slot.at] = slot.read(cell);
      else if (cell.column > lastField && !isBlank(cell)) {
        const declared = `${columnLetters(area.left)}:${columnLetters(lastField)}`;
        fault ??= `the cell ${columnLetters(cell.column)}${row.number} lies beyond the declared columns, ${declared}. Set "range" to the columns to read`;
      }
    }
    return { line: row.number, cells, fault, text: () => rowText(row, area.left) };
  };
}

/** With tabs between the cells, as a row is copied from a spreadsheet. */
function rowText({ cells }: SheetRow, left: number): string {
  return cells
    .map(({ column, value }, at) => '\t'.repeat(column - (cells[at - 1]?.column ?? left)) + textOf(value))
    .join('');
}
