// tFileOutputExcel and tFileOutputJSON.

import type { JobNode } from '../../../../model/job.ts';
import { printed } from '../../java/column-values.ts';
import { converted, textOrNull } from '../../java/conversions.ts';
import { isDecimal, isFloat, isNumber, type JavaValue } from '../../java/values.ts';
import type { TalendColumn } from '../../schema.ts';
import type { Step } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { inputValue, requireColumns } from '../columns.ts';
import { numberMarks } from '../fields/file-marks.ts';
import { intoWriter } from '../fields/into-writer.ts';
import { copiedColumns, type MapColumn } from '../reshape.ts';
import { countSetting } from '../setting-values.ts';

/** What is written for a value, where that is not the value itself. */
type Writing = (value: JavaValue, column: TalendColumn) => Omit<MapColumn, 'name'> | undefined;

const CELL_CHARACTERS = 32_767;

export function tFileOutputExcel(step: Step): void {
  const { settings } = step;
  settings.ignore('CREATE', 'FLUSHONROW', 'IS_ALL_AUTO_SZIE', 'KEEP_CELL_FORMATING', 'USE_SHARED_STRINGS_TABLE');
  settings.ignore('APPEND_SHEET', 'RECALCULATE_FORMULA', 'STREAMING_APPEND');
  if (settings.flag('USESTREAM')) throw new Unconvertible('It writes to a Java stream. Give a writer a file.');
  if (settings.flag('APPEND_FILE'))
    throw new Unconvertible('It adds to a workbook, and `write-xlsx` writes a whole one. Give it a file of its own.');
  if (
    settings.flag('FIRST_CELL_Y_ABSOLUTE') &&
    ['FIRST_CELL_X', 'FIRST_CELL_Y'].some((name) => countSetting(step, name))
  )
    throw new Unconvertible('It starts at another cell than A1.');
  const [marks, truncates] = [numberMarks(step), settings.flag('TRUNCATE_EXCEEDING_CHARACTERS')];
  const writer = {
    component: 'write-xlsx',
    path: workbookPath(step),
    sheet: step.template(settings.raw('SHEETNAME', '"Sheet1"'), 'sheet'),
    ...(!settings.flag('INCLUDEHEADER') && { header: false }),
    ...(settings.flag('DELETE_EMPTYFILE') && { ifEmpty: 'no-file' }),
  };
  write(step, writer, (value, column) => {
    if (value.type === 'byte[]' || (marks && isNumber(value)))
      return { type: 'string', value: printed(value, column, marks).code };
    if (truncates && value.type === 'String')
      return { type: 'string', value: `Text.left(${value.code}, ${CELL_CHARACTERS})` };
    if (!isDecimal(value)) return undefined;
    const rounded =
      column.precision === undefined ? value : { ...printed(value, column), type: 'DecimalText' as const };
    return { type: 'double', value: converted(rounded, 'Double').code };
  });
}

function workbookPath(step: Step): string {
  const path = step.path(step.settings.raw('FILENAME'));
  const renamed = path.replace(/\.(xls|xlsm|xlsb|ods)$/i, '.xlsx');
  const wasOld = !step.settings.flag('VERSION_2007');
  if (renamed !== path) step.note(`It writes an .xlsx workbook, so the file is now ${renamed}.`);
  else if (wasOld) step.note('It writes an .xlsx workbook, and no longer an .xls one.');
  return renamed;
}

export function tFileOutputJSON(step: Step): void {
  const { settings } = step;
  settings.ignore('CREATE');
  const writer = {
    component: 'write-json',
    path: step.path(settings.raw('FILENAME')),
    format: 'array',
    ...(!settings.flag('GENERATE_JSON_ARRAY') && { under: step.constant(settings.raw('DATABLOCKNAME', '"data"')) }),
  };
  write(step, writer, (value, column) => {
    if (value.type === 'List' || value.type === 'byte[]' || (value.type === 'Date' && column.pattern === undefined))
      throw new Unconvertible(`\`${column.name}\` is written as Java prints it. Make it text in a map.`);
    if (value.type === 'Date') return { type: 'string', value: printed(value, column, { scope: step.scope() }).code };
    if (value.type === 'BigDecimal') return { type: 'json', value: `${value.code}?.toString() ?? null` };
    return isFloat(value) || isDecimal(value) ? { type: 'json', value: textOrNull(value).code } : undefined;
  });
}

function write(step: Step, writer: JobNode, writing: Writing): void {
  requireColumns(step.columns());
  const link = step.input().name;
  const copies = copiedColumns(step, link);
  const changes = step.columns().map((column) => writing(inputValue(step, link, column), column));
  const written = changes.some(Boolean) ? copies.map((copy, at) => ({ ...copy, ...changes[at] })) : undefined;
  intoWriter(step, writer, 'values', written);
}
