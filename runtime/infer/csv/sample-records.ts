import type { Layout } from '../../csv/layout.ts';
import type { RecordParser } from '../../csv/record-parser.ts';
import { RecordScanner } from '../../csv/record-scanner.ts';
import { lineError, type NamedFile } from '../../files/file-error.ts';
import type { Taken } from '../../files/take-bytes.ts';
import { SAMPLE_ROWS } from '../text-head.ts';

/** The records in a file's head that a reader would not skip. */
export class SampleRecords {
  rows = 0;
  readonly record: RecordScanner;

  constructor(
    private readonly file: NamedFile,
    private readonly head: Taken,
    layout: Layout,
    private readonly parser: RecordParser,
  ) {
    this.record = new RecordScanner(layout, layout.line);
    this.record.feed(head.bytes.subarray(layout.offset), head.last);
  }

  /** Once `next` has said no, whether that was the file's end. */
  get isWhole(): boolean {
    return this.head.last && this.record.rest().length === 0;
  }

  next(): boolean {
    if (this.rows === SAMPLE_ROWS) return false;
    while (this.record.next()) {
      if (this.parser.skips(this.record)) continue;
      this.rows++;
      return true;
    }
    if (!this.head.last || this.isWhole) return false;
    throw lineError(this.file, this.record.nextLine, 'a quote opens in this record and is never closed.');
  }
}
