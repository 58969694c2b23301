// Files from mainframes have no line ends: each record just follows the one before.

import { lineError } from '../files/file-error.ts';
import type { SourceFile } from '../files/source-file.ts';
import { prepend, takeBytes } from '../files/take-bytes.ts';
import { splitLines, type Line } from '../lines/line-chunks.ts';
import type { Measure } from './ruler.ts';

/** A position takes at most this many bytes in UTF-8. */
const WIDEST_CHARACTER = 4;
/** Enough to get past a title that is longer than the records. */
const LEAST_HEAD_BYTES = 64 * 1024;

/** A file's lines or, if its start has no line end, its pieces of `length` positions. */
export async function* linesOrPieces(
  file: SourceFile,
  text: AsyncGenerator<Buffer, void>,
  length: number,
  measure: () => Promise<Measure>,
): AsyncGenerator<Line[]> {
  try {
    const head = await takeBytes(text, Math.max(LEAST_HEAD_BYTES, (length + 1) * WIDEST_CHARACTER));
    const whole = prepend(head.bytes, text);
    const start = head.last ? head.bytes.toString('latin1').replace(/\r?\n$/, '') : head.bytes.toString('latin1');
    yield* /[\r\n]/.test(start) ? splitLines(file, whole) : pieces(file, whole, length, measure);
  } finally {
    await text.return();
  }
}

async function* pieces(
  file: SourceFile,
  text: AsyncIterable<Buffer>,
  length: number,
  currentMeasure: () => Promise<Measure>,
): AsyncGenerator<Line[]> {
  let [line, open, filled] = [1, '', 0];
  let hasEnded = false;
  for await (const chunk of text) {
    const measure = await currentMeasure();
    const lines: Line[] = [];
    for (const character of chunk.toString()) {
      const isEnd = character === '\n' || character === '\r' || character === '\x1a';
      if (hasEnded && !isEnd)
        throw lineError(file, line, 'there is a line end here, though the first records have none.');
      hasEnded ||= isEnd;
      if (isEnd) continue;
      open += character;
      filled += character > '\x7f' ? measure(character) : 1;
      if (filled > length) throw lineError(file, line, 'the record ends inside a character. Check "recordLength".');
      if (filled < length) continue;
      lines.push({ line: line++, text: open });
      [open, filled] = ['', 0];
    }
    yield lines;
  }
  if (open !== '') yield [{ line, text: open }];
}
