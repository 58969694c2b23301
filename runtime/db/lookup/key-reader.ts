import type { TypeKind, Value } from '../../../model/values/column.ts';
import * as exact from '../../../model/values/exact.ts';
import { RowError, showValue } from '../../../model/values/row-error.ts';
import { DatabaseError } from '../database-error.ts';
import type { Cell } from '../driver.ts';
import { cellReader } from '../values/cell-reader.ts';
import { withZeroDates } from '../values/zero-dates.ts';

/** Reads a stored key as the input's kind of value. It is not rounded to the input's type, and need not fit it. */
export function keyReader(name: string, kind: TypeKind): (cell: Cell) => Value {
  const read =
    kind === 'int' || kind === 'decimal'
      ? readExact
      : withZeroDates(cellReader({ kind }, true), { name, type: kind, nullable: true }, 'null');
  return (cell) => {
    try {
      return read(cell);
    } catch (error) {
      if (!(error instanceof RowError)) throw error;
      throw new DatabaseError(
        `the key column \`${name}\` is compared with keys of the type ${kind}, but ${error.message}`,
      );
    }
  };
}

const readText = cellReader({ kind: 'string' }, false);

function readExact(cell: Cell): Value {
  if (cell === null) return null;
  const value = typeof cell === 'number' ? exact.fromDouble(cell) : exact.parse(String(readText(cell)));
  if (value === undefined) throw new RowError(`${showValue(cell)} is not a number`);
  return value;
}
