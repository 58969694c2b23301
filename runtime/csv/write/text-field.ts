// Writes text as a field. It is encoded first, since looking at bytes costs less than looking at characters.

import type { OutputBuffer } from '../../files/write/output-buffer.ts';
import { fourTimes } from '../../rows/ascii.ts';

const LF = 0x0a;
const CR = 0x0d;
const QUOTE = 0x22;
const ONES = 0x01010101;

/** It gets quotes if it must, or has a quote, a line end or the delimiter, which is ASCII. */
export function writeField(out: OutputBuffer, text: string, delimiter: number, mustQuote: boolean): void {
  out.reserve(3 * text.length + 4);
  const start = out.at;
  out.text(text);
  if (mustQuote || mayNeedQuotes(out, start, delimiter)) out.at = quote(out.bytes, start, out.at, delimiter, mustQuote);
}

/** It looks at four bytes at once, and is never wrong when it says no. */
function mayNeedQuotes({ view, at: end }: OutputBuffer, start: number, delimiter: number): boolean {
  const delimiters = fourTimes(delimiter);
  let found = 0;
  view.setInt32(end, -1);
  for (let at = start; at < end; at += 4) {
    const word = view.getInt32(at, true);
    // A byte that is too low borrows, which sets its top bit.
    found |= ((word - (CR + 1) * ONES) | ((word ^ (QUOTE * ONES)) - ONES) | ((word ^ delimiters) - ONES)) & ~word;
  }
  return (found & 0x80808080) !== 0;
}

/** Quotes a field in place, if it needs that, and gives its new end. The caller has made room. */
export function quote(bytes: Uint8Array, start: number, end: number, delimiter: number, mustQuote: boolean): number {
  let isQuoted = mustQuote;
  let quotes = 0;
  for (let at = start; at < end; at++) {
    const byte = bytes[at];
    if (byte === QUOTE) quotes++;
    else if (byte === delimiter || byte === LF || byte === CR) isQuoted = true;
  }
  if (!isQuoted && quotes === 0) return end;
  let to = end + quotes + 2;
  bytes[--to] = QUOTE;
  for (let at = end - 1; at >= start; at--) if ((bytes[--to] = bytes[at] ?? 0) === QUOTE) bytes[--to] = QUOTE;
  bytes[start] = QUOTE;
  return end + quotes + 2;
}
