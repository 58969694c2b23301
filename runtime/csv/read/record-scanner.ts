// Finds records and their fields in UTF-8 bytes, and copies nothing. It needs only a dialect and the start of a record,
// so each part of a file can have a scanner of its own.

import type { Dialect } from '../layout/dialect.ts';
import { afterLines } from '../layout/physical-lines.ts';
import { BACKSLASHED, CR, FieldScanner, LF, NO_BYTE, NOT_QUOTED, PLAIN, SPACE, UNCLOSED } from './field-scanner.ts';

/** Fields beyond these are counted, and not kept. */
export const MAX_FIELDS = 100_000;

export class RecordScanner extends FieldScanner {
  /** The current record: its first physical line, and its number of fields. */
  line = 0;
  count = 0;
  /** Where the next record starts. */
  offset = 0;
  nextLine: number;
  /** Where the current record starts and ends. */
  start = 0;
  end = 0;
  /** How many comment lines it has passed over. */
  comments = 0;

  private readonly comment: Buffer;
  private readonly commentByte: number;
  /** A record with more fields may be several that end with CR. */
  private readonly mostFields: number;

  constructor(dialect: Dialect, firstLine = 1) {
    super(dialect);
    this.comment = Buffer.from(dialect.comment ?? '');
    this.commentByte = this.comment[0] ?? NO_BYTE;
    this.mostFields = dialect.width !== undefined && dialect.width > 1 ? dialect.width : MAX_FIELDS;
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
    if (this.commentByte !== NO_BYTE && !this.passComments()) return false;
    if (!this.scan()) return false;
    if (this.count > this.mostFields && !this.crEndsLines) this.tryCr();
    return true;
  }

  fieldTexts(): string[] {
    return Array.from({ length: Math.min(this.count, MAX_FIELDS) }, (_, field) => this.fieldText(field));
  }

  /** The record as the file has it, without its line end. */
  text(): string {
    return this.bytes.toString('utf8', this.start, this.end);
  }

  /** Whether all fields are empty and unquoted. */
  isEmpty(): boolean {
    return this.end - this.start === (this.count - 1) * this.delimiter.length;
  }

  hasQuotes(): boolean {
    return this.forms.subarray(0, this.count).some((form) => form !== PLAIN && form !== BACKSLASHED);
  }

  /** Whether the record ends with a delimiter. */
  endsEmpty(): boolean {
    const last = this.count - 1;
    return last > 0 && this.forms[last] === PLAIN && this.fieldText(last).trim() === '';
  }

  private scan(): boolean {
    const { bytes, delimiterByte, quoteByte } = this;
    const { length } = bytes;
    const hasBackslashes = this.escapeByte !== NO_BYTE;
    let at = this.offset;
    if (at >= length) return false;
    this.strayQuote = -1;
    this.innerLines = 0;
    for (let field = 0; ; field++) {
      if (field === this.starts.length && field < MAX_FIELDS) this.widen();
      const first = at < length ? bytes[at] : LF;
      const after = first === quoteByte || first === SPACE ? this.scanQuoted(at, field) : NOT_QUOTED;
      if (after === UNCLOSED) return false;
      if (after !== NOT_QUOTED) {
        at = after;
      } else if (hasBackslashes) {
        at = this.scanBackslashed(at, field);
      } else {
        this.starts[field] = at;
        this.ends[field] = at = this.fieldEnd(at);
        this.forms[field] = PLAIN;
      }
      if (at === length) return this.last && this.finish(at, field + 1, 0);
      if (bytes[at] !== delimiterByte) return this.finish(at, field + 1, this.lineEndLength(at));
      at += this.delimiter.length;
    }
  }

  /** In a file of mixed line ends, CR ends lines from the first record that it cuts to the right width. */
  private tryCr(): void {
    if (!this.bytes.subarray(this.start, this.end).includes(CR)) return;
    for (const crEndsLines of [true, false]) {
      this.crEndsLines = crEndsLines;
      this.offset = this.start;
      this.nextLine = this.line;
      if (this.scan() && this.count === this.mostFields) return;
    }
  }

  /** False if a comment's end is not here yet. */
  private passComments(): boolean {
    while (this.comment.every((byte, index) => this.bytes[this.offset + index] === byte)) {
      const after = afterLines(this.bytes, this.offset, 1, this.crEndsLines) ?? this.bytes.length;
      if (after === this.bytes.length && !this.last && this.bytes[after - 1] !== LF) return false;
      this.offset = after;
      this.nextLine++;
      this.comments++;
    }
    return true;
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
}
