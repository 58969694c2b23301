import type { CsvFormat } from '../../csv/csv-settings.ts';
import { Margins, MOST_FOOTER_RECORDS } from '../../csv/layout/margins.ts';
import { footerStart } from '../../csv/layout/physical-lines.ts';
import { unclosedQuote } from '../../csv/read/record-chunks.ts';
import type { RecordParser } from '../../csv/read/record-parser.ts';
import { RecordScanner } from '../../csv/read/record-scanner.ts';
import type { NamedFile } from '../../files/file-error.ts';
import type { Taken } from '../../files/take-bytes.ts';
import { SAMPLE_ROWS } from '../text-head.ts';

/** The records in a file's head that a reader would not skip. */
export class SampleRecords {
  rows = 0;
  readonly record: RecordScanner;
  /** The lines at which a reader finds units and a footer by itself. */
  readonly unitsLine: number | undefined;
  readonly footerLine: number;

  constructor(
    private readonly file: NamedFile,
    private readonly head: Taken,
    private readonly parser: RecordParser,
    private readonly format: CsvFormat,
  ) {
    const margins = new Margins(parser.layout, format);
    const record = this.scanner();
    const advance = () => {
      while (record.next()) if (!parser.skips(record)) return true;
      return false;
    };
    let hasRecord = advance();
    this.unitsLine = hasRecord && margins.isUnits(record) ? record.line : undefined;
    let held: number[] = [];
    for (; hasRecord && head.last; hasRecord = advance()) {
      if (held.push(record.line) > MOST_FOOTER_RECORDS || !margins.isFooter(record)) held = [];
    }
    this.footerLine = held[0] ?? Infinity;
    this.record = this.scanner();
  }

  /** Once `next` has said no, whether that was the file's end. */
  get isWhole(): boolean {
    return this.head.last && this.record.rest().length === 0;
  }

  next(): boolean {
    if (this.rows === SAMPLE_ROWS) return false;
    const { record } = this;
    while (record.next()) {
      if (this.parser.skips(record) || record.line === this.unitsLine || record.line >= this.footerLine) continue;
      this.rows++;
      return true;
    }
    if (!this.head.last || this.isWhole) return false;
    throw unclosedQuote(this.file, record.nextLine);
  }

  private scanner(): RecordScanner {
    const { layout } = this.parser;
    const body = this.head.bytes.subarray(layout.offset);
    const scanner = new RecordScanner(layout, layout.line);
    scanner.feed(body.subarray(0, footerStart(body, this.format.footerLines, layout)), this.head.last);
    return scanner;
  }
}
