// Gathers rows as the bytes that LOAD DATA reads: a tab between fields, a line feed after each row, and \N for null.

/** A number is a safe integer. */
export type LoadField = string | number | null;

const [TAB, LF, MINUS, ZERO, CAPITAL_N, BACKSLASH] = [0x09, 0x0a, 0x2d, 0x30, 0x4e, 0x5c];
const ESCAPES: Readonly<Record<string, string>> = { '\\': '\\\\', '\t': '\\t', '\n': '\\n' };
const LONGEST_INTEGER = String(Number.MIN_SAFE_INTEGER).length;
const LARGEST_INT32 = 2 ** 31 - 1;

export class LineBuffer {
  size = 0;
  private bytes: Buffer;

  constructor(private readonly capacity: number) {
    this.bytes = Buffer.allocUnsafe(capacity);
  }

  add(fields: readonly LoadField[]): void {
    for (const field of fields) {
      // No UTF-16 unit takes more than three bytes, escaped or not.
      this.reserve(1 + (typeof field === 'string' ? field.length * 3 : LONGEST_INTEGER));
      if (field === null) this.null();
      else if (typeof field === 'string') this.text(field);
      else if (Math.abs(field) <= LARGEST_INT32) this.int32(field);
      else this.text(String(field));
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

  private reserve(more: number): void {
    if (this.size + more <= this.bytes.length) return;
    const larger = Buffer.allocUnsafe(this.size * 2 + more);
    this.bytes.copy(larger, 0, 0, this.size);
    this.bytes = larger;
  }

  private null(): void {
    this.bytes[this.size++] = BACKSLASH;
    this.bytes[this.size++] = CAPITAL_N;
  }

  private int32(value: number): void {
    const { bytes } = this;
    if (value < 0) bytes[this.size++] = MINUS;
    let left = Math.abs(value) | 0;
    let end = this.size + 1;
    for (let power = 10; power <= left; power *= 10) end++;
    for (let at = end - 1; at >= this.size; at--, left = (left / 10) | 0) bytes[at] = ZERO + (left % 10);
    this.size = end;
  }

  private text(text: string): void {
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
