import type { Value } from '../../model/values/column.ts';
import type { ValueWriter } from './value-bytes.ts';

/**
 * A row's place in the order that one partition would give. A reader gives rising numbers. A node that defines an order
 * makes an encoded key, and one that makes several rows of one appends to it. The positions on one link are all safe
 * integers or all strings of bytes, and compare with `<`.
 */
export type Position = number | string;

const WORD = 2 ** 32;

/** A position as a part of a longer one. */
export function encodePosition(position: Position): string {
  if (typeof position === 'string') return position;
  const high = Math.floor(position / WORD);
  const low = position >>> 0;
  // prettier-ignore
  return String.fromCharCode(
    high >>> 16, (high >>> 8) & 255, high & 255,
    low >>> 24, (low >>> 16) & 255, (low >>> 8) & 255, low & 255,
  );
}

/** Bytes that sort as positions do. */
export function writePosition(writer: ValueWriter, position: Position): void {
  if (typeof position === 'string') {
    writer.reserve(position.length);
    writer.at += writer.bytes.write(position, writer.at, 'latin1');
    return;
  }
  writer.reserve(8);
  writer.view.setUint32(writer.at, Math.floor(position / WORD));
  writer.view.setUint32(writer.at + 4, position >>> 0);
  writer.at += 8;
}

/** For one that was kept as a value. */
export function positionOf(value: Value): Position {
  return typeof value === 'string' ? value : Number(value);
}
