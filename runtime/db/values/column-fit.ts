// Whether a server's column holds a number as it is. Each throws a RowError if not.

import { isExact, type ColumnType, type Present } from '../../../model/values/column.ts';
import * as exact from '../../../model/values/exact.ts';
import { RowError, showValue } from '../../../model/values/row-error.ts';
import { shortestFloat } from './float.ts';

interface Declared {
  /** The column's type, as the server shows it. */
  readonly declared: string;
}

export function refuse(value: Present, change: string, { declared }: Declared): never {
  throw new RowError(`${showValue(value)} ${change} the table's ${declared}`);
}

export function toExact(value: Present, type: ColumnType, column: Declared, scale: number | undefined): exact.Exact {
  if (typeof value === 'boolean') return Number(value);
  if (typeof value === 'object') refuse(value, 'are not a number for', column);
  const number = isExact(type) ? value : exact.parse(String(value).trim());
  if (number === undefined) refuse(value, 'is not a number for', column);
  if (scale !== undefined && !hasScale(number, scale)) refuse(value, 'would be rounded by', column);
  return number;
}

function hasScale(number: exact.Exact, scale: number): boolean {
  if (exact.toScale(number, Math.max(scale, 0)) !== number) return false;
  return scale >= 0 || number === 0 || exact.toText(number).endsWith('0'.repeat(-scale));
}

/** The float or double that a column stores for a number, if that is read back as the same number. */
export function toFloat(value: Present, number: exact.Exact, column: Declared, isSingle: boolean): number {
  const nearest = isSingle ? Math.fround(Number(number)) : Number(number);
  if (!Number.isFinite(nearest)) refuse(value, 'is too large for', column);
  const readBack = isSingle ? shortestFloat(nearest) : nearest;
  if (exact.fromDouble(readBack) !== number && exact.fromDouble(nearest) !== number) {
    refuse(value, 'would be rounded by', column);
  }
  return nearest;
}
