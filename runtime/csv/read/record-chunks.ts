import { lineError, type NamedFile } from '../../files/file-error.ts';
import { readText } from '../../files/read-text.ts';
import type { SourceFile } from '../../files/source-file.ts';
import { takeBytes, takeStart } from '../../files/take-bytes.ts';
import { JobError } from '../../run/job-error.ts';
import type { CsvFormat } from '../csv-settings.ts';
import { detectLayout, HEAD_BYTES, type Layout } from '../layout/layout.ts';
import { footerStart } from '../layout/physical-lines.ts';
import { RecordScanner } from './record-scanner.ts';

export const MAX_RECORD_MIB = 64;
const MAX_RECORD_BYTES = MAX_RECORD_MIB * 1024 * 1024;

export interface RecordChunk {
  readonly layout: Layout;
  /** The same for every chunk of a file. Take all its records before asking for the next chunk. */
  readonly scanner: RecordScanner;
  /** In the last chunk, what `footerLines` has cut off. */
  readonly footer?: Buffer;
}

/** The records after a file's header, one chunk at a time. There is always at least one chunk. */
export async function* recordChunks(
  file: SourceFile,
  format: CsvFormat,
  onGuess?: (encoding: string) => void,
): AsyncGenerator<RecordChunk, void> {
  const text = readText(file, { encoding: format.encoding, onGuess });
  try {
    let early: Layout | undefined;
    const head = await takeStart(text, HEAD_BYTES, (bytes) => (early = finalLayout(file, bytes, format)) !== undefined);
    const layout = early ?? detectLayout(file, head, format);
    const scanner = new RecordScanner(layout, layout.line);
    for (let taken = { bytes: head.bytes.subarray(layout.offset), last: head.last }; ;) {
      const end = footerStart(taken.bytes, format.footerLines, { ...layout, crEndsLines: scanner.crEndsLines });
      scanner.feed(taken.bytes.subarray(0, end), taken.last);
      yield { layout, scanner, footer: taken.last ? taken.bytes.subarray(end) : undefined };
      if (taken.last && scanner.offset === end) return;
      // Where records after an unclosed quote start is anyone's guess, so it is not a fault of one row.
      if (taken.last) throw unclosedQuote(file, scanner.nextLine);
      const rest = taken.bytes.subarray(scanner.offset);
      if (rest.length > MAX_RECORD_BYTES) {
        const fault = `this record is longer than ${MAX_RECORD_MIB} MiB. Look for a quote that is never closed.`;
        throw lineError(file, scanner.nextLine, fault);
      }
      // An unfinished record is scanned again from its start. Doubling keeps that linear.
      taken = await takeBytes(text, Math.max(1, Math.min(rest.length, MAX_RECORD_BYTES - rest.length)), rest);
    }
  } finally {
    await text.return();
  }
}

export function unclosedQuote(file: NamedFile, line: number): JobError {
  const advice = 'If the file is whole, check "quote", "escape" and "footerLines".';
  return lineError(file, line, `a quote opens in this record and is never closed. ${advice}`);
}

/** The layout, if these first bytes settle it. A pipe's rows then need not wait for a whole head. */
function finalLayout(file: NamedFile, bytes: Buffer, format: CsvFormat): Layout | undefined {
  try {
    const layout = detectLayout(file, { bytes, last: false }, format);
    return layout.isFinal ? layout : undefined;
  } catch (error) {
    if (error instanceof JobError) return undefined;
    throw error;
  }
}
