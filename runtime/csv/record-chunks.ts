import { lineError } from '../files/file-error.ts';
import { readText } from '../files/read-text.ts';
import type { SourceFile } from '../files/source-file.ts';
import { takeBytes } from '../files/take-bytes.ts';
import type { CsvFormat } from './csv-settings.ts';
import { detectLayout, HEAD_BYTES, type Layout } from './layout.ts';
import { RecordScanner } from './record-scanner.ts';

const MAX_RECORD_MIB = 64;
const MAX_RECORD_BYTES = MAX_RECORD_MIB * 1024 * 1024;

export interface RecordChunk {
  readonly layout: Layout;
  /** The same for every chunk of a file. Take all its records before asking for the next chunk. */
  readonly scanner: RecordScanner;
}

/** The records after a file's header, one chunk at a time. There is always at least one chunk. */
export async function* recordChunks(
  file: SourceFile,
  format: CsvFormat,
  onGuess?: (encoding: string) => void,
): AsyncGenerator<RecordChunk, void> {
  const text = readText(file, { encoding: format.encoding, onGuess });
  try {
    const head = await takeBytes(text, HEAD_BYTES);
    const layout = detectLayout(file, head, format);
    const scanner = new RecordScanner(layout, layout.line);
    for (let taken = { bytes: head.bytes.subarray(layout.offset), last: head.last }; ;) {
      scanner.feed(taken.bytes, taken.last);
      yield { layout, scanner };
      const rest = scanner.rest();
      if (taken.last && rest.length === 0) return;
      // Where records after an unclosed quote start is anyone's guess, so it is not a fault of one row.
      if (taken.last) throw lineError(file, scanner.nextLine, 'a quote opens in this record and is never closed.');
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
