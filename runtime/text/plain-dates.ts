// Checks dates and times in their text form, four bytes at once. The bytes are compared with a pattern that has zeros
// for digits, so that what is left of a digit is its value.

/** Whether each byte is at most 9. */
const areDigits = (word: number) => ((word | (word + 0x06060606)) & 0xf0f0f0f0) === 0;

/** The number in the last two bytes. */
const pair = (word: number) => ((word >> 8) & 15) * 10 + (word & 15);

/** It leaves 29 February to the slow way, and so needs no leap years. */
export function isPlainDate(view: DataView, at: number): boolean {
  const year = view.getInt32(at) ^ 0x30303030;
  const middle = view.getInt32(at + 4) ^ 0x2d30302d;
  const end = view.getUint16(at + 8) ^ 0x3030;
  const month = pair(middle >> 8);
  // Two bits for each month say how many days it has beyond 28.
  const days = 28 + ((0x3bbeecc >> (2 * month)) & 3);
  const hasForm = year !== 0 && (middle & 0xff0000ff) === 0 && areDigits(year) && areDigits((middle << 8) | end);
  return hasForm && (month - 1) >>> 0 < 12 && (pair(end) - 1) >>> 0 < days;
}

export function isPlainTime(view: DataView, at: number): boolean {
  const start = view.getInt32(at) ^ 0x30303a30;
  const end = view.getInt32(at + 4) ^ 0x303a3030;
  const hasForm = ((start & 0xff00) | (end & 0xff0000)) === 0 && areDigits(start) && areDigits(end);
  return hasForm && pair(start >> 16) <= 23 && (start & 0xff) <= 5 && pair(end) <= 59;
}

const SPACE = 0x20;
/** By their number. */
const CODES = /* @__PURE__ */ Array.from({ length: 27 }, (_unused, length) => new Array<number>(length).fill(0));

/** The text form of a timestamp that has a T. Joining two slices would cost more, when V8 comes to flatten them. */
export function spacedTimestamp(bytes: Uint8Array, start: number, end: number): string {
  const codes = CODES[end - start] ?? [];
  for (let at = 0; at < codes.length; at++) codes[at] = bytes[start + at] ?? 0;
  codes[10] = SPACE;
  return String.fromCharCode(...codes);
}
