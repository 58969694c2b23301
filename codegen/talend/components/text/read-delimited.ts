// tFileInputDelimited. Fields are read as text, since only a map can read values as Java does.

import { member } from '../../../../components-lib/code.ts';
import { derived } from '../../../../model/column-types.ts';
import { freeName } from '../../draft.ts';
import type { Step } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { fieldOf, isTrimmed, trimmed } from './fields.ts';
import { delimitedMarks, isComputed, numberMarks, type DelimitedMarks } from './file-marks.ts';
import { giveFields } from './give-fields.ts';
import { textValue } from './map-columns.ts';
import { readTextFile } from './text-file.ts';

export function readDelimited(step: Step): void {
  const { settings } = step;
  const marks = delimitedMarks(step);
  refuseOddities(step, marks);
  const columns = step.columns();
  const countsFields = settings.flag('CHECK_FIELDS_NUM');
  const mayBeNull = columns.map(({ type }) => marks.quote !== undefined && type === 'String');
  // A short record shows by a null in the last column, and a long one by a field after it.
  const isWatched = (at: number) => countsFields && at === columns.length - 1;
  const extra = freeName('extra', new Set(columns.map(({ name }) => name)));
  const records = readTextFile(step, {
    ...marks,
    failsIfMissing: settings.flag('DIE_ON_ERROR'),
    columns: [
      ...columns.map(({ name }, at) => derived(name, 'string', isWatched(at) || mayBeNull[at])),
      ...(countsFields ? [derived(extra, 'string', true)] : []),
    ],
  });
  const reading = {
    ...numberMarks(step),
    strictDates: settings.flag('CHECK_DATE') || countsFields,
    listSeparator: marks.delimiter,
    refusesEmpty: step.conversion.source.isRecent,
  };
  const decodes = settings.flag('ENABLE_DECODE')
    ? settings.table('DECODE_COLS').map(({ DECODE }) => DECODE === 'true')
    : undefined;
  const cell = (name = '') => member(records.link, name);
  const fields = columns.map((column, at) => {
    const text = textValue(
      isWatched(at) && !mayBeNull[at] ? `(${cell(column.name)} ?? "")` : cell(column.name),
      mayBeNull[at],
    );
    return fieldOf(step, column, isTrimmed(step, at) ? trimmed(text) : text, { ...reading, decode: decodes?.[at] });
  });
  const fault = `${cell(columns.at(-1)?.name)} === null ? "Column(s) missing" : ${cell(extra)} !== null ? "Too many columns" : null`;
  const isPlain = fields.every(({ column, value }) => value.code === cell(column.name));
  if (isPlain && !countsFields && step.outputs('REJECT').length === 0) records.give();
  else giveFields(step, records, { fields, fault: countsFields ? fault : undefined, role: 'values' });
}

function refuseOddities(step: Step, { delimiter, recordEnd, quote }: DelimitedMarks): void {
  const { settings } = step;
  settings.ignore('USE_HEADER_AS_IS', 'USE_EXISTING_DYNAMIC');
  if (isComputed(delimiter) && step.columns().some(({ type }) => type === 'List')) {
    throw new Unconvertible('It reads a list, and so needs a fixed field separator.');
  }
  const splitsRecordsFirst = settings.flag('SPLITRECORD') && quote === undefined;
  const ends = recordEnd === '\n' ? '\r\n' : recordEnd;
  const overlap = !isComputed(delimiter + recordEnd) && Array.from(delimiter).some((mark) => ends.includes(mark));
  if (overlap && !splitsRecordsFirst)
    throw new Unconvertible('Its field and row separators overlap, and it splits fields first.');
}
