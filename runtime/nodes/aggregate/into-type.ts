import { isExact, type ColumnType, type Value } from '../../../model/values/column.ts';
import * as exact from '../../../model/values/exact.ts';
import * as store from '../../../model/values/store.ts';

/** A function's result as its column holds it. Throws a RowError if it does not fit. */
export function intoType(value: Value, wasExact: boolean, type: ColumnType | undefined): Value {
  if (type === undefined || (typeof value !== 'number' && typeof value !== 'string')) return value;
  if (!isExact(type)) return type.kind === 'double' ? Number(value) : value;
  const number = wasExact ? value : exact.fromDouble(Number(value));
  return type.kind === 'decimal' ? store.decimal(number, type.precision, type.scale) : store.int(number);
}
