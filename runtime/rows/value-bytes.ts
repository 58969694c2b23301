// Values as bytes, for other threads, for the disk, and for tables outside the heap. Each has a tag, and then its content.

import type { Value } from '../../model/values/column.ts';
import { LONGEST_PUT, putAscii } from './ascii.ts';
import { TextSlicer } from './text-slicer.ts';

/** A lower tag is the length of the ASCII text that follows. */
export const NULL = 0xf0;
const FALSE = 0xf1;
const TRUE = 0xf2;
export const INT32 = 0xf3;
export const DOUBLE = 0xf4;
/** These two have a length of four bytes. */
const UTF8 = 0xf5;
const BYTES = 0xf6;

const FIRST_BYTES = 256;

/** One piece of memory, by bytes, by numbers of any size, and by words of four bytes. */
export interface BytePage {
  readonly bytes: Buffer;
  readonly view: DataView;
  readonly words: Int32Array;
}

export function pageOf(memory: ArrayBufferLike): BytePage {
  const words = new Int32Array(memory, 0, Math.floor(memory.byteLength / 4));
  return { bytes: Buffer.from(memory), view: new DataView(memory), words };
}

export function copyWords(from: Int32Array, start: number, count: number, to: Int32Array, at: number): void {
  let done = 0;
  // V8 checks both arrays on every round, so a round does more.
  for (; done + 4 <= count; done += 4) {
    to[at + done] = from[start + done] ?? 0;
    to[at + done + 1] = from[start + done + 1] ?? 0;
    to[at + done + 2] = from[start + done + 2] ?? 0;
    to[at + done + 3] = from[start + done + 3] ?? 0;
  }
  for (; done < count; done++) to[at + done] = from[start + done] ?? 0;
}

/** Bytes that grow as they are written. Whoever writes to them directly calls `reserve` first. */
export class ValueWriter implements BytePage {
  bytes: Buffer;
  view: DataView;
  words: Int32Array;
  at = 0;

  constructor(page = pageOf(new ArrayBuffer(FIRST_BYTES))) {
    ({ bytes: this.bytes, view: this.view, words: this.words } = page);
  }

  reserve(size: number): void {
    if (this.at + size > this.bytes.length) this.resize(Math.max(2 * this.bytes.length, this.at + size + FIRST_BYTES));
  }

  /** Empties it, and lets its memory go. */
  release(): void {
    this.at = 0;
    this.resize(FIRST_BYTES);
  }

  /** Fills the last word with zeros, and gives the number of words. */
  align(): number {
    this.reserve(4);
    this.view.setInt32(this.at, 0);
    this.at = (this.at + 3) & ~3;
    return this.at >> 2;
  }

  /** The writer must be aligned. */
  putWords(from: Int32Array, start: number, count: number): void {
    this.reserve(4 * count);
    copyWords(from, start, count, this.words, this.at >> 2);
    this.at += 4 * count;
  }

  put(value: Value): void {
    if (typeof value === 'number') this.putNumber(value);
    else if (typeof value === 'string') this.putText(value);
    else if (value === null || typeof value === 'boolean') {
      this.reserve(1);
      this.bytes[this.at++] = value === null ? NULL : value ? TRUE : FALSE;
    } else {
      this.reserve(5 + value.length);
      this.bytes.set(value, this.at + 5);
      this.endLong(BYTES, value.length);
    }
  }

  /** A copy of what has been written. */
  copy(): ArrayBuffer {
    return new Uint8Array(this.bytes.subarray(0, this.at)).buffer;
  }

  private putNumber(value: number): void {
    this.reserve(9);
    const isSmall = (value | 0) === value && !Object.is(value, -0);
    this.bytes[this.at] = isSmall ? INT32 : DOUBLE;
    if (isSmall) this.view.setInt32(this.at + 1, value, true);
    else this.view.setFloat64(this.at + 1, value, true);
    this.at += isSmall ? 5 : 9;
  }

  private putText(text: string): void {
    this.reserve(5 + 3 * text.length);
    const { bytes, view } = this;
    const start = this.at + 1;
    let end = text.length <= LONGEST_PUT ? putAscii(view, start, text, 0, 0, 0) : -1;
    if (end < 0) end = start + bytes.write(text, start);
    if (end - start === text.length && text.length < NULL) {
      bytes[this.at] = text.length;
      this.at = end;
      return;
    }
    bytes.copyWithin(start + 4, start, end);
    this.endLong(UTF8, end - start);
  }

  private endLong(tag: number, length: number): void {
    this.bytes[this.at] = tag;
    this.view.setUint32(this.at + 1, length, true);
    this.at += 5 + length;
  }

  private resize(size: number): void {
    const page = pageOf(new ArrayBuffer(size));
    this.bytes.copy(page.bytes, 0, 0, this.at);
    ({ bytes: this.bytes, view: this.view, words: this.words } = page);
  }
}

const NO_PAGE = /* @__PURE__ */ pageOf(/* @__PURE__ */ new ArrayBuffer(0));

export class ValueReader {
  at = 0;
  bytes = NO_PAGE.bytes;
  view = NO_PAGE.view;

  constructor(readonly slicer = new TextSlicer()) {}

  /** Call it again whenever the page's content has changed. */
  open({ bytes, view }: BytePage, at = 0): this {
    this.bytes = bytes;
    this.view = view;
    this.at = at;
    this.slicer.reset(bytes);
    return this;
  }

  /** Passes over what a writer's `align` added. */
  align(): void {
    this.at = (this.at + 3) & ~3;
  }

  take(): Value {
    const at = this.at + 1;
    const tag = this.bytes[at - 1] ?? NULL;
    if (tag < NULL) return this.slicer.slice(at, (this.at = at + tag));
    if (tag === INT32) {
      this.at = at + 4;
      return this.view.getInt32(at, true);
    }
    if (tag !== DOUBLE) return this.takeRare(tag, at);
    this.at = at + 8;
    return this.view.getFloat64(at, true);
  }

  private takeRare(tag: number, at: number): Value {
    this.at = at;
    if (tag <= TRUE) return tag === NULL ? null : tag === TRUE;
    const end = (this.at = at + 4 + this.view.getUint32(at, true));
    return tag === UTF8 ? this.bytes.toString('utf8', at + 4, end) : new Uint8Array(this.bytes.subarray(at + 4, end));
  }
}
