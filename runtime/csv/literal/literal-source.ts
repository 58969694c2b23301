// A delimited file that is read just as its settings say: by position, with nothing detected.

import type { Column } from '../../../model/values/column.ts';
import { showValue } from '../../../model/values/row-error.ts';
import { lineError } from '../../files/file-error.ts';
import { guessNote, readText } from '../../files/read-text.ts';
import type { SourceFile } from '../../files/source-file.ts';
import type { RecordSource, SourceRecord } from '../../records/record.ts';
import { JobError } from '../../run/job-error.ts';
import { MAX_RECORD_MIB, unclosedQuote } from '../read/record-chunks.ts';
import { LiteralCutter, type CutRecord, type LiteralMarks } from './literal-cutter.ts';

export interface LiteralFormat extends LiteralMarks {
  readonly encoding?: string;
  /** Records at the top, empty ones too. As text, it comes from a variable. */
  readonly skipLines?: number | string;
  /** Records at the end, among those that are not skipped for being empty. */
  readonly footerLines?: number | string;
  readonly skipEmpty?: boolean;
  readonly ragged?: boolean;
}

type Numbered = readonly [line: number, record: CutRecord];

/** Rows that wait in a larger chunk grow old, which costs the garbage collector dearly. */
const CHUNK_RECORDS = 256;

export function literalSource(format: LiteralFormat): RecordSource {
  const { skipEmpty = true, ragged = false } = format;
  return {
    unit: (format.recordEnd ?? '\n') === '\n' ? 'line' : 'record',
    async *chunks({ file, columns, note }) {
      let toSkip = countOf(file, 'skipLines', format.skipLines);
      const footer = countOf(file, 'footerLines', format.footerLines);
      const onGuess = (encoding: string) => note(guessNote(encoding));
      const held: SourceRecord[] = [];
      for await (const records of cutRecords(file, readText(file, { encoding: format.encoding, onGuess }), format)) {
        for (const numbered of records) {
          if (toSkip > 0) toSkip--;
          else if (!skipEmpty || numbered[1].text !== '') held.push(sourceRecord(numbered, columns, ragged));
        }
        yield held.splice(0, Math.max(0, held.length - footer));
      }
    },
  };
}

function countOf({ node }: SourceFile, setting: string, given: number | string = 0): number {
  if (/^\d+$/.test(String(given))) return Number(given);
  throw new JobError(`"${setting}" is ${showValue(given)}, and must be a whole number from 0.`, { node });
}

async function* cutRecords(file: SourceFile, chunks: AsyncIterable<Buffer>, marks: LiteralMarks) {
  if (marks.recordEnd === '') throw new JobError('"recordEnd" is empty.', { node: file.node });
  const cutter = new LiteralCutter(marks);
  const mayHoldLines = marks.quote !== 'none' && (marks.recordEnd ?? '\n') === '\n';
  let [text, line] = ['', 1];

  function* take(isLast: boolean): Generator<Numbered[]> {
    let records: Numbered[] = [];
    let at = 0;
    for (let record; at < text.length && (record = cutter.cut(text, at, isLast)); at = record.next) {
      records.push([line, record]);
      line += mayHoldLines && record.text.includes('\n') ? record.text.split('\n').length : 1;
      if (records.length < CHUNK_RECORDS) continue;
      yield records;
      records = [];
    }
    text = text.slice(at);
    yield records;
  }

  let unfinished = 0;
  for await (const chunk of chunks) {
    text += chunk.toString();
    // An unfinished record is cut again from its start. Doubling keeps that linear.
    if (text.length < 2 * unfinished) continue;
    yield* take(false);
    unfinished = text.length;
    if (unfinished > MAX_RECORD_MIB * 1024 * 1024) {
      throw lineError(file, line, `this record is longer than ${MAX_RECORD_MIB} MiB. Check "recordEnd" and "quote".`);
    }
  }
  yield* take(true);
  if (text !== '') throw unclosedQuote(file, line);
}

function sourceRecord([line, record]: Numbered, columns: readonly Column[], ragged: boolean): SourceRecord {
  const { fields, hasStrayText } = record;
  const text = () => record.text;
  if (fields.length === columns.length && !hasStrayText) return { line, cells: fields, text };
  if (ragged) return { line, cells: columns.map(({ nullable }, at) => fields[at] ?? (nullable ? null : '')), text };
  const fault = hasStrayText
    ? 'has a field that goes on after its closing quote'
    : `has ${fields.length} field${fields.length === 1 ? '' : 's'}, but "columns" has ${columns.length}`;
  return { line, cells: [], fault: `${showValue(record.text)} ${fault}`, text };
}
