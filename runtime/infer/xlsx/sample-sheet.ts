// The first rows of the sheet that is likeliest to be meant.

import type { InferenceNote, SampleSize } from '../../../model/inference.ts';
import { showValue } from '../../../model/values/row-error.ts';
import { listed } from '../../records/header-match.ts';
import { fileError } from '../../files/file-error.ts';
import { textOf } from '../../xlsx/column-cells.ts';
import { select, type Place, type Selection } from '../../xlsx/selection.ts';
import { isBlank } from '../../xlsx/sheet-cell.ts';
import { sheetRows, type MergeRules, type SheetRow } from '../../xlsx/sheet-rows.ts';
import { tablesOf, type Workbook } from '../../xlsx/workbook.ts';
import { takeSample } from '../records/sample.ts';
import { widthOf } from './sheet-shape.ts';

export interface SheetSample {
  readonly selection: Selection;
  /** Without blank cells and empty rows. */
  readonly rows: readonly SheetRow[];
  readonly size: SampleSize;
  /** The settings that lead a reader to it. */
  readonly place: Place;
  readonly notes: readonly InferenceNote[];
}

const CELL_OVERHEAD = 8;

export async function sampleSheet(book: Workbook, given: Place, rules: MergeRules): Promise<SheetSample> {
  const selections = await select(book, given);
  let best: SheetSample | undefined;
  for (const selection of selections) {
    const sample = await sampleOf(book, selection, given, rules);
    const isTable = sample.rows.filter(({ cells }) => cells.length > 1).length > 1 && widthOf(sample.rows) > 1;
    if (isTable || (best === undefined && sample.rows.length > 0)) best = sample;
    if (isTable) break;
  }
  if (best === undefined)
    throw fileError(book.zip.file, given.range === undefined ? 'has no cells to read.' : 'has no cells in that range.');
  const { sheet } = best.selection;
  const others = selections
    .map((one) => one.sheet)
    .filter((one) => one !== sheet)
    .map(({ name }) => name);
  const chosen = `The sheet ${showValue(sheet.name)} is read. For another, set "sheet": there ${others.length > 1 ? 'are' : 'is'} also ${listed(others)}.`;
  const found = given.range === undefined ? await firstOfTables(book, best, rules) : best;
  if (others.length === 0) return found;
  return {
    ...found,
    place: { ...found.place, sheet: sheet.name },
    notes: [{ kind: 'remark', message: chosen }, ...found.notes],
  };
}

/** Several tables on a sheet would run into one another. */
async function firstOfTables(book: Workbook, whole: SheetSample, rules: MergeRules): Promise<SheetSample> {
  const { sheet } = whole.selection;
  const [table, ...others] = await tablesOf(book, sheet);
  if (table === undefined || others.length === 0) return whole;
  const sample = await sampleOf(book, { sheet, area: table.area, table }, { ...whole.place, range: table.name }, rules);
  const message = `The table ${showValue(table.name)} is read. For another, set "range": the sheet also has ${listed(others.map(({ name }) => name))}.`;
  return { ...sample, notes: [{ kind: 'doubt', message }] };
}

async function sampleOf(book: Workbook, selection: Selection, place: Place, rules: MergeRules): Promise<SheetSample> {
  const weigh = ({ cells }: SheetRow) =>
    cells.reduce((sum, { value }) => sum + CELL_OVERHEAD + textOf(value).length, 0);
  const { items, sample } = await takeSample(sheetRows(book, selection, rules), weigh);
  const rows = items.map((row) => ({ ...row, cells: row.cells.filter((cell) => !isBlank(cell)) }));
  return { selection, rows: rows.filter(({ cells }) => cells.length > 0), size: sample, place, notes: [] };
}
