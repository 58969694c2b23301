// The binary encoding of a VARIANT, as JSON.

import { ByteReader } from '../../binary/byte-reader.ts';
import { fromFloat32 } from '../../binary/floats.ts';
import { Damage, unsupported } from '../../binary/format-fault.ts';
import { int64At } from '../../binary/integer.ts';
import type { JsonBuilder } from '../../binary/json-builder.ts';
import { deeper } from '../../binary/limits.ts';
import type { BytesMeaning, IntegerMeaning } from '../../binary/meaning.ts';
import { bytesCells, integerCells, textCell, type CellReading } from '../../binary/stored-cells.ts';
import type { SourceCell } from '../../records/record.ts';

/** The keys of a value's objects, by their ids. */
export type Keys = (id: number) => SourceCell;
type Primitive = (reader: ByteReader) => SourceCell;

const [PRIMITIVE, SHORT_STRING, OBJECT] = [0, 1, 2];
const READING: CellReading = { wanted: 'json', hasHybridCalendar: false };

const unsigned = (reader: ByteReader, width: number) => reader.bytes.readUIntLE(reader.pass(width), width);

function integer(width: number, meaning: IntegerMeaning): Primitive {
  return (reader) => {
    const at = reader.pass(width);
    return integerCells(meaning, READING)(width === 8 ? int64At(reader.bytes, at) : reader.bytes.readIntLE(at, width));
  };
}

function bytes(meaning: BytesMeaning, width?: number): Primitive {
  return (reader) => bytesCells(meaning, READING)(reader.bytes, reader.pass(width ?? unsigned(reader, 4)), reader.at);
}

function decimal(width: number): Primitive {
  return (reader) => {
    const cellOf = bytesCells({ kind: 'decimal', precision: 38, scale: reader.byte() }, READING);
    return cellOf(Buffer.from(reader.take(width)).reverse(), 0, width);
  };
}

/** By type id. */
const PRIMITIVES: readonly Primitive[] = [
  () => null,
  () => true,
  () => false,
  ...[1, 2, 4, 8].map((width) => integer(width, { kind: 'int' })),
  (reader) => reader.bytes.readDoubleLE(reader.pass(8)),
  ...[4, 8, 16].map(decimal),
  integer(4, { kind: 'date' }),
  ...[true, false].map((isUtc) => integer(8, { kind: 'timestamp', digits: 6, isUtc })),
  (reader) => fromFloat32(reader.bytes.readFloatLE(reader.pass(4))),
  bytes({ kind: 'bytes' }),
  bytes({ kind: 'string' }),
  integer(8, { kind: 'time', digits: 6 }),
  ...[true, false].map((isUtc) => integer(8, { kind: 'timestamp', digits: 9, isUtc })),
  bytes({ kind: 'uuid' }, 16),
];

export function keysOf(metadata: Buffer): Keys {
  const reader = new ByteReader(metadata);
  const header = reader.byte();
  if ((header & 15) !== 1) throw unsupported(`version ${header & 15} of VARIANT`);
  const width = (header >> 6) + 1;
  const count = unsigned(reader, width);
  const offsets = reader.take((count + 1) * width);
  return (id) => {
    const offset = new ByteReader(offsets, id * width);
    const [start, end] = [unsigned(offset, width), unsigned(offset, width)];
    const key = new ByteReader(metadata, reader.at + start);
    return textCell(metadata, key.pass(end - start), key.at);
  };
}

export function addVariant(json: JsonBuilder, reader: ByteReader, keys: Keys, depth = 0): void {
  const head = reader.byte();
  const [type, details] = [head & 3, head >> 2];
  if (type === SHORT_STRING) {
    json.value(textCell(reader.bytes, reader.pass(details), reader.at));
  } else if (type === PRIMITIVE) {
    const read = PRIMITIVES[details];
    if (read === undefined) throw unsupported(`the VARIANT type number ${details}`);
    json.value(read(reader));
  } else {
    json.add(type === OBJECT ? '{' : '[');
    addMembers(json, reader, head, keys, depth, true);
    json.add(type === OBJECT ? '}' : ']');
  }
}

/** For an object whose other fields have columns of their own. */
export function addRemainingFields(json: JsonBuilder, reader: ByteReader, keys: Keys, isFirst: boolean): void {
  const head = reader.byte();
  if ((head & 3) !== OBJECT) throw new Damage('a variant is both an object and something else');
  addMembers(json, reader, head, keys, 0, isFirst);
}

function addMembers(json: JsonBuilder, reader: ByteReader, head: number, keys: Keys, depth: number, isFirst: boolean) {
  const isObject = (head & 3) === OBJECT;
  const [offsetWidth, idWidth] = [((head >> 2) & 3) + 1, isObject ? ((head >> 4) & 3) + 1 : 0];
  const count = unsigned(reader, head & (isObject ? 0x40 : 0x10) ? 4 : 1);
  const ids = new ByteReader(reader.take(count * idWidth));
  const offsets = new ByteReader(reader.take((count + 1) * offsetWidth));
  for (let at = 0; at < count; at++) {
    if (at > 0 || !isFirst) json.add(',');
    if (isObject) json.key(keys(unsigned(ids, idWidth)));
    addVariant(json, new ByteReader(reader.bytes, reader.at + unsigned(offsets, offsetWidth)), keys, deeper(depth));
  }
}
