// Checks what a database gave into the type that the job declared.

import type { ColumnType, Value } from '../../../model/values/column.ts';
import * as exact from '../../../model/values/exact.ts';
import { RowError, showValue } from '../../../model/values/row-error.ts';
import * as store from '../../../model/values/store.ts';
import { parseTimestamp } from '../../../model/values/temporal.ts';
import { parseValue } from '../../../model/values/text-form.ts';
import type { Cell } from '../driver.ts';

type PresentCell = NonNullable<Cell>;

/** The function throws a RowError for a cell that is not of the type, or does not fit it. */
export function cellReader(type: ColumnType, nullable: boolean): (cell: Cell) => Value {
  const read = presentReader(type);
  return (cell) => {
    if (cell !== null) return read(cell);
    if (nullable) return null;
    throw new RowError('the value is null, and the column is not nullable');
  };
}

function presentReader(type: ColumnType): (cell: PresentCell) => Value {
  switch (type.kind) {
    case 'int':
      return (cell) => store.int(toExact(cell));
    case 'decimal':
      return (cell) => store.decimal(toExact(cell), type.precision, type.scale);
    case 'double':
      return (cell) => (typeof cell === 'number' ? cell : parseValue(toText(cell), type));
    case 'boolean':
      return toBoolean;
    case 'bytes':
      return toBytes;
    case 'date':
      return (cell) => toDate(toText(cell));
    default:
      return (cell) => parseValue(toText(cell), type);
  }
}

function toExact(cell: PresentCell): exact.Exact {
  if (typeof cell === 'number') return exact.fromDouble(cell);
  if (typeof cell === 'bigint') return Number.isSafeInteger(Number(cell)) ? Number(cell) : String(cell);
  const value = exact.parse(toText(cell));
  if (value === undefined) throw new RowError(`${showValue(cell)} is not a number`);
  return value;
}

function toText(cell: PresentCell): string {
  if (typeof cell !== 'object') return String(cell);
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(cell);
  } catch {
    throw new RowError(`${showValue(cell)} are not UTF-8 text`);
  }
}

function toBoolean(cell: PresentCell): boolean {
  const text = toText(cell).toLowerCase();
  if (text === '1' || text === 'true') return true;
  if (text === '0' || text === 'false') return false;
  throw new RowError(`${showValue(cell)} is not true, false, 1 or 0`);
}

function toBytes(cell: PresentCell): Uint8Array {
  if (typeof cell === 'string') return new TextEncoder().encode(cell);
  // A copy, because a driver's bytes may be a view that keeps a whole network buffer alive.
  return new Uint8Array(store.bytes(cell));
}

/** A timestamp is a date only at midnight, where nothing is lost. */
function toDate(text: string): string {
  const isMidnight = text.length > 10 && parseTimestamp(text)?.endsWith(' 00:00:00') === true;
  return store.date(isMidnight ? text.slice(0, 10) : text);
}
