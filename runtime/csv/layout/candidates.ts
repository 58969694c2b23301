// The ways in which a file may be written, each with a scanner on its start.

import type { Taken } from '../../files/take-bytes.ts';
import type { GivenFormat } from '../csv-settings.ts';
import { RecordScanner } from '../read/record-scanner.ts';
import { dialectOf, type Dialect } from './dialect.ts';
import { afterLines, endsLinesWithCr } from './physical-lines.ts';

export const USUAL_DELIMITERS = [',', ';', '\t', '|'];
export const SAMPLE_RECORDS = 200;

/** What is known before any record is read. */
export interface Start {
  /** The byte and the line after a `sep=` line and `skipLines`. */
  readonly offset: number;
  readonly line: number;
  /** By a setting or a `sep=` line. */
  readonly delimiter: string | undefined;
  readonly crEndsLines: boolean;
  /** Whether the lines to skip go on beyond the head. */
  readonly isBeyond: boolean;
}

export interface Candidate {
  readonly dialect: Dialect;
  readonly scanner: RecordScanner;
  /** Its quote is only a guess, which a header must bear out. One in a title proves nothing. */
  readonly mustShowQuote?: boolean;
}

export function startOf({ bytes, last }: Taken, format: GivenFormat): Start {
  const { skipLines = 0 } = format;
  const crEndsLines = endsLinesWithCr(bytes, format.escape);
  const [sepLine = '', announced] = /^sep=([^"\r\n])(?:\r*\n|\r|$)/iu.exec(bytes.toString('utf8', 0, 16)) ?? [];
  const skipped = afterLines(bytes, 0, skipLines, crEndsLines);
  return {
    offset: Math.max(Buffer.byteLength(sepLine), skipped ?? bytes.length),
    line: 1 + Math.max(sepLine === '' ? 0 : 1, skipLines),
    delimiter: format.delimiter ?? announced,
    crEndsLines,
    isBeyond: skipped === undefined && !last,
  };
}

export function candidateOf(head: Taken, start: Start, format: GivenFormat, delimiter: string) {
  const dialect = dialectOf(format, delimiter, start.crEndsLines);
  const scanner = new RecordScanner(dialect, start.line);
  scanner.feed(head.bytes.subarray(start.offset), head.last);
  return { dialect, scanner };
}
