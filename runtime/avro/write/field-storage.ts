// How each column type is stored, and described in the schema.

import type { ColumnType, Present } from '../../../model/values/column.ts';
import { daysOfDate, microsOfTime } from '../../../model/values/temporal.ts';
import type { ByteWriter } from '../../binary/byte-writer.ts';
import { bytesNeeded } from '../../binary/integer.ts';
import { epochMicrosecondsOf, unitsAt, wholeOf, type TimestampMark } from '../../binary/stored-values.ts';

export interface FieldStorage {
  readonly schema: string | object;
  readonly write: (out: ByteWriter, value: Present) => void;
}

export function writeSized(out: ByteWriter, value: Present): void {
  const length = value instanceof Uint8Array ? value.length : Buffer.byteLength(String(value));
  out.zigzag(length);
  if (value instanceof Uint8Array) out.bytes(value);
  else out.text(String(value), length);
}

export function storageFor(type: ColumnType, timestamps: TimestampMark): FieldStorage {
  switch (type.kind) {
    case 'int':
      return { schema: 'long', write: (out, value) => out.zigzag(wholeOf(value)) };
    case 'decimal':
      return decimalStorage(type.precision, type.scale);
    case 'double':
      return { schema: 'double', write: (out, value) => out.double(Number(value)) };
    case 'boolean':
      return { schema: 'boolean', write: (out, value) => out.byte(Number(value)) };
    case 'string':
    case 'bytes':
      return { schema: type.kind, write: writeSized };
    case 'json':
      return { schema: { type: 'string', sqlType: 'JSON' }, write: writeSized };
    case 'date':
      return {
        schema: { type: 'int', logicalType: 'date' },
        write: (out, value) => out.zigzag(daysOfDate(String(value))),
      };
    case 'time':
      return {
        schema: { type: 'long', logicalType: 'time-micros' },
        write: (out, value) => out.zigzag(microsOfTime(String(value))),
      };
    case 'timestamp':
      return {
        schema: { type: 'long', logicalType: timestamps === 'utc' ? 'timestamp-micros' : 'local-timestamp-micros' },
        write: (out, value) => out.zigzag(epochMicrosecondsOf(value)),
      };
  }
}

function decimalStorage(precision: number, scale: number): FieldStorage {
  const unitsOf = unitsAt(scale);
  return {
    schema: { type: 'bytes', logicalType: 'decimal', precision, scale },
    write(out, value) {
      const units = unitsOf(value);
      const length = bytesNeeded(units);
      out.zigzag(length);
      out.bigEndian(units, length);
    },
  };
}
