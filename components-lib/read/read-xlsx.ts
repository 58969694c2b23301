import { z } from 'zod';
import { columnList, marked } from '../../model/setting-schemas.ts';
import { isRangeName, parseArea, WHOLE_SHEET } from '../../model/values/cell-range.ts';
import { patternWriter } from '../../model/values/pattern-writer.ts';
import { defineComponent, OUT, REJECT } from '../component.ts';
import { fileColumn, readPath, spellingSettings } from '../settings/file-settings.ts';
import { flag, flagOn } from '../settings/flag.ts';
import { fileNameOf } from '../summary-words.ts';
import { fileReader } from './file-reader.ts';
import { sortedBySetting } from './reader-columns.ts';

const settings = z.strictObject({
  path: readPath,
  sheet: z
    .union([marked({ role: 'text' }).meta({ title: 'By name' }), z.int().min(1).meta({ title: 'By position' })])
    .optional()
    .meta({
      title: 'Sheet',
      description: 'Its name, or its position from 1. Unless set, the first visible sheet that has the columns.',
      editor: 'sheet',
    }),
  allSheets: flag('All sheets', 'Reads every sheet in turn, hidden ones too, each with the same range.', {
    when: { sheet: 'unset' },
  }),
  range: z
    .string()
    .refine(
      (range) => parseArea(range) !== undefined || isRangeName(range),
      'must be cells such as B3:F200, B3:F or B3, with the top left first, or the name of a table or a range',
    )
    .optional()
    .meta({
      title: 'Range',
      description: 'Cells such as B3:F200, B3:F or B3, or the name of a table or a range. It includes the header.',
    }),
  columns: columnList.meta({ title: 'Columns', description: 'Found in the header by name. Others are left out.' }),
  header: flagOn('Header', 'Without a header, columns are taken by position.'),
  footerRows: z.int().min(0).max(1000).optional().meta({
    title: 'Footer rows',
    description: 'How many rows at the end are no data. Empty rows do not count.',
    default: 0,
    more: 'Rows to skip',
  }),
  skipEmpty: flagOn('Skip empty rows', 'Skips and counts rows whose cells are all empty.', { more: 'Rows to skip' }),
  stopAtEmpty: flag('Stop at an empty row', 'Nothing is read from the first empty row on, on any sheet.', {
    more: 'Rows to skip',
  }),
  skipTotals: flagOn('Skip totals', "Skips and names a table's totals, and rows whose formulas add up those above.", {
    more: 'Rows to skip',
  }),
  fillMerged: flag('Fill merged cells', 'Repeats the value of a merged cell in each of its rows.', { more: 'Values' }),
  serialDates: flag('Serial dates', "Reads a plain number in a column of dates or times as Excel's count of days.", {
    more: 'Values',
  }),
  errorsAreEmpty: flag('Errors are empty', 'Reads a cell with an error such as #N/A as an empty one.', {
    more: 'Values',
  }),
  storedNumbers: flag(
    'Stored numbers',
    "A string column gets a number without the zeros of its format, and with all its digits unless it is a formula's.",
    { more: 'Values' },
  ),
  dateFormat: z.string().min(1).optional().meta({
    title: 'Dates as text',
    description: 'The date pattern in which a string column gets a date or a time.',
    more: 'Values',
    editor: 'date-pattern',
  }),
  ...spellingSettings,
  fileColumn,
  sortedBy: sortedBySetting,
});

export const readXlsx = defineComponent({
  name: 'read-xlsx',
  title: 'Excel workbook',
  family: 'read',
  description: 'Reads a sheet, a range or a table of an .xlsx or .xlsm workbook.',
  aliases: ['tFileInputExcel', 'Unstructured Data'],
  icon: 'file-spreadsheet',
  settings,
  initial: { path: '', columns: [] },
  inputs: [],
  outputs: [OUT, REJECT],
  summary: ({ path, sheet, range }) =>
    [fileNameOf(path), sheet, range].filter((part) => part !== undefined).join(' · '),
  resolve(given, surroundings) {
    const { sheet, ...others } = given;
    const { range, allSheets, dateFormat } = given;
    const area = range === undefined ? WHOLE_SHEET : parseArea(range);
    if (allSheets && (sheet !== undefined || area === undefined || ('sheet' in area && area.sheet !== undefined)))
      surroundings.fault(['allSheets'], 'is set, but `sheet` or `range` names one sheet. Keep one of the two.');
    const writer = dateFormat === undefined ? undefined : patternWriter(dateFormat, 'timestamp');
    if (typeof writer === 'object') surroundings.fault(['dateFormat'], `${writer.fault}.`);
    return typeof sheet === 'string'
      ? fileReader('xlsxReader', others, surroundings, { sheet })
      : fileReader('xlsxReader', given, surroundings);
  },
});
