// A record that is no row may only need a setting. These name it.

import { typeOf, type Column } from '../../../model/values/column.ts';
import type { CsvFormat } from '../csv-settings.ts';
import type { Layout } from '../layout/layout.ts';
import { afterLines } from '../layout/physical-lines.ts';
import type { RecordScanner } from './record-scanner.ts';

export interface BadRecord {
  readonly record: RecordScanner;
  /** Undefined if the fault is the whole record's. */
  readonly column: Column | undefined;
  readonly isFirst: boolean;
  /** The scanner's bytes and what is known to follow them. */
  readonly bytes?: Buffer;
}

/** A footer is looked for among this many last lines. */
const FOOTER_LINES = 12;

/** Whole sentences, or nothing. */
export function settingAdvice(bad: BadRecord, layout: Layout, format: CsvFormat): string {
  return dialectAdvice(bad, layout, format) ?? marginAdvice(bad, layout, format);
}

function dialectAdvice({ record, column }: BadRecord, layout: Layout, format: CsvFormat): string | undefined {
  const text = record.text();
  const texts = record.fieldTexts();
  const comment = /^(?:#|\/\/|--)(?![-\w]*[/!?])/.exec(text)?.[0];
  if (comment && format.comment === undefined) return `If it is a comment, set "comment" to "${comment}".`;
  const isMiscut = record.strayQuote >= 0 || record.count !== layout.width;
  if (isMiscut && !layout.backslashes && (/\\(["']|$)/.test(text) || text.includes(`\\${layout.delimiter}`))) {
    return 'If a backslash escapes the next character, set "escape" to "backslash".';
  }
  if (record.strayQuote >= 0) return 'If the file does not quote its fields, set "quote" to "none".';
  if (layout.quote === '"' && texts.some((one) => one.startsWith("'")) && texts.some((one) => one.endsWith("'"))) {
    return `If the file quotes with apostrophes, set "quote" to "'".`;
  }
  if (record.count === layout.width + 1 && texts.at(-1) === '' && !layout.endsEmpty) {
    return 'If every record ends with a delimiter, set "trailingDelimiter" to true.';
  }
  const isDate = column !== undefined && ['date', 'timestamp'].includes(typeOf(column).kind);
  if (isDate && /^\d{5}([.,]\d+)?$/.test(texts[fieldOf(column, layout, format)]?.trim() ?? '')) {
    return 'If it is a spreadsheet\'s count of days, set "serialDates" to "1900", and no "format".';
  }
  return undefined;
}

function marginAdvice({ record, column, isFirst, bytes }: BadRecord, layout: Layout, format: CsvFormat): string {
  const texts = record.fieldTexts().map((text) => text.trim());
  const field = column ? fieldOf(column, layout, format) : -1;
  const hasDigits = /\d/.test(texts.join());
  // One bad value amid others is just that.
  if (column && hasDigits && texts[field] !== '' && field !== texts.findIndex(Boolean)) return '';
  const top =
    format.header === false
      ? 'If it is a title, set "skipLines".'
      : 'If it holds units or belongs to the header, set "unitLines".';
  const isNearEnd = afterLines(bytes ?? record.bytes, record.offset, FOOTER_LINES, record.crEndsLines) === undefined;
  return [isFirst && top, isNearEnd && 'If it belongs to a footer, set "footerLines".'].filter(Boolean).join(' ');
}

function fieldOf(column: Column, layout: Layout, format: CsvFormat): number {
  return layout.fields[format.columns.indexOf(column)] ?? -1;
}
