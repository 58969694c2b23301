// The rows of a selection, with the values of their cells.

import { MIB } from '../../model/values/byte-units.ts';
import { overlap, WHOLE_SHEET, type Area } from '../../model/values/cell-range.ts';
import { fileError } from '../files/file-error.ts';
import { MergeFiller } from './merge-filler.ts';
import type { Selection } from './selection.ts';
import { isZeroFormula, valueOf, type SheetCell } from './sheet-cell.ts';
import { SheetParser, type Row, type StoredCell } from './sheet-parser.ts';
import type { Workbook } from './workbook.ts';
import { parsePart } from './xml-part.ts';

export type SheetRow = Row<SheetCell>;

export interface MergeRules {
  readonly fillMerged?: boolean;
  /** Hears of each merged cell, after the last row. */
  readonly onMerge?: (merge: Area) => void;
}

const MOST_SHEET_BYTES = 8192 * MIB;
const MOST_MERGES = 2_000_000;
const NO_CELLS: Area = { top: 0, left: 0, bottom: 0, right: 0 };

/** In chunks. While it reads something other than rows, they are empty. */
export async function* sheetRows(
  book: Workbook,
  { sheet: { part = '' }, area, table }: Selection,
  { fillMerged, onMerge }: MergeRules,
): AsyncGenerator<SheetRow[], void> {
  if (table?.hasHeader === false) {
    const cells = table.columns.map((value, at) => ({ column: area.left + at, value, formula: undefined }));
    yield [{ number: area.top - 1, isHidden: false, cells }];
  }
  const filler = fillMerged ? new MergeFiller(yield* tallMerges(book, part, area)) : undefined;
  // A merged cell may start above the area.
  const parser = new SheetParser(filler ? { ...area, top: 1 } : area, onMerge);
  let isCalculated = book.awaitsCalculation ? undefined : true;
  for await (const stored of storedRows(book, part, parser)) {
    while (await book.strings.readTowards(parser.lastString)) yield [];
    if (isCalculated === undefined && stored.some(({ cells }) => cells.some(isZeroFormula))) {
      isCalculated = yield* hasCalculatedValue(book, part);
    }
    const rows = stored.map((row) => withValues(row, book, isCalculated ?? true));
    yield filler ? rows.map((row) => filler.fill(row)).filter(({ number }) => number >= area.top) : rows;
  }
  // Only its end shows whether the texts that were used are sound.
  while (await book.strings.readTowards(Infinity)) yield [];
}

function storedRows({ zip }: Workbook, part: string, parser: SheetParser): AsyncGenerator<Row<StoredCell>[], void> {
  return parsePart(zip, part, MOST_SHEET_BYTES, parser, () => parser.take());
}

async function* tallMerges(book: Workbook, part: string, area: Area): AsyncGenerator<SheetRow[], Area[]> {
  const merges: Area[] = [];
  const parser = new SheetParser(NO_CELLS, (merge) => {
    if (merge.bottom > merge.top && overlap(merge, area) && merges.push(merge) > MOST_MERGES) {
      throw fileError(book.zip.file, 'has more than 2 million merged cells, which is the limit of "fillMerged".');
    }
  });
  yield* parsePart(book.zip, part, MOST_SHEET_BYTES, parser, () => []);
  return merges;
}

async function* hasCalculatedValue(book: Workbook, part: string): AsyncGenerator<SheetRow[], boolean> {
  const isCalculated = (cell: StoredCell) => cell.formula !== undefined && Boolean(cell.text) && !isZeroFormula(cell);
  for await (const rows of storedRows(book, part, new SheetParser(WHOLE_SHEET))) {
    if (rows.some(({ cells }) => cells.some(isCalculated))) return true;
    yield [];
  }
  return false;
}

function withValues(
  { number, isHidden, cells: stored }: Row<StoredCell>,
  book: Workbook,
  isCalculated: boolean,
): SheetRow {
  const cells: SheetCell[] = [];
  for (const cell of stored) {
    const value = valueOf(cell, number, book, isCalculated);
    if (value !== undefined) cells.push({ column: cell.column, value, formula: cell.formula });
  }
  return { number, isHidden, cells };
}
