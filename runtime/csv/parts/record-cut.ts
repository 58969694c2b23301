// Finds a place where a file can be cut between records, by looking only at its quotes.

import type { Dialect } from '../layout/dialect.ts';
import { CR, LF, SPACE } from '../read/field-scanner.ts';

/**
 * `bytes` start at a record. It gives where the last whole record in them ends, or 0. It stops short of a quote whose
 * meaning only the scanner can tell. The dialect has a delimiter of one byte or none, and no comments or backslashes.
 */
export function lastRecordEnd(bytes: Buffer, { delimiter, quote = '"' }: Dialect): number {
  const quoteByte = quote.charCodeAt(0);
  const delimiterByte = delimiter === '' ? LF : delimiter.charCodeAt(0);
  const isBoundary = (byte: number | undefined) => byte === delimiterByte || byte === LF;
  /** Outside quotes, the stretches between quoted fields, as pairs of a start and an end. */
  const outside = [0];
  let end = bytes.length;
  for (let open = quote === 'none' ? -1 : find(bytes, quoteByte, 0); open >= 0;) {
    let before = open - 1;
    while (before >= 0 && bytes[before] === SPACE) before--;
    const opens = before < 0 || isBoundary(bytes[before]);
    const close = opens ? closingQuote(bytes, quoteByte, open) : open;
    const isSure = opens ? close >= 0 && (before === open - 1 || isBoundary(bytes[close + 1])) : bytes[before] !== CR;
    if (!isSure) {
      end = open;
      break;
    }
    if (opens) outside.push(open, close + 1);
    open = find(bytes, quoteByte, close + 1);
  }
  outside.push(end);
  for (let at = outside.length - 1; at > 0; at -= 2) {
    const [start = 0, stop = 0] = [outside[at - 1], outside[at]];
    const lineEnd = bytes.subarray(start, stop).lastIndexOf(LF);
    if (lineEnd >= 0) return start + lineEnd + 1;
  }
  return 0;
}

function closingQuote(bytes: Buffer, quoteByte: number, open: number): number {
  let at = find(bytes, quoteByte, open + 1);
  while (at >= 0 && at + 1 < bytes.length && bytes[at + 1] === quoteByte) at = find(bytes, quoteByte, at + 2);
  return at;
}

const NEAR = 40;

/** `indexOf` is far faster over a long way, and far slower over a short one. */
function find(bytes: Buffer, byte: number, from: number): number {
  const near = Math.min(from + NEAR, bytes.length);
  for (let at = from; at < near; at++) if (bytes[at] === byte) return at;
  return bytes.indexOf(byte, near);
}
