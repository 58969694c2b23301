// Gathers rows as the bytes that LOAD DATA reads: a tab between fields, a line feed after each row, and \N for null.

import * as exact from '../../../model/values/exact.ts';

/** A number is an exact one. Bytes are written as hex. */
export type LoadField = string | number | Uint8Array | null;

const [TAB, LF, MINUS, POINT, ZERO, CAPITAL_N, BACKSLASH] = [0x09, 0x0a, 0x2d, 0x2e, 0x30, 0x4e, 0x5c];
const ESCAPES: Readonly<Record<string, string>> = { '\\': '\\\\', '\t': '\\t', '\n': '\\n' };
/** Numbers with more decimals, or with digits beyond 32 bits, go by way of text. */
const MOST_DECIMALS = 6;
const LARGEST_INT32 = 2 ** 31 - 1;
const LONGEST_NUMBER = '-214748.3647'.length;

export class LineBuffer {
  size = 0;
  private bytes: Buffer;

  constructor(private readonly capacity: number) {
    this.bytes = Buffer.allocUnsafe(capacity);
  }

  add(fields: readonly LoadField[]): void {
    for (const field of fields) {
      if (typeof field === 'string') this.text(field);
      else if (typeof field === 'number') this.number(field);
      else if (field === null) this.null();
      else this.text(Buffer.from(field.buffer, field.byteOffset, field.length).toString('hex'));
      this.bytes[this.size++] = TAB;
    }
    this.bytes[this.size - 1] = LF;
  }

  /** Gives the lines so far, and starts anew. */
  take(): Buffer {
    const lines = this.bytes.subarray(0, this.size);
    this.bytes = Buffer.allocUnsafe(this.capacity);
    this.size = 0;
    return lines;
  }

  /** Makes room for a field, and for the tab after it. */
  private reserve(more: number): void {
    if (this.size + more < this.bytes.length) return;
    const larger = Buffer.allocUnsafe(this.size * 2 + more + 1);
    this.bytes.copy(larger, 0, 0, this.size);
    this.bytes = larger;
  }

  private null(): void {
    this.reserve(2);
    this.bytes[this.size++] = BACKSLASH;
    this.bytes[this.size++] = CAPITAL_N;
  }

  private number(value: number): void {
    const size = Math.abs(value);
    for (let scale = 0, power = 1; scale <= MOST_DECIMALS; scale++, power *= 10) {
      const units = Math.round(size * power);
      if (units > LARGEST_INT32) break;
      if (units / power !== size) continue;
      this.reserve(LONGEST_NUMBER);
      if (value < 0) this.bytes[this.size++] = MINUS;
      this.digits(units | 0, scale);
      return;
    }
    this.text(exact.toText(value));
  }

  private digits(units: number, scale: number): void {
    const { bytes, size } = this;
    let count = 1;
    for (let power = 10; power <= units; power *= 10) count++;
    this.size += scale === 0 ? count : Math.max(count, scale + 1) + 1;
    const point = scale === 0 ? -1 : this.size - scale - 1;
    for (let at = this.size - 1, left = units; at >= size; at--) {
      if (at === point) bytes[at--] = POINT;
      bytes[at] = ZERO + (left % 10);
      left = (left / 10) | 0;
    }
  }

  private text(text: string): void {
    // No UTF-16 unit takes more than three bytes, escaped or not.
    this.reserve(text.length * 3);
    const { bytes, size } = this;
    for (let at = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code > 0x7f || code <= LF || code === BACKSLASH) {
        this.escapedText(text);
        return;
      }
      bytes[size + at] = code;
    }
    this.size += text.length;
  }

  private escapedText(text: string): void {
    const escaped = text.replace(/[\\\t\n]/g, (mark) => ESCAPES[mark] ?? mark);
    this.size += this.bytes.write(escaped, this.size);
  }
}
