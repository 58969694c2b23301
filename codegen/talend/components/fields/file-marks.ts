// The settings that Talend's components for text files share.

import type { NumberMarks } from '../../java/column-values.ts';
import { present, text, type JavaValue } from '../../java/values.ts';
import type { Step } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { isComputed, textSetting } from '../setting-values.ts';

/** Java's names that iconv-lite lacks, or takes for something else. */
const ENCODINGS: Readonly<Record<string, string | undefined>> = {
  iso8859_15_fdis: 'ISO-8859-15',
  ms932: 'Shift_JIS',
  ms1252: 'windows-1252',
  unicodebigunmarked: 'UTF-16BE',
  unicodelittleunmarked: 'UTF-16LE',
};

export function encodingOf(step: Step): string {
  const name = textSetting(step, 'ENCODING', '"ISO-8859-15"') || 'ISO-8859-15';
  return Object.hasOwn(ENCODINGS, name.toLowerCase()) ? (ENCODINGS[name.toLowerCase()] ?? name) : name;
}

/** For the expressions that read or print columns of bytes. Undefined if there are none. */
export function bytesEncoding(step: Step): JavaValue | undefined {
  if (!step.columns().some(({ type }) => type === 'byte[]')) return undefined;
  const source = step.settings.raw('ENCODING').trim();
  const given = source === '' ? undefined : step.java(source);
  return given === undefined || given.constant !== undefined ? text(encodingOf(step)) : present(given);
}

/** Talend's form takes `"""` for a quote. */
export function characterSetting(step: Step, name: string): string {
  const source = step.settings.raw(name, '"""');
  return source === '"""' ? '"' : step.constant(source).charAt(0);
}

export function numberMarks(step: Step): NumberMarks | undefined {
  if (!step.settings.flag('ADVANCED_SEPARATOR')) return undefined;
  const mark = (name: string, ifAbsent: string) => {
    const source = step.settings.raw(name, ifAbsent);
    return source.trim() === 'null' ? undefined : step.constant(source).charAt(0) || undefined;
  };
  return { thousands: mark('THOUSANDS_SEPARATOR', '","'), decimal: mark('DECIMAL_SEPARATOR', '"."') };
}

export interface DelimitedMarks {
  readonly delimiter: string;
  readonly recordEnd: string;
  /** Only with CSV options, where it may still be empty. */
  readonly quote?: string;
  readonly escape?: 'backslash';
}

/** With CSV options, only the first character of a separator counts. */
export function delimitedMarks(step: Step): DelimitedMarks {
  const delimiter = textSetting(step, 'FIELDSEPARATOR', '";"');
  const rowSeparator = step.settings.raw('ROWSEPARATOR', '"\\n"');
  if (!step.settings.flag('CSV_OPTION'))
    return { delimiter, recordEnd: textSetting(step, 'ROWSEPARATOR', rowSeparator) };
  const recordEnd = textSetting(step, 'CSVROWSEPARATOR', rowSeparator);
  if (delimiter === '' || recordEnd === '') throw new Unconvertible('With CSV options, a separator cannot be empty.');
  const first = (mark: string) => (isComputed(mark) ? mark : mark.charAt(0));
  const quote = characterSetting(step, 'TEXT_ENCLOSURE');
  const hasBackslashes = characterSetting(step, 'ESCAPE_CHAR') === '\\' && quote !== '\\';
  if (hasBackslashes && quote === '') throw new Unconvertible('It has an escape character, but no text enclosure.');
  return {
    delimiter: first(delimiter),
    recordEnd: recordEnd === '\r\n' ? recordEnd : first(recordEnd),
    quote,
    ...(hasBackslashes && { escape: 'backslash' }),
  };
}
