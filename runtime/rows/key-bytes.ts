// The one encoding of keys, for sorting, merging, grouping, lookups and hashing. Its bytes sort as their rows do, and
// are equal when the values are, whatever the numeric type. No key is a prefix of another, so more may follow one.

import type { SortKey } from '../../model/order.ts';
import { isNumberKind, type TypeKind, type Value } from '../../model/values/column.ts';
import * as exact from '../../model/values/exact.ts';
import { putAscii } from './ascii.ts';
import type { ValueWriter } from './value-bytes.ts';

/** Writes one column's part of a key. */
export type PartWriter = (writer: ValueWriter, value: Value) => void;

const NULL_FIRST = 0;
const PRESENT = 1;
const NULL_LAST = 2;
/** It ends text. Inside text, it and the next byte are escaped. */
const END = 0;
const ESCAPE = 1;

export function partWriter(kind: TypeKind, { order, nulls }: Omit<SortKey, 'column'> = {}): PartWriter {
  const ascending = isNumberKind(kind) ? writeNumber : writeText;
  if (order !== 'desc' && nulls !== 'last') return ascending;
  return (writer, value) => {
    const start = writer.at;
    ascending(writer, value);
    if (value === null) writer.bytes[start] = nulls === 'last' ? NULL_LAST : NULL_FIRST;
    else if (order === 'desc') invert(writer, start + 1);
  };
}

function writeByte(writer: ValueWriter, byte: number): void {
  writer.reserve(1);
  writer.bytes[writer.at++] = byte;
}

function invert(writer: ValueWriter, start: number): void {
  writer.reserve(4);
  const { view, at: end } = writer;
  for (let at = start; at < end; at += 4) view.setInt32(at, ~view.getInt32(at));
}

function writeNumber(writer: ValueWriter, value: Value): void {
  if (typeof value === 'number') writeDouble(writer, value, 0);
  else if (value === null) writeByte(writer, NULL_FIRST);
  else writeWide(writer, String(value));
}

const scratch = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(8));

/** A double's bits, changed to sort as unsigned bytes with NaN last. Then whether the number is below, at or above it. */
function writeDouble(writer: ValueWriter, value: number, side: number): void {
  writer.reserve(12);
  scratch.setFloat64(0, value + 0, true);
  const sign = scratch.getInt32(4, true) >> 31;
  const isNaN = Number.isNaN(value);
  const high = isNaN ? -1 : scratch.getInt32(4, true) ^ (sign | 0x80000000);
  const low = isNaN ? -1 : scratch.getInt32(0, true) ^ sign;
  const { view, at } = writer;
  // In whole words, which is how a table reads them a moment later.
  view.setInt32(at, (PRESENT << 24) | (high >>> 8));
  view.setInt32(at + 4, (high << 24) | (low >>> 8));
  view.setInt32(at + 8, (low << 24) | ((1 + side) << 16));
  writer.at = at + 10;
}

/** The nearest double, and then, only if the number is not at it, every digit. */
function writeWide(writer: ValueWriter, value: string): void {
  const nearest = Number(value);
  const side = Math.sign(exact.compare(value, exact.fromDouble(nearest)));
  writeDouble(writer, nearest, side);
  if (side === 0) return;
  const [whole = '', fraction = ''] = value.replace('-', '').split('.');
  const digits = `${String.fromCharCode(whole.length >> 8, whole.length & 255)}${whole}${fraction}\x00`;
  const start = writer.at;
  writer.reserve(digits.length);
  writer.at += writer.bytes.write(digits, start, 'latin1');
  if (nearest < 0) invert(writer, start);
}

/** Text goes as UTF-8, whose bytes sort by code point. */
function writeText(writer: ValueWriter, value: Value): void {
  if (typeof value !== 'string' || !writePlain(writer, value)) writeOther(writer, value);
}

function writePlain(writer: ValueWriter, text: string): boolean {
  writer.reserve(text.length + 5);
  const { bytes, at } = writer;
  const end = putAscii(writer.view, at + 1, text, 0x02020202, 0, 0);
  if (end < 0) return false;
  bytes[at] = PRESENT;
  bytes[end] = END;
  writer.at = end + 1;
  return true;
}

function writeOther(writer: ValueWriter, value: Value): void {
  if (value === null) writeByte(writer, NULL_FIRST);
  else if (typeof value === 'boolean') writePlain(writer, String(value));
  else writeEscaped(writer, value instanceof Uint8Array ? value : Buffer.from(String(value)));
}

function writeEscaped(writer: ValueWriter, content: Uint8Array): void {
  writer.reserve(2 * content.length + 2);
  const { bytes } = writer;
  bytes[writer.at++] = PRESENT;
  for (const byte of content) {
    if (byte <= ESCAPE) bytes[writer.at++] = ESCAPE;
    bytes[writer.at++] = byte <= ESCAPE ? byte + 1 : byte;
  }
  bytes[writer.at++] = END;
}
