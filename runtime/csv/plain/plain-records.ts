// The fast way from bytes to rows. It takes the records that are whole, have no fault and set no precedent. How those
// are read does not depend on the records before them, so any thread may read them, in any order.

import type { Column, Value } from '../../../model/values/column.ts';
import { compile } from '../../rows/row-shape.ts';
import { TextSlicer } from '../../rows/text-slicer.ts';
import type { RowHandler, Subjob } from '../../run/subjob.ts';
import type { Layout } from '../layout/layout.ts';
import { CR, FieldScanner, LF, NO_BYTE, NOT_QUOTED, PLAIN, SPACE, UNCLOSED } from '../read/field-scanner.ts';
import { parseField, type RecordParser } from '../read/record-parser.ts';
import { FIELD_SCOPE } from './plain-fields.ts';
import { plainSource } from './plain-source.ts';

/** Some plain records in a row. Its lines count from 0. */
export interface Stretch {
  readonly start: number;
  end: number;
  lines: number;
  /** Of the last record. */
  lastStart: number;
  lastLine: number;
}

export interface RowTarget<Row> {
  readonly subjob: Pick<Subjob, 'position' | 'totals'>;
  /** The declared columns, and then perhaps one for the file's name. */
  readonly columns: readonly Column[];
  readonly onRow: RowHandler<Row>;
}

/** With a delimiter that a plain value may hold, only the general way finds where that value ends. */
const SAFE_DELIMITER = /^[^\w\s.:\-\\'\u0080-\uffff]?$|^\t$/;
/** Beyond this, V8 would not optimise the making of a row. */
const MOST_FIELDS = 1000;

/** How much is read in one call. V8 optimises a function that is called often sooner than one with a long loop. */
export const STEP_BYTES = 8 * 1024;
/** How far the compiled function may look beyond a record. */
export const OVERREAD_BYTES = 3;

export function hasPlainRecords({ delimiter, width, fields, backslashes, endsEmpty }: Layout): boolean {
  // A dump ends with a mark that would pass for the value of a single column.
  if (!SAFE_DELIMITER.test(delimiter) || width > MOST_FIELDS || (backslashes && width === 1)) return false;
  return new Set(fields).size === fields.length && fields.every((field) => field < (endsEmpty ? width - 1 : width));
}

export class PlainRecords<Row> extends FieldScanner {
  /** Where the field that was last found ends. */
  at = 0;
  /** The one that is being read. */
  stretch = emptyStretch(0);
  /** The bytes before this end with a line feed, so no loop over them needs another stop. */
  private limit = 0;
  private view = new DataView<ArrayBufferLike>(new ArrayBuffer(0));
  private readonly slicer = new TextSlicer();
  private readonly read: (
    bytes: Buffer,
    view: DataView,
    limit: number,
    stretch: Stretch,
    base: number,
    stop: number,
  ) => void;

  constructor(
    private readonly parser: RecordParser,
    { subjob, columns, onRow }: RowTarget<Row>,
    fileName: string,
  ) {
    super({ ...parser.layout, crEndsLines: false });
    const marks = { delimiter: this.delimiterByte, quote: this.quoteByte, escape: this.escapeByte };
    const { source, table } = plainSource(parser, columns, marks);
    this.read = compile(source, {
      ...FIELD_SCOPE,
      ...{ records: this, slicer: this.slicer, subjob, onRow, fileName, table },
      values: parser.slots.map((): Value => null),
      mark: parser.decimalMark,
    });
  }

  feed(bytes: Buffer): void {
    this.bytes = bytes;
    this.view = new DataView(bytes.buffer, bytes.byteOffset);
    this.limit = bytes.subarray(0, Math.max(0, this.view.byteLength - OVERREAD_BYTES)).lastIndexOf(LF) + 1;
    this.slicer.reset(bytes);
  }

  /** Passes on the records that start before `end`, up to one that is not plain. Their positions count from `base`. */
  pass(start: number, base: number, end: number): Stretch {
    const { precedents } = this.parser;
    this.stretch = emptyStretch(start);
    this.innerLines = 0;
    precedents.areClosed = true;
    this.read(this.bytes, this.view, this.limit, this.stretch, base, Math.min(end, this.limit));
    precedents.areClosed = false;
    return this.stretch;
  }

  // The compiled function calls the rest.

  count(stretch: Stretch, start: number, end: number): void {
    stretch.lastStart = start;
    stretch.lastLine = stretch.lines;
    stretch.lines += 1 + this.innerLines;
    stretch.end = end;
    this.innerLines = 0;
  }

  /** The value of a column, by its number. */
  field(column: number, start: number): Value | undefined {
    const slot = this.parser.slots[column];
    if (slot === undefined || !this.find(slot.field, start)) return undefined;
    try {
      return parseField(slot, this);
    } catch {
      return undefined;
    }
  }

  /** Notes a field's place. A CR by itself is not plain, since what it means depends on the records before. */
  find(field: number, start: number): boolean {
    const { bytes } = this;
    while (field >= this.starts.length) this.widen();
    this.strayQuote = -1;
    let end = bytes[start] === this.quoteByte || bytes[start] === SPACE ? this.scanQuoted(start, field) : NOT_QUOTED;
    if (end === NOT_QUOTED && this.escapeByte !== NO_BYTE) end = this.scanBackslashed(start, field);
    else if (end === NOT_QUOTED) {
      this.starts[field] = start;
      this.ends[field] = end = this.fieldEnd(start);
      this.forms[field] = PLAIN;
    }
    if (end === UNCLOSED || end >= this.limit || this.strayQuote >= 0) return false;
    for (let at = start; at < end; at++) if (bytes[at] === CR && bytes[at + 1] !== LF) return false;
    this.at = end;
    return true;
  }
}

function emptyStretch(start: number): Stretch {
  return { start, end: start, lines: 0, lastStart: 0, lastLine: 0 };
}
