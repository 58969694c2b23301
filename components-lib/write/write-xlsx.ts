import { z } from 'zod';
import { marked } from '../../model/setting-schemas.ts';
import { SHEET_COLUMNS } from '../../model/values/cell-range.ts';
import { isSheetName, SHEET_NAME_RULE } from '../../model/values/sheet-name.ts';
import { fillTemplate } from '../../model/values/template.ts';
import { defineComponent, IN, REJECT } from '../component.ts';
import { writePath } from '../settings/file-settings.ts';
import { flagOn } from '../settings/flag.ts';
import { fileNameOf } from '../summary-words.ts';
import { fileWriter } from './file-writer.ts';

/** What its variables hold is checked when the job runs. */
const sheetName = z.string().refine((name) => isSheetName(fillTemplate(name, () => '_')), SHEET_NAME_RULE);

const settings = z.strictObject({
  path: writePath,
  sheet: marked({ role: 'text' }, sheetName)
    .optional()
    .meta({ title: 'Sheet', description: "The name of the workbook's one sheet.", default: 'Sheet1' }),
  header: flagOn('Header', 'Writes the column names first, in a bold row that stays in view.'),
  inexact: z.enum(['text', 'reject']).optional().meta({
    title: 'Values that Excel would change',
    description: 'Over 15 digits, microseconds and dates before 1900 are written as text, or rejected.',
    default: 'text',
    more: 'File',
  }),
  ifEmpty: z.enum(['write', 'no-file']).optional().meta({
    title: 'If there are no rows',
    description: 'With no-file, no workbook is made, and one that would be replaced is removed.',
    default: 'write',
    more: 'File',
  }),
});

export const writeXlsx = defineComponent({
  name: 'write-xlsx',
  title: 'Excel workbook',
  family: 'write',
  description: 'Writes an .xlsx workbook of one sheet. Text stays text, and is never a formula.',
  aliases: ['tFileOutputExcel', 'Unstructured Data'],
  icon: 'file-spreadsheet',
  settings,
  initial: { path: '' },
  inputs: [IN],
  outputs: [REJECT],
  summary: ({ path }) => fileNameOf(path),
  resolve({ sheet, ...given }, surroundings) {
    const { length } = surroundings.input('in').columns;
    if (length > SHEET_COLUMNS) surroundings.fault([], `gets ${length} columns, but a sheet holds ${SHEET_COLUMNS}.`);
    if (/\.(xls|xlsm|xlsb|ods)$/i.test(given.path)) {
      surroundings.fault(
        ['path'],
        'ends as another format does, so Excel would refuse the file or warn. End it in .xlsx.',
      );
    }
    return fileWriter('xlsxWriter', given, surroundings, { texts: { sheet } });
  },
});
