/**
 * A row's place in the order that one partition would give. A reader counts its rows. A node that defines an order
 * makes an encoded key, and one that makes several rows of one appends to it. The positions on one link are all numbers
 * or all strings, and compare with `<`.
 */
export type Position = number | string;

/** A position as a part of a longer one. */
export function encodePosition(position: Position): string {
  if (typeof position === 'string') return position;
  const high = Math.floor(position / 2 ** 32);
  const low = position >>> 0;
  return String.fromCharCode(high >>> 8, high & 255, low >>> 24, (low >>> 16) & 255, (low >>> 8) & 255, low & 255);
}
