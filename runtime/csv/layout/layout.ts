// Works out, from the start of a file, how its records are written and where they begin.

import { nameInSource, type Column } from '../../../model/values/column.ts';
import { fileError, type NamedFile } from '../../files/file-error.ts';
import type { Taken } from '../../files/take-bytes.ts';
import type { CsvFormat } from '../csv-settings.ts';
import { RecordScanner } from '../read/record-scanner.ts';
import { candidateOf, startOf, USUAL_DELIMITERS, type Start } from './candidates.ts';
import { delimiterByShape } from './delimiter-by-shape.ts';
import type { Dialect } from './dialect.ts';
import { findHeader } from './find-header.ts';
import { afterLines, footerStart } from './physical-lines.ts';
import { recordWidth, type Width } from './record-width.ts';

/** Plain data, and all that a thread needs to know to read a part of the file. */
export interface Layout extends Omit<Dialect, 'width'>, Width {
  /** Whether a space follows each delimiter, as in `id, name`, and so is no part of the value. */
  readonly spaced: boolean;
  /** For each declared column, its field. */
  readonly fields: readonly number[];
  /** The byte and the line at which the records start. */
  readonly offset: number;
  readonly line: number;
  /** Or, without a header, above the first record. */
  readonly linesAboveHeader: number;
}

/** The header must end within this many bytes. */
export const HEAD_BYTES = 1024 * 1024;

/** Only a header can vouch for these. */
const RARE_DELIMITERS = [':', '^', '~', '\x01', '\x1f', ' '];

export function detectLayout(file: NamedFile, head: Taken, format: CsvFormat): Layout {
  const start = startOf(head, format);
  if (start.isBeyond) throw skipsTooMuch(file, 'skipLines');
  const top = format.header === false ? byPosition(file, head, start, format) : byHeader(file, head, start, format);
  const body = head.bytes.subarray(top.offset);
  const records = new RecordScanner({ ...top, width: undefined });
  records.feed(body.subarray(0, footerStart(body, format.footerLines, top)), head.last);
  const width = recordWidth(top, records, top.delimiter === '' ? false : format.trailingDelimiter);
  return { ...top, ...width, isFinal: top.isFinal && width.isFinal };
}

function byPosition(file: NamedFile, head: Taken, start: Start, format: CsvFormat): Layout {
  const candidate = (delimiter: string) => candidateOf(head, start, format, delimiter);
  const { dialect, isFinal } =
    start.delimiter !== undefined || format.columns.length === 1
      ? { dialect: candidate(start.delimiter ?? (format.escape === 'backslash' ? '\t' : ',')).dialect, isFinal: true }
      : delimiterByShape(file, USUAL_DELIMITERS.map(candidate), format);
  return {
    ...dialect,
    spaced: false,
    width: format.columns.length,
    endsEmpty: false,
    fields: format.columns.map((_, field) => field),
    offset: start.offset,
    line: start.line,
    linesAboveHeader: format.skipLines ?? 0,
    // A lone CR at the end of the head may yet turn out to be half of a CRLF.
    isFinal: isFinal && /\n|\r[^\r]/.test(head.bytes.toString('latin1', start.offset, start.offset + HEAD_BYTES)),
  };
}

function byHeader(file: NamedFile, head: Taken, start: Start, format: CsvFormat): Layout {
  const { columns, unitLines = 0, skipLines = 0 } = format;
  const detectable = [
    ...(format.escape === 'backslash' ? ['\t'] : []),
    ...USUAL_DELIMITERS,
    ...(columns.length > 1 ? RARE_DELIMITERS : []),
  ];
  const candidates = quotesToTry(head, format).flatMap((quote) =>
    (start.delimiter === undefined ? detectable : [start.delimiter]).map((delimiter) => ({
      ...candidateOf(head, start, { ...format, quote }, delimiter),
      mustShowQuote: quote !== format.quote,
    })),
  );
  const { dialect, scanner, match } = findHeader(file, candidates, columns);
  const offset = afterLines(head.bytes, start.offset + scanner.offset, unitLines, start.crEndsLines);
  if (offset === undefined && !head.last) throw skipsTooMuch(file, 'unitLines');
  return {
    ...dialect,
    // A header of one name shows no delimiter, so a comma in a value is part of that value.
    delimiter: scanner.count === 1 ? (start.delimiter ?? '') : dialect.delimiter,
    spaced: isSpaced(scanner, columns),
    width: scanner.count,
    endsEmpty: scanner.endsEmpty() && !match.fields.includes(scanner.count - 1),
    fields: match.fields,
    offset: offset ?? head.bytes.length,
    line: scanner.nextLine + unitLines,
    linesAboveHeader: scanner.line - start.line + skipLines,
    // A CR that ends the head may yet turn out to be half of a CRLF.
    isFinal: (offset ?? Infinity) < head.bytes.length,
  };
}

/** The default comes first, and so wins where the names have no quotes. */
function quotesToTry({ bytes }: Taken, { quote, escape }: CsvFormat): CsvFormat['quote'][] {
  if (quote !== undefined) return [quote];
  return [
    undefined,
    ...(escape === 'backslash' ? (['"'] as const) : []),
    ...(bytes.includes("'") ? (["'"] as const) : []),
  ];
}

function isSpaced(header: RecordScanner, columns: readonly Column[]): boolean {
  const startsWithSpace = (name: string) => name.startsWith(' ');
  if (header.count === 1 || columns.map(nameInSource).some(startsWithSpace)) return false;
  return header.fieldTexts().every((name, field) => startsWithSpace(name) === field > 0);
}

function skipsTooMuch(file: NamedFile, setting: string) {
  return fileError(file, `has more than 1 MiB above its first row, which is the limit. Check "${setting}".`);
}
