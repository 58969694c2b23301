// MySQL and MariaDB can hold dates whose year, month or day is zero. Copies of their tables bring them elsewhere.

import { typeOf, type Column, type Value } from '../../../model/values/column.ts';
import { RowError, showValue } from '../../../model/values/row-error.ts';
import type { Cell } from '../driver.ts';

export type ZeroDates = 'reject' | 'null';

const ZERO_DATE = /^(?:0000-\d\d-\d\d|\d{4}-00-\d\d|\d{4}-\d\d-00)(?:[ T][\d:.]+)?$/;

/** Adds the setting to the reader of a column. Only dates and timestamps are affected. */
export function withZeroDates(read: (cell: Cell) => Value, column: Column, setting: ZeroDates): (cell: Cell) => Value {
  const { kind } = typeOf(column);
  if (kind !== 'date' && kind !== 'timestamp') return read;
  return (cell) => {
    if (typeof cell !== 'string' || !ZERO_DATE.test(cell)) return read(cell);
    const steps = [
      ...(setting === 'null' ? [] : ['set zeroDates to "null"']),
      ...(column.nullable ? [] : ['make the column nullable']),
    ];
    if (steps.length === 0) return null;
    throw new RowError(`${showValue(cell)} is not a date. To read zero dates as null, ${steps.join(' and ')}.`);
  };
}
