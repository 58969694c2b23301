// Finds where one field ends in UTF-8 bytes, however it is quoted or escaped, and notes its place.

import { doubled } from '../../rows/doubled.ts';
import { unescaped, type Dialect } from '../layout/dialect.ts';

/** How a field is written. An escaped one is quoted and has escapes inside; a backslashed one has them without quotes. */
export const PLAIN = 0;
export const QUOTED = 1;
const ESCAPED = 2;
export const BACKSLASHED = 3;

export const LF = 0x0a;
export const CR = 0x0d;
export const SPACE = 0x20;
const BACKSLASH = 0x5c;
export const NO_BYTE = -1;
export const NOT_QUOTED = -1;
export const UNCLOSED = -2;

/** A base class, since a second object would cost every field a lookup. */
export abstract class FieldScanner {
  bytes: Buffer = Buffer.alloc(0);
  /** The fields of the current record, without their outer quotes. */
  starts = new Int32Array(64);
  ends = new Int32Array(64);
  forms = new Int32Array(64);
  /** The first of them that has text after its closing quote, or -1. */
  strayQuote = -1;
  crEndsLines: boolean;

  protected last = false;
  /** The line ends inside those fields. */
  protected innerLines = 0;
  protected readonly delimiter: Buffer;
  protected readonly delimiterByte: number;
  protected readonly quoteByte: number;
  protected readonly escapeByte: number;

  constructor(dialect: Dialect) {
    this.delimiter = Buffer.from(dialect.delimiter);
    this.delimiterByte = this.delimiter[0] ?? NO_BYTE;
    this.quoteByte = dialect.quote === 'none' ? NO_BYTE : (dialect.quote ?? '"').charCodeAt(0);
    this.escapeByte = dialect.backslashes ? BACKSLASH : NO_BYTE;
    this.crEndsLines = dialect.crEndsLines;
  }

  fieldText(field: number): string {
    const text = this.bytes.toString('utf8', this.starts[field], this.ends[field]);
    const form = this.forms[field] ?? PLAIN;
    if (form <= QUOTED) return text;
    return unescaped(text, form === ESCAPED ? String.fromCharCode(this.quoteByte) : '', this.escapeByte !== NO_BYTE);
  }

  /** The next delimiter or line end. One that is cut short by the end of the bytes is not found. */
  protected fieldEnd(at: number): number {
    const { bytes, delimiterByte } = this;
    for (const { length } = bytes; at < length; at++) {
      const byte = bytes[at] ?? 0;
      if (byte === delimiterByte) {
        if (this.delimiter.length === 1 || this.isDelimiter(at)) break;
      } else if (byte <= CR && this.lineEndLength(at) > 0) break;
    }
    return at;
  }

  /** Scans a field with no quotes, in which a backslash may hide a delimiter or a line end. */
  protected scanBackslashed(start: number, field: number): number {
    const { bytes } = this;
    let form = PLAIN;
    let at = start;
    for (; at < bytes.length; at++) {
      const byte = bytes[at] ?? 0;
      if (byte === BACKSLASH && at + 1 < bytes.length) {
        form = BACKSLASHED;
        if (bytes[++at] === LF) this.innerLines++;
      } else if (byte === this.delimiterByte ? this.isDelimiter(at) : byte <= CR && this.lineEndLength(at) > 0) break;
    }
    this.starts[field] = start;
    this.ends[field] = at;
    this.forms[field] = form;
    return at;
  }

  private isDelimiter(at: number): boolean {
    return this.delimiter.every((byte, index) => this.bytes[at + index] === byte);
  }

  protected lineEndLength(at: number): number {
    const { bytes } = this;
    if (bytes[at] !== CR) return bytes[at] === LF ? 1 : 0;
    if (at + 1 === bytes.length) return this.last ? 1 : 0;
    if (bytes[at + 1] === LF) return 2;
    if (this.crEndsLines) return 1;
    // Writing CRLF through a Windows text stream doubles the CR.
    return bytes[at + 1] === CR && bytes[at + 2] === LF ? 3 : 0;
  }

  /** Scans a quoted field, which may have spaces around it, and returns where it ends. */
  protected scanQuoted(start: number, field: number): number {
    const { bytes, quoteByte, escapeByte } = this;
    const open = this.skipSpaces(start);
    if (bytes[open] !== quoteByte) return NOT_QUOTED;
    let form = QUOTED;
    let lines = 0;
    let close = open + 1;
    for (; ; close++) {
      if (close >= bytes.length) return UNCLOSED;
      const byte = bytes[close];
      if (byte === quoteByte) {
        if (close + 1 === bytes.length || bytes[close + 1] !== quoteByte) break;
        form = ESCAPED;
        close++;
      } else if (byte === escapeByte) {
        form = ESCAPED;
        if (bytes[++close] === LF) lines++;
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

  protected widen(): void {
    this.starts = doubled(this.starts);
    this.ends = doubled(this.ends);
    this.forms = doubled(this.forms);
  }
}
