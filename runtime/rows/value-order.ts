// Compares values as their encoded keys would, and encodes them only in the rare cases.

import type { SortKey } from '../../model/order.ts';
import { isNumberKind, type TypeKind, type Value } from '../../model/values/column.ts';
import { partWriter, type PartWriter } from './key-bytes.ts';
import { ValueWriter } from './value-bytes.ts';

/** Negative, zero or positive, as `a` goes before, with or after `b`. */
export type ValueOrder = (a: Value, b: Value) => number;

const FIRST_SURROGATE = 0xd800;

export function valueOrder(kind: TypeKind, direction: Omit<SortKey, 'column'> = {}): ValueOrder {
  const write = partWriter(kind, direction);
  const sign = direction.order === 'desc' ? -1 : 1;
  if (isNumberKind(kind)) {
    return (a, b) => {
      if (typeof a === 'number' && typeof b === 'number') {
        if (a < b) return -sign;
        if (a >= b) return a > b ? sign : 0;
      }
      return a === b ? 0 : byBytes(write, a, b);
    };
  }
  const isAscii = kind === 'date' || kind === 'time' || kind === 'timestamp';
  return (a, b) => {
    if (a === b) return 0;
    if (typeof a !== 'string' || typeof b !== 'string') return byBytes(write, a, b);
    if (isAscii) return a < b ? -sign : sign;
    const shorter = Math.min(a.length, b.length);
    let at = 0;
    while (at < shorter && a.charCodeAt(at) === b.charCodeAt(at)) at++;
    if (at === shorter) return sign * (a.length - b.length);
    const x = a.charCodeAt(at);
    const y = b.charCodeAt(at);
    // From the surrogates on, UTF-16 does not sort by code point.
    return x < FIRST_SURROGATE || y < FIRST_SURROGATE ? sign * (x - y) : byBytes(write, a, b);
  };
}

let scratch: ValueWriter | undefined;

function byBytes(write: PartWriter, a: Value, b: Value): number {
  const writer = (scratch ??= new ValueWriter());
  writer.at = 0;
  write(writer, a);
  const middle = writer.at;
  write(writer, b);
  return writer.bytes.compare(writer.bytes, middle, writer.at, 0, middle);
}
