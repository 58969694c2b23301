// Values that a job file spells out.

import { formatType, type ColumnType, type Value } from './column.ts';
import * as exact from './exact.ts';
import { RowError, showValue } from './row-error.ts';
import { parseValue } from './text-form.ts';

/** A type's text form. A short number and a boolean need no quotes. */
export type Written = string | number | boolean;

/** Beyond so many of a column's smallest units, parsing the job file may have changed a number. */
const MOST_UNITS = 1e15;

/** Throws a RowError for what the type cannot hold as it is written. Unlike a reader, it does not round. */
export function writtenValue(written: Written, type: ColumnType): NonNullable<Value> {
  if (typeof written !== 'string' && !mayGoUnquoted(written, type))
    throw new RowError(`${showValue(written)} must stand in quotes, to be read as ${formatType(type)}`);
  const value = parseValue(String(written), type);
  if (type.kind === 'decimal' && value !== exact.parse(String(written)))
    throw new RowError(`${showValue(written)} has more decimals than ${formatType(type)} holds`);
  return value;
}

function mayGoUnquoted(written: number | boolean, type: ColumnType): boolean {
  if (typeof written === 'boolean') return type.kind === 'boolean';
  if (type.kind === 'decimal') return Math.abs(written) * 10 ** type.scale < MOST_UNITS;
  return type.kind === 'double' || (type.kind === 'int' && Math.abs(written) <= Number.MAX_SAFE_INTEGER);
}
