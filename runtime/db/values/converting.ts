// For a writer that lets the table's columns round its values, as they would in a plain INSERT.

import type { ColumnType, Value } from '../../../model/values/column.ts';
import * as exact from '../../../model/values/exact.ts';
import { formatValue } from '../../../model/values/text-form.ts';

export const TEXT: ColumnType = { kind: 'string' };

/** With no spare zeros, and at most `scale` decimals. What is no number stays as it is, for the column to refuse. */
export function numberText(value: NonNullable<Value>, type: ColumnType, scale?: number): string {
  if (typeof value === 'boolean') return String(Number(value));
  const text = formatValue(value, type);
  const number = exact.parse(text.trim());
  if (number === undefined) return text;
  return exact.toText(scale === undefined ? number : exact.toScale(number, Math.max(scale, 0)));
}
