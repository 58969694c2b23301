// Writes numbers and text as bytes. The caller has made room, and each function gives the place after what it wrote.

/** The four digits of each number below 10,000, the first in the lowest byte. */
export const DIGITS = /* @__PURE__ */ digitTable();

function digitTable(): Int32Array {
  const pairs = Array.from({ length: 100 }, (_unused, pair) => 0x3030 + Math.floor(pair / 10) + ((pair % 10) << 8));
  const table = new Int32Array(10_000);
  for (let number = 0; number < 10_000; number++)
    table[number] = (pairs[(number / 100) | 0] ?? 0) | ((pairs[number % 100] ?? 0) << 16);
  return table;
}

/** The last digits of a number below 10,000. It may change three bytes beyond them. */
function putDigits(view: DataView, at: number, number: number, count: number): number {
  view.setInt32(at, (DIGITS[number] ?? 0) >> (32 - 8 * count), true);
  return at + count;
}

function putShort(view: DataView, at: number, number: number): number {
  // The signs count the digits without a branch, which the processor would often mispredict.
  return putDigits(view, at, number, 1 - ((9 - number) >> 31) - ((99 - number) >> 31) - ((999 - number) >> 31));
}

/** A whole number from 0 to 2^31 - 1. */
export function putWhole(view: DataView, at: number, number: number): number {
  if (number < 10_000) return putShort(view, at, number);
  const high = (number / 10_000) | 0;
  const end = high < 10_000 ? putShort(view, at, high) : putWhole(view, at, high);
  return putDigits(view, end, number - high * 10_000, 4);
}

/** Exactly `count` digits of such a number, with zeros before it. */
export function putPadded(view: DataView, at: number, number: number, count: number): number {
  if (count <= 4) return putDigits(view, at, number, count);
  const high = (number / 10_000) | 0;
  return putDigits(view, putPadded(view, at, high, count - 4), number - high * 10_000, 4);
}

/** A byte four times over, for looking at four bytes at once. */
export const fourTimes = (byte: number): number => Math.imul(byte, 0x01010101);

/** For a longer text, Node's own encoder makes up for the cost of calling it. */
export const LONGEST_PUT = 40;

/**
 * Gives -1 if the text is not ASCII, and `~end` if it has a character below `lowest` or equal to one of the two others.
 * Those come `fourTimes`. It takes four characters at a time, and so may change three bytes beyond them.
 */
export function putAscii(view: DataView, at: number, text: string, lowest: number, one: number, other: number): number {
  const last = text.length - 1;
  let found = 0;
  for (let index = 0; index <= last; index += 4) {
    const a = text.charCodeAt(index);
    const b = text.charCodeAt(Math.min(index + 1, last));
    const c = text.charCodeAt(Math.min(index + 2, last));
    const d = text.charCodeAt(Math.min(index + 3, last));
    if ((a | b | c | d) > 0x7f) return -1;
    const word = a | (b << 8) | (c << 16) | (d << 24);
    view.setInt32(at + index, word, true);
    // A byte that is too low borrows, which sets its top bit.
    found |= (word - lowest) | ((word ^ one) - 0x01010101) | ((word ^ other) - 0x01010101);
  }
  return (found & 0x80808080) === 0 ? at + last + 1 : ~(at + last + 1);
}
