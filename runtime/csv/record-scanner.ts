// Finds records and their fields in UTF-8 bytes, and copies nothing. It needs only a dialect and the start of a record,
// so each part of a file can have a scanner of its own.

export interface Dialect {
  /** Empty in a file of one column, where a line is a field. */
  readonly delimiter: string;
  /** Whether CR alone ends a line. LF and CRLF always do. */
  readonly crEndsLines: boolean;
}

/** How a field is written. An escaped field is quoted, and has doubled quotes inside. */
export const PLAIN = 0;
const QUOTED = 1;
export const ESCAPED = 2;

const LF = 0x0a;
const CR = 0x0d;
const SPACE = 0x20;
const QUOTE = 0x22;
const NOT_QUOTED = -1;
const UNCLOSED = -2;

export class RecordScanner {
  bytes: Buffer = Buffer.alloc(0);
  /** The current record: its first physical line, its number of fields, and their text without the outer quotes. */
  line = 0;
  count = 0;
  starts = new Int32Array(64);
  ends = new Int32Array(64);
  forms = new Int32Array(64);
  /** The first field of the current record that has text after its closing quote, or -1. */
  strayQuote = -1;
  /** Where the next record starts. */
  offset = 0;
  nextLine: number;

  private start = 0;
  private end = 0;
  private last = false;
  private innerLines = 0;
  private readonly delimiter: Buffer;
  private readonly delimiterByte: number;
  private readonly crEndsLines: boolean;

  constructor(dialect: Dialect, firstLine = 1) {
    this.delimiter = Buffer.from(dialect.delimiter);
    this.delimiterByte = this.delimiter[0] ?? -1;
    this.crEndsLines = dialect.crEndsLines;
    this.nextLine = firstLine;
  }

  /** `bytes` start at a record, so they must begin with the `rest` of those before. */
  feed(bytes: Buffer, last: boolean): void {
    this.bytes = bytes;
    this.last = last;
    this.offset = 0;
  }

  /** The bytes of an unfinished record. After the last bytes, only an unclosed quote leaves any. */
  rest(): Buffer {
    return this.bytes.subarray(this.offset);
  }

  /** Moves to the next record, if all of it is here. */
  next(): boolean {
    const { bytes, delimiterByte } = this;
    const { length } = bytes;
    let at = this.offset;
    if (at >= length) return false;
    this.strayQuote = -1;
    this.innerLines = 0;
    for (let field = 0; ; field++) {
      if (field === this.starts.length) this.widen();
      const first = at < length ? bytes[at] : LF;
      const after = first === QUOTE || first === SPACE ? this.scanQuoted(at, field) : NOT_QUOTED;
      if (after === UNCLOSED) return false;
      if (after === NOT_QUOTED) {
        this.starts[field] = at;
        this.ends[field] = at = this.fieldEnd(at);
        this.forms[field] = PLAIN;
      } else {
        at = after;
      }
      if (at === length) return this.last && this.finish(at, field + 1, 0);
      if (bytes[at] !== delimiterByte) return this.finish(at, field + 1, this.lineEndLength(at));
      at += this.delimiter.length;
    }
  }

  fieldText(field: number): string {
    const text = this.bytes.toString('utf8', this.starts[field], this.ends[field]);
    return this.forms[field] === ESCAPED ? text.replaceAll('""', '"') : text;
  }

  fieldTexts(): string[] {
    return Array.from({ length: this.count }, (_, field) => this.fieldText(field));
  }

  /** The record as the file has it, without its line end. */
  text(): string {
    return this.bytes.toString('utf8', this.start, this.end);
  }

  /** Whether all fields are empty and unquoted. */
  isEmpty(): boolean {
    return this.end - this.start === (this.count - 1) * this.delimiter.length;
  }

  private finish(end: number, count: number, lineEndLength: number): true {
    this.start = this.offset;
    this.end = end;
    this.count = count;
    this.line = this.nextLine;
    this.nextLine += 1 + this.innerLines;
    this.offset = end + lineEndLength;
    return true;
  }

  /** The next delimiter or line end. One that is cut short by the end of the bytes is not found. */
  private fieldEnd(at: number): number {
    const { bytes, delimiterByte } = this;
    for (const { length } = bytes; at < length; at++) {
      const byte = bytes[at] ?? 0;
      if (byte === delimiterByte) {
        if (this.delimiter.length === 1 || this.isDelimiter(at)) break;
      } else if (byte <= CR && this.lineEndLength(at) > 0) break;
    }
    return at;
  }

  private isDelimiter(at: number): boolean {
    return this.delimiter.every((byte, index) => this.bytes[at + index] === byte);
  }

  private lineEndLength(at: number): number {
    const { bytes } = this;
    if (bytes[at] !== CR) return bytes[at] === LF ? 1 : 0;
    if (at + 1 === bytes.length) return this.last ? 1 : 0;
    if (bytes[at + 1] === LF) return 2;
    if (this.crEndsLines) return 1;
    // Writing CRLF through a Windows text stream doubles the CR.
    return bytes[at + 1] === CR && bytes[at + 2] === LF ? 3 : 0;
  }

  /** Scans a quoted field, which may have spaces around it, and returns where it ends. */
  private scanQuoted(start: number, field: number): number {
    const { bytes } = this;
    const open = this.skipSpaces(start);
    if (bytes[open] !== QUOTE) return NOT_QUOTED;
    let form = QUOTED;
    let lines = 0;
    let close = open + 1;
    for (; ; close++) {
      if (close >= bytes.length) return UNCLOSED;
      const byte = bytes[close];
      if (byte === QUOTE) {
        if (close + 1 === bytes.length || bytes[close + 1] !== QUOTE) break;
        form = ESCAPED;
        close++;
      } else if (byte === LF || (byte === CR && this.crEndsLines && bytes[close + 1] !== LF)) lines++;
    }
    const after = this.skipSpaces(close + 1);
    const end = this.fieldEnd(after);
    if (end > after && open > start) return NOT_QUOTED;
    if (end > after && this.strayQuote < 0) this.strayQuote = field;
    this.starts[field] = open + 1;
    this.ends[field] = close;
    this.forms[field] = form;
    this.innerLines += lines;
    return end;
  }

  private skipSpaces(at: number): number {
    if (this.delimiterByte !== SPACE) while (at < this.bytes.length && this.bytes[at] === SPACE) at++;
    return at;
  }

  private widen(): void {
    const doubled = (array: Int32Array) => {
      const wider = new Int32Array(array.length * 2);
      wider.set(array);
      return wider;
    };
    this.starts = doubled(this.starts);
    this.ends = doubled(this.ends);
    this.forms = doubled(this.forms);
  }
}
