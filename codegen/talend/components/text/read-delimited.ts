// tFileInputDelimited. Fields are read as text, since only a map can read values as Java does.

import { member } from '../../../../components-lib/code.ts';
import { derived, namesOf } from '../../../../model/column-types.ts';
import { computed } from '../../java/values.ts';
import { freeName } from '../../names.ts';
import type { Step } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { countFault, fieldOf, isTrimmed, textOrDefault, trimmed, type Field } from '../fields/fields.ts';
import { bytesEncoding, delimitedMarks, numberMarks, type DelimitedMarks } from '../fields/file-marks.ts';
import { giveFields, hasRejects } from '../fields/give-fields.ts';
import { isComputed } from '../setting-values.ts';
import { readTextFile } from './text-file.ts';

export function tFileInputDelimited(step: Step): void {
  const { settings } = step;
  const marks = delimitedMarks(step);
  refuseOddities(step, marks);
  const names = namesOf(step.columns());
  const countsFields = settings.flag('CHECK_FIELDS_NUM');
  const extra = freeName('extra', new Set(names));
  // A short record shows by a null in the last column, and a long one by a field after it.
  const watched = countsFields ? [...names.slice(-1), extra] : [];
  const isNullable = (name: string) => watched.includes(name) || keepsNull(step, marks, name);
  const all = countsFields ? [...names, extra] : names;
  const pipe = readTextFile(step, {
    ...marks,
    failsIfMissing: settings.flag('DIE_ON_ERROR'),
    columns: all.map((name) => derived(name, 'string', isNullable(name))),
  });
  const isPlain = fieldsOn(step, marks, pipe.link).every(
    ({ column, value }) => value.code === member(pipe.link, column.name),
  );
  if (isPlain && !countsFields && !hasRejects(step)) {
    pipe.give();
    return;
  }
  giveFields(step, { pipe, names: all, role: 'values' }, (link) => ({
    fields: fieldsOn(step, marks, link),
    miscount: countsFields
      ? countFault(`${member(link, watched[0] ?? extra)} === null`, `${member(link, extra)} !== null`)
      : undefined,
    readsOn: step.conversion.source.isRecent,
  }));
}

/** With CSV options, text that a short record lacks is null. */
function keepsNull(step: Step, { quote }: DelimitedMarks, name: string): boolean {
  return quote !== undefined && step.columns().some((column) => column.name === name && column.type === 'String');
}

function fieldsOn(step: Step, marks: DelimitedMarks, link: string): Field[] {
  const { settings } = step;
  const countsFields = settings.flag('CHECK_FIELDS_NUM');
  const decoding = settings.flag('ENABLE_DECODE') ? settings.table('DECODE_COLS') : undefined;
  const reading = {
    ...numberMarks(step),
    strictDates: settings.flag('CHECK_DATE') || countsFields,
    encoding: bytesEncoding(step),
    listSeparator: marks.delimiter,
    refusesEmpty: step.conversion.source.isRecent,
  };
  return step.columns().map((column, at, { length }) => {
    const mayBeNull = keepsNull(step, marks, column.name);
    const isWatched = countsFields && at === length - 1 && !mayBeNull;
    const cell = computed(member(link, column.name) + (isWatched ? ' ?? ""' : ''), 'String', mayBeNull);
    const text = isTrimmed(step, at) ? trimmed(cell) : cell;
    if (column.type === 'String' && column.defaultValue !== undefined) return textOrDefault(step, column, text);
    return fieldOf(step, column, text, { ...reading, decode: decoding && decoding[at]?.DECODE === 'true' });
  });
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
