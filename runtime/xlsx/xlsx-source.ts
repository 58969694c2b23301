// The records of a workbook: the rows of one sheet, below its header.

import { WHOLE_SHEET, type Area } from '../../model/values/cell-range.ts';
import { counted } from '../../model/values/counted.ts';
import { showValue } from '../../model/values/row-error.ts';
import { fileError } from '../files/file-error.ts';
import { listed } from '../records/header-match.ts';
import type { RecordRequest, RecordSource, SourceRecord } from '../records/record.ts';
import type { CellRules } from './column-cells.ts';
import { DataRows, type RowRules } from './data-rows.ts';
import { HeaderSearch, type Layout } from './header-search.ts';
import { recordMaker } from './record-maker.ts';
import { select, type Place, type Selection } from './selection.ts';
import { isBlank } from './sheet-cell.ts';
import { sheetRows, type SheetRow } from './sheet-rows.ts';
import { openWorkbook, tablesOf, type Workbook } from './workbook.ts';

export interface XlsxFormat extends Place, RowRules, CellRules {
  readonly header?: boolean;
  readonly fillMerged?: boolean;
}

type Chunks<Result> = AsyncGenerator<readonly SourceRecord[], Result>;

const MERGES_NOTICED = 1000;
/** What Excel puts beside a workbook while it is open, and so what `*.xlsx` also matches. */
const LOCK_FILE = /(^|[\\/])~\$[^\\/]*$/;

export function xlsxSource(format: XlsxFormat): RecordSource {
  return {
    unit: 'row',
    async *chunks(request) {
      if (LOCK_FILE.test(request.file.name)) {
        request.note("skipped, as it is Excel's mark of an open workbook");
        return;
      }
      const book = await openWorkbook(request.file);
      try {
        yield* (format.allSheets ? readEach : readFirstFit)(book, request, format);
      } finally {
        await book.close();
      }
    },
  };
}

async function selectWideEnough(book: Workbook, request: RecordRequest, format: XlsxFormat): Promise<Selection[]> {
  const selections = await select(book, format);
  const { left, right } = selections[0]?.area ?? WHOLE_SHEET;
  if (format.header === false && request.columns.length > right - left + 1) {
    throw fileError(
      request.file,
      `has ${counted(right - left + 1, 'column')} in that range, but ${request.columns.length} are declared.`,
    );
  }
  return selections;
}

/** A sheet with no cells is passed over. Any other must have the header. */
async function* readEach(book: Workbook, request: RecordRequest, format: XlsxFormat): Chunks<void> {
  for (const selection of await selectWideEnough(book, request, format)) {
    const search = new HeaderSearch(request.file, selection, request.columns);
    const note = (message: string) => request.note(`on ${showValue(selection.sheet.name)}, ${message}`);
    const data = yield* readSheet(book, selection, { ...request, note }, format, search, () => undefined);
    if (data === undefined && search.hasSeenRows) throw fileError(request.file, search.whyNotFound());
    if (data?.hasStopped) return;
  }
}

/** A cover sheet is passed over. One that nearly fits is not, or a renamed column would lead to last year's sheet. */
async function* readFirstFit(book: Workbook, request: RecordRequest, format: XlsxFormat): Chunks<void> {
  const selections = await selectWideEnough(book, request, format);
  const names = selections.map(({ sheet }) => sheet.name);
  let miss: HeaderSearch | undefined;
  for (const selection of selections) {
    const { name, isHidden } = selection.sheet;
    const others = names.filter((other) => other !== name);
    const search = new HeaderSearch(request.file, selection, request.columns);
    const onFound = () => {
      if (others.length > 0)
        request.note(`read the sheet ${showValue(name)}, and not ${listed(others)}. Set "sheet" to choose`);
      else if (isHidden && typeof format.sheet === 'number')
        request.note(`sheet ${format.sheet} is ${showValue(name)}, which is hidden`);
    };
    if (yield* readSheet(book, selection, request, format, search, onFound)) return;
    if (search.isNear || miss?.hasSeenRows !== true) miss = search;
    if (search.isNear) break;
  }
  const sheets = names.length > 1 ? ` Its sheets are ${listed(names)}: set "sheet" to read another.` : '';
  if (format.header !== false) throw fileError(request.file, `${miss?.whyNotFound() ?? ''}${sheets}`);
  request.note('there are no cells to read');
}

/** Undefined if it did not find where the data starts. It has then given no record. */
async function* readSheet(
  book: Workbook,
  selection: Selection,
  { columns, note }: RecordRequest,
  format: XlsxFormat,
  search: HeaderSearch,
  onFound: () => void,
): Chunks<DataRows | undefined> {
  const tables = await tablesOf(book, selection.sheet);
  const merges: Area[] = [];
  const onMerge = (merge: Area) => {
    if (merges.length < MERGES_NOTICED) merges.push(merge);
  };
  const layoutAt = (row: SheetRow) =>
    format.header !== false
      ? search.try(row)
      : row.cells.every(isBlank)
        ? undefined
        : byPosition(selection, columns.length);
  let reading: { layout: Layout; data: DataRows; toRecord: (row: SheetRow) => SourceRecord } | undefined;

  for await (const rows of sheetRows(book, selection, format.fillMerged ? { fillMerged: true } : { onMerge })) {
    for (const row of reading ? [] : rows) {
      const layout = layoutAt(row);
      if (search.isHopeless) return undefined;
      if (layout === undefined) continue;
      const toRecord = recordMaker(columns, layout, format, book.dateSystem);
      reading = { layout, data: new DataRows(layout.area, format, tables), toRecord };
      onFound();
      break;
    }
    yield reading?.data.take(rows).map(reading.toRecord) ?? [];
  }
  if (reading === undefined) return undefined;
  const { data, layout } = reading;
  for (const merge of merges) data.addMerge(merge);
  for (const message of [...data.notes(layout.rowsAbove), ...data.doubts()]) note(message);
  return data;
}

function byPosition({ area, table }: Selection, width: number): Layout {
  const fields = Array.from({ length: width }, (_, at) => area.left + at);
  return { area: table?.hasHeader ? { ...area, top: area.top + 1 } : area, fields, rowsAbove: 0 };
}
