// Turns a source's cell into a column's value.

import { isUtf8 } from 'node:buffer';
import { isNumberKind, typeOf, type Column, type ColumnType, type Value } from '../../model/values/column.ts';
import * as exact from '../../model/values/exact.ts';
import { RowError, showValue } from '../../model/values/row-error.ts';
import * as store from '../../model/values/store.ts';
import { parseValue } from '../../model/values/text-form.ts';
import { spelledParser, type Conventions } from '../text/spelled-value.ts';
import type { SourceCell, TypedCell } from './record.ts';

/** The parser throws a RowError, or the Doubt or Ambiguity of a convention. */
export function cellParser(column: Column, conventions: Conventions): (cell: SourceCell) => Value {
  const type = typeOf(column);
  const spelled = spelledParser(column, conventions);

  function fromNumber(text: string): Value {
    if (type.kind === 'int' || type.kind === 'decimal') {
      const short = shortNumber(text);
      if (short !== undefined)
        return type.kind === 'decimal' ? store.decimal(short, type.precision, type.scale) : store.int(short);
    }
    if (isNumberKind(type.kind)) return parseValue(text, type);
    // A number may still spell a flag or a date, as 1 and 20240131 do.
    return type.kind === 'bytes' ? refuse(text, 'a number', column) : spelled(text);
  }

  function fromDouble(value: number): Value {
    if (type.kind === 'double') return value;
    if (type.kind === 'int') return store.int(exact.fromDouble(value));
    if (type.kind === 'decimal') return store.decimal(exact.fromDouble(value), type.precision, type.scale);
    return fromNumber(String(value));
  }

  return (cell) => {
    if (typeof cell === 'string') return spelled(cell);
    if (cell === null) return column.nullable ? null : missing();
    if (typeof cell === 'number') return fromDouble(cell);
    if (typeof cell === 'boolean') return fromBoolean(cell, type, column);
    if (cell instanceof Uint8Array) return fromBytes(cell, type, column);
    if (cell.kind === 'fault') throw new RowError(cell.reason);
    return cell.kind === 'number' ? fromNumber(cell.text) : fromTyped(cell, type, column);
  };
}

const [MINUS, POINT, ZERO] = [0x2d, 0x2e, 0x30];
const SHORT_DIGITS = 15;

/** A number with no exponent and so few digits that it needs no BigInt. Undefined for any other text. */
function shortNumber(text: string): exact.Exact | undefined {
  const start = text.charCodeAt(0) === MINUS ? 1 : 0;
  let units = 0;
  let point = -1;
  for (let at = start; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code >= ZERO && code <= ZERO + 9) units = units * 10 + (code - ZERO);
    else if (code === POINT && point < 0) point = at;
    else return undefined;
  }
  const digits = text.length - start - (point < 0 ? 0 : 1);
  if (digits === 0 || digits > SHORT_DIGITS) return undefined;
  return exact.fromUnits(start === 0 ? units : -units, point < 0 ? 0 : text.length - point - 1);
}

function missing(): never {
  throw new RowError('the value is missing, and the column is not nullable');
}

function refuse(value: unknown, found: string, column: Column): never {
  throw new RowError(`${showValue(value)} is ${found}, which a column of type ${column.type} cannot hold`);
}

function fromBoolean(cell: boolean, type: ColumnType, column: Column): Value {
  if (type.kind === 'boolean') return cell;
  return type.kind === 'string' || type.kind === 'json'
    ? parseValue(String(cell), type)
    : refuse(cell, 'a boolean', column);
}

function fromBytes(cell: Uint8Array, type: ColumnType, column: Column): Value {
  if (type.kind === 'bytes') return cell;
  if (type.kind !== 'string' && type.kind !== 'json') refuse(cell, 'binary data', column);
  if (!isUtf8(cell)) throw new RowError(`${showValue(cell)} are not UTF-8 text. Give the column the type bytes`);
  return parseValue(Buffer.from(cell.buffer, cell.byteOffset, cell.length).toString(), type);
}

function fromTyped({ kind, text }: TypedCell, type: ColumnType, column: Column): Value {
  if (type.kind === kind || type.kind === 'string') return parseValue(text, type);
  if (type.kind === 'json') return JSON.stringify(text);
  if (kind === 'date' && type.kind === 'timestamp') return store.timestamp(`${text} 00:00:00`);
  if (kind === 'timestamp' && type.kind === 'date') {
    const [day, time] = store.timestamp(text).split(' ');
    if (time === '00:00:00') return store.date(day);
    throw new RowError(`${showValue(text)} has a time of day. Make the column a timestamp`);
  }
  return refuse(text, kind === 'json' ? 'JSON' : `a ${kind}`, column);
}
