// tFileOutputDelimited.

import { printed, type NumberMarks } from '../../java/column-values.ts';
import { textOrNull } from '../../java/conversions.ts';
import { called, isFloat, isWhole, type JavaValue } from '../../java/values.ts';
import type { TalendColumn } from '../../schema.ts';
import type { Step } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { inputValue } from '../columns.ts';
import { bytesEncoding, delimitedMarks, numberMarks } from '../fields/file-marks.ts';
import { recordEndSettings, writeText } from './write-text.ts';

export function tFileOutputDelimited(step: Step): void {
  const { settings } = step;
  const { delimiter, recordEnd, quote, escape } = delimitedMarks(step);
  if (quote === '') throw new Unconvertible('With CSV options, the text enclosure cannot be empty.');
  if (quote !== undefined && (/["\r\n]/.test(delimiter) || new Set([delimiter, recordEnd, quote]).size < 3)) {
    throw new Unconvertible('With CSV options, the field separator cannot be a quote or what ends a row.');
  }
  const endsAsSystem =
    settings.flag('OS_LINE_SEPARATOR_AS_ROW_SEPARATOR', true) && quote !== undefined && /^[\r\n]/.test(recordEnd);
  const hasHeader = settings.flag('INCLUDEHEADER');
  const quoting = { quoting: 'all', ...(quote !== '"' && { quote }), ...(escape && { escape }), quotedNulls: true };
  const format = {
    ...(!hasHeader && { header: false }),
    delimiter,
    ...recordEndSettings(endsAsSystem ? '\n' : recordEnd),
    ...(quote === undefined ? { quoting: 'raw' } : { ...quoting, ...(hasHeader && { bareHeader: true }) }),
  };

  const marks = numberMarks(step);
  const isAsJava = ({ type }: TalendColumn) =>
    /^(String|Character|Boolean|List)$/.test(type) || (marks === undefined && isWhole({ type }));
  const texts = step.columns().map((column) => {
    const value = inputValue(step, step.input().name, column);
    const isPlain = isAsJava(column) && value.constant === undefined;
    return isPlain
      ? { name: column.name, value: value.code }
      : { name: column.name, type: 'string', value: textOf(step, value, column, marks).code };
  });
  writeText(step, format, step.columns().every(isAsJava) ? undefined : texts);
}

function textOf(step: Step, value: JavaValue, column: TalendColumn, marks: NumberMarks | undefined): JavaValue {
  if (value.type === 'Date' && column.pattern === undefined) return textOrNull(value);
  // With CSV options, Talend takes bytes for text in the machine's charset.
  const encoding = step.settings.flag('CSV_OPTION') ? undefined : bytesEncoding(step);
  if (marks === undefined || !isFloat(value))
    return printed(value, column, { ...marks, scope: step.scope(), encoding });
  // With marks, it never has an exponent.
  return printed(called('Java.decimal', 'DecimalText', textOrNull(value)), { ...column, precision: undefined }, marks);
}
