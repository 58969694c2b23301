// The values of a page, one at a time, in each encoding.

import { ByteReader } from '../../binary/byte-reader.ts';
import { fromFloat32 } from '../../binary/floats.ts';
import { Damage, unsupported } from '../../binary/format-fault.ts';
import { int64At } from '../../binary/integer.ts';
import { bytesCells, integerCells, type BytesCells, type CellReading } from '../../binary/stored-cells.ts';
import type { SourceCell } from '../../records/record.ts';
import { Deltas } from './deltas.ts';
import { bitsAt, Runs } from './runs.ts';
import type { Storage } from './storage.ts';

export type NextCell = () => SourceCell;

/** Takes bytes that their length precedes. */
export function takeSized(reader: ByteReader): Buffer {
  return reader.take(reader.bytes.readUInt32LE(reader.pass(4)));
}

export function pageValues(bytes: Buffer, encoding: string, storage: Storage, reading: CellReading): NextCell {
  if (encoding === 'PLAIN') return plain(bytes, storage, reading);
  const width = widthOf(storage);
  if (encoding === 'BYTE_STREAM_SPLIT' && width) return plain(interleaved(bytes, width), storage, reading);
  if (encoding === 'RLE' && storage.as === 'boolean') {
    const runs = new Runs(takeSized(new ByteReader(bytes)), 1);
    return () => runs.next() === 1;
  }
  if (encoding === 'DELTA_BINARY_PACKED' && storage.as === 'integer') {
    const [deltas, cellOf] = [new Deltas(bytes, 8 * storage.width), integerCells(storage.meaning, reading)];
    return () => cellOf(deltas.next());
  }
  if (storage.as === 'bytes' && (encoding === 'DELTA_LENGTH_BYTE_ARRAY' || encoding === 'DELTA_BYTE_ARRAY')) {
    const cellOf = bytesCells(storage.meaning, reading);
    return (encoding === 'DELTA_BYTE_ARRAY' ? withPrefixes : withLengths)(bytes, (value, start, end) => {
      if (width !== undefined && end - start !== width) throw new Damage('a value does not have its fixed length');
      return cellOf(value, start, end);
    });
  }
  throw unsupported(`the encoding ${encoding}`);
}

export function dictionaryValues(bytes: Buffer, dictionary: readonly SourceCell[]): NextCell {
  const indexes = new Runs(bytes.subarray(1), new ByteReader(bytes).byte());
  return () => {
    const cell = dictionary[indexes.next()];
    if (cell === undefined) throw new Damage('a value is not in the dictionary');
    return cell;
  };
}

function widthOf(storage: Storage): number | undefined {
  if (storage.as === 'integer' || storage.as === 'bytes') return storage.width;
  return { boolean: undefined, float: 4, double: 8 }[storage.as];
}

function plain(bytes: Buffer, storage: Storage, reading: CellReading): NextCell {
  const reader = new ByteReader(bytes);
  switch (storage.as) {
    case 'boolean': {
      let bit = 0;
      return () => bitsAt(bytes, bit++, 1) === 1;
    }
    case 'float':
      return () => fromFloat32(bytes.readFloatLE(reader.pass(4)));
    case 'double':
      return () => bytes.readDoubleLE(reader.pass(8));
    case 'integer': {
      const cellOf = integerCells(storage.meaning, reading);
      if (storage.width === 4) return () => cellOf(bytes.readInt32LE(reader.pass(4)));
      return () => cellOf(int64At(bytes, reader.pass(8)));
    }
    case 'bytes': {
      const cellOf = bytesCells(storage.meaning, reading);
      return () => cellOf(bytes, reader.pass(storage.width ?? bytes.readUInt32LE(reader.pass(4))), reader.at);
    }
  }
}

/** The page has every value's first byte, then every second byte, and so on. */
function interleaved(streams: Buffer, width: number): Buffer {
  const count = streams.length / width;
  if (!Number.isInteger(count)) throw new Damage('its byte streams differ in length');
  const bytes = Buffer.allocUnsafe(streams.length);
  for (let stream = 0, from = 0; from < streams.length; stream++) {
    for (let to = stream; to < bytes.length; to += width) bytes[to] = streams[from++] ?? 0;
  }
  return bytes;
}

function withLengths(bytes: Buffer, cellOf: BytesCells): NextCell {
  const [lengths, data] = [new Deltas(bytes, 32), new ByteReader(Deltas.after(bytes))];
  return () => cellOf(data.bytes, data.pass(Number(lengths.next())), data.at);
}

/** Each value starts with a part of the one before it. */
function withPrefixes(bytes: Buffer, cellOf: BytesCells): NextCell {
  const prefixes = new Deltas(bytes, 32);
  let [value, length] = [Buffer.alloc(0), 0];
  return withLengths(Deltas.after(bytes), (suffixes, start, end) => {
    const prefix = Number(prefixes.next());
    if (prefix < 0 || prefix > length) throw new Damage('a value shares more than the one before it has');
    length = prefix + end - start;
    if (length > value.length) value = Buffer.concat([value], 2 * length);
    suffixes.copy(value, prefix, start, end);
    return cellOf(value, 0, length);
  });
}
