import type { Column } from '../../model/values/column.ts';
import { showValue } from '../../model/values/row-error.ts';
import { byteOrderMark, SIGNATURE_BYTES, unmarkedUtf16 } from '../files/file-signature.ts';
import { guessNote, readText } from '../files/read-text.ts';
import type { SourceFile } from '../files/source-file.ts';
import { headOf } from '../files/take-bytes.ts';
import { splitLines, withoutEnds, type Line } from '../lines/line-chunks.ts';
import type { RecordSource, SourceRecord } from '../records/record.ts';
import { fieldCutter } from './field-cutter.ts';
import { placed, type FixedWidthFormat, type RecordLayout } from './layout.ts';
import { Overhang } from './overhang.ts';
import { isAscii, measureOf, ruled, type Measure } from './ruler.ts';
import { linesOrPieces } from './unbroken-records.ts';

export interface RecordType extends RecordLayout {
  readonly columns: readonly Column[];
}

export function fixedWidthSource(types: readonly RecordType[], format: FixedWidthFormat): RecordSource {
  const recordOf = recordCutter(types, format);
  return {
    unit: 'line',
    async *chunks({ file, note }) {
      let encoding = await statedEncoding(file, format);
      const measure = () => measureOf(format.count, encoding);
      const onGuess = (guessed: string) => {
        encoding = guessed;
        note(guessNote(guessed));
      };
      const text = readText(file, { encoding: format.encoding, onGuess });
      const { recordLength } = format;
      const all =
        recordLength === undefined ? splitLines(file, text) : linesOrPieces(file, text, recordLength, measure);
      let [records, empty] = [0, 0];
      const overhang = new Overhang();
      for await (const lines of withoutEnds(all, format)) {
        const filled = lines.filter((line) => line.text.trim() !== '');
        records += filled.length;
        empty += lines.length - filled.length;
        const inUse = await measure();
        const isUtf8 = /^utf-?8$/i.test(encoding ?? 'utf-8');
        yield filled.map((line) => recordOf(line, inUse, isUtf8, overhang));
      }
      overhang.judge(file, records, note);
      if (empty > 0) note(`skipped ${empty} empty line${empty === 1 ? '' : 's'}`);
    },
  };
}

async function statedEncoding(file: SourceFile, { encoding }: FixedWidthFormat): Promise<string | undefined> {
  const head = await headOf(file, SIGNATURE_BYTES);
  return byteOrderMark(head)?.encoding ?? encoding ?? unmarkedUtf16(head);
}

function recordCutter(types: readonly RecordType[], format: FixedWidthFormat) {
  const codeAt = (format.codeStart ?? 1) - 1;
  const kinds = types
    .map(({ code = '', length = format.recordLength, columns, fields, isSketch }, output) => ({
      code,
      isSketch,
      length,
      output,
      lastStart: placed(fields).reduce((last, { start }) => Math.max(last, start), 1),
      end: placed(fields).reduce((last, { start, width }) => Math.max(last, start + width - 1), 0),
      cutters: placed(fields).flatMap((field, at) => (columns[at] ? fieldCutter(columns[at], field, format) : [])),
    }))
    // Of "H" and "HD", the longer must be tried first.
    .sort((a, b) => b.code.length - a.code.length);
  const longest = kinds[0]?.code.length ?? 0;
  const codes = types.map(({ code }) => showValue(code)).join(', ');
  const units = format.count === 'bytes' ? 'bytes' : 'characters';

  return ({ line, text }: Line, measure: Measure, isUtf8: boolean, overhang: Overhang): SourceRecord => {
    const bad = (fault: string) => ({ line, cells: [], fault, text: () => text });
    const positions = ruled(text, measure);
    const start = (positions.slice(codeAt, positions.length) ?? '').padEnd(longest);
    const kind = kinds.find(({ code }) => start.startsWith(code));
    if (kind === undefined) {
      return bad(`position ${codeAt + 1} has ${showValue(start.slice(0, longest))}, but the record types are ${codes}`);
    }
    const length = kind.length ?? kind.end;
    // Read by characters, such a line would give every value after its first é shifted.
    const mayCountBytes = positions.length < length && isUtf8 && format.count === undefined;
    if (mayCountBytes && Buffer.byteLength(text) === length && !isAscii(text.slice(0, kind.lastStart - 1))) {
      const fits = `the record has ${positions.length} characters, but fits the layout by its ${length} bytes`;
      return bad(`${fits}. Set "count" to "bytes" or "characters", whichever its widths count`);
    }
    if (kind.length !== undefined && positions.length !== kind.length) {
      return bad(`the record has ${positions.length} ${units}, but should have ${kind.length}`);
    }
    if (kind.length === undefined) {
      if (text.includes('\r'))
        return bad('a CR stands inside the line, which may be several. If it is text, set "recordLength"');
      if (!kind.isSketch) overhang.see(line, positions, kind.end);
    }
    return { line, output: kind.output, cells: kind.cutters.map((cut) => cut(positions)), text: () => text };
  };
}
