import { typeOf, type Column } from '../../../model/values/column.ts';
import { Convention, Doubt } from '../../text/convention.ts';
import { DATE_ORDER } from '../../text/date-spelling.ts';
import { nullMarkers } from '../../text/null-markers.ts';
import { DECIMAL_MARK } from '../../text/number-spelling.ts';
import { spelledParser } from '../../text/spelled-value.ts';
import type { CsvFormat } from '../csv-settings.ts';

/** Whether a text is a value of the column in any reading. */
export function canHold(column: Column, text: string, { nullValues, serialDates }: CsvFormat): boolean {
  if (typeOf(column).kind === 'string' || nullMarkers(column, nullValues)?.(text)) return true;
  const conventions = { decimalMark: new Convention(DECIMAL_MARK), dateOrder: new Convention(DATE_ORDER), serialDates };
  try {
    spelledParser(column, conventions)(text);
    return true;
  } catch (error) {
    return error instanceof Doubt;
  }
}
