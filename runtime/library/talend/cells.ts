import { PRINTED_DATE } from '../../../model/values/java/date-pattern.ts';
import { RowError, showValue } from '../../../model/values/row-error.ts';
import { formatDate, parseDate } from '../java/dates.ts';
import type { TimestampText } from '../types.ts';
import { readDate } from './fields.ts';

const DATE_CELL = /^\w{3} \w{3} \d\d [\d:]{8} UTC \d{4}$/;

/**
 * The text of a workbook's cell. A date, as Java prints it, is written in the pattern.
 * @example Talend.cellText("Thu Feb 29 08:05:00 UTC 2024", "dd-MM-yyyy") → "29-02-2024"
 */
export function cellText(text: string, pattern: string): string {
  return DATE_CELL.test(text) ? formatDate(parseDate(text, PRINTED_DATE), pattern) : text;
}

/**
 * The date in a workbook's cell: a date as Java prints it, or else text in the pattern, from 1900 on.
 * @example Talend.cellDate("Thu Feb 29 08:05:00 UTC 2024", "dd-MM-yyyy") → "2024-02-29 08:05:00"
 */
export function cellDate(text: string, pattern: string): TimestampText | null {
  if (DATE_CELL.test(text)) return parseDate(text, PRINTED_DATE);
  const date = readDate(text, pattern);
  if (date !== null && date < '1900') throw new RowError(`${showValue(text)} is ${date}, and so before Excel's dates`);
  return date;
}
