// Titles and footers keep to no rule of quoting, so they are counted in lines and not in records.

import type { Dialect } from './dialect.ts';

const LF = 0x0a;
const CR = 0x0d;

function endsLine(bytes: Buffer, at: number, crEndsLines: boolean): boolean {
  return bytes[at] === LF || (crEndsLines && bytes[at] === CR && bytes[at + 1] !== LF);
}

/** The first line end outside quotes decides. A dump with backslashes leaves a value's CR as it is. */
export function endsLinesWithCr(head: Buffer, escape: string | undefined): boolean {
  if (escape === 'backslash') return false;
  for (const [text] of head.toString('latin1').matchAll(/(?<![^,;\t|"])"[^"]*"|\r{0,2}\n|\r/g)) {
    if (!text.startsWith('"')) return text === '\r';
  }
  return false;
}

/** Where the line after so many starts, or undefined if they do not all end here. */
export function afterLines(bytes: Buffer, from: number, count: number, crEndsLines: boolean): number | undefined {
  let at = from;
  for (let left = count; left > 0; at++) {
    if (at >= bytes.length) return undefined;
    if (endsLine(bytes, at, crEndsLines)) left--;
  }
  return at;
}

/** Where the last lines start, not counting the empty ones after them. More bytes can only move that place on. */
export function footerStart(bytes: Buffer, count: number | undefined, { delimiter, crEndsLines }: Dialect): number {
  if (!count) return bytes.length;
  const blank = Buffer.from(` \t\r\n\x1a${delimiter}`);
  let left = count;
  for (let at = bytes.findLastIndex((byte) => !blank.includes(byte)); at >= 0; at--) {
    if (endsLine(bytes, at, crEndsLines) && --left === 0) return at + 1;
  }
  return 0;
}
