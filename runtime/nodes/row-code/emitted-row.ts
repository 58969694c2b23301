// Makes a row of what a node's code emits. Every value goes through its column's gate.

import { typeOf, type Column, type Columns, type ColumnType, type Value } from '../../../model/values/column.ts';
import { messageOf } from '../../../model/values/error-message.ts';
import { fromDouble, parse, POWERS_OF_TEN, type Exact } from '../../../model/values/exact.ts';
import { RowError, showValue } from '../../../model/values/row-error.ts';
import * as store from '../../../model/values/store.ts';
import { cellSource, compile, numbered, rowSource } from '../../rows/row-shape.ts';

/** A number in it is exact or a double, whichever the code had. */
export type Emitted<Row> = { readonly [Name in keyof Row]: unknown };

export function emittedRowMaker<Row>(columns: Columns<Row>): (emitted: Emitted<Row>) => Row {
  const values = columns.map((column, at) => `gate${at}(${cellSource('emitted', column)})`);
  return compile(`(emitted) => ${rowSource(columns, (at) => values[at] ?? '')}`, numbered('gate', columns.map(gateOf)));
}

function gateOf(column: Column): (value: unknown) => Value {
  const type = typeOf(column);
  return (value) => {
    try {
      if (value !== null && value !== undefined) return stored(value, type);
      if (column.nullable) return null;
      throw new RowError('it is null, but the column is not nullable');
    } catch (error) {
      throw new RowError(`the column ${column.name}: ${messageOf(error)}`);
    }
  };
}

function stored(value: unknown, type: ColumnType): Value {
  switch (type.kind) {
    case 'int':
      return store.int(exactOf(value, 0));
    case 'decimal':
      return store.decimal(exactOf(value, type.scale), type.precision, type.scale);
    case 'double':
      return typeof value === 'number' ? value : Number(exactOf(value, 0));
    case 'string':
      return store.string(value, type.length);
    case 'bytes':
      // The code may fill the same array again for its next row.
      return new Uint8Array(store.bytes(value));
    default:
      return store[type.kind](value);
  }
}

function exactOf(value: unknown, scale: number): Exact {
  if (typeof value === 'number') {
    const power = POWERS_OF_TEN[scale] ?? NaN;
    const units = Math.round(value * power);
    return units / power === value && Math.abs(units) < 1e15 ? value + 0 : fromDouble(value);
  }
  const wide = typeof value === 'string' ? parse(value) : undefined;
  if (wide === undefined) throw new RowError(`${showValue(value)} is not a number`);
  return wide;
}
