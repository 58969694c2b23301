import type { Inference, InferenceNote } from '../../../model/inference.ts';
import { RowError } from '../../../model/values/row-error.ts';
import type { CsvFormat } from '../../csv/csv-settings.ts';
import { detectLayout, type Layout } from '../../csv/layout.ts';
import { RecordParser } from '../../csv/record-parser.ts';
import { RecordScanner } from '../../csv/record-scanner.ts';
import { fileError } from '../../files/file-error.ts';
import type { SourceFile } from '../../files/source-file.ts';
import { JobError } from '../../run/job-error.ts';
import { numberedNames, usableNames, type NamedField } from '../column-names.ts';
import { inferTypes } from '../column-types.ts';
import { readHead, type TextHead } from '../text-head.ts';
import { findShape, type CsvShape } from './csv-shape.ts';
import { SampleRecords } from './sample-records.ts';

/** Settings that the user has made, and that inference keeps to. */
export type GivenFormat = Omit<CsvFormat, 'columns'>;

export async function inferCsv(file: SourceFile, given: GivenFormat = {}): Promise<Inference> {
  const head = await readHead(file, given.encoding);
  const shape = findShape(file, head, given);
  const { header } = shape;
  const isEmpty = (field: number) => isEmptyField(head, shape, field);
  const names = header && usableNames(header.texts, { goesByOrder: true, isEmpty });
  const named = names?.named ?? numberedNames(shape.width);
  if (named.length === 0) throw fileError(file, 'has no column with a name of its own in its header.');

  const asText = named.map(({ name, from }) => ({ name, from, type: 'string', nullable: true }));
  const format = { ...given, columns: asText, header: header !== undefined };
  const needsDelimiter = given.delimiter === undefined && !isDetected(file, head, format, shape, named);
  const delimiter = needsDelimiter ? shape.delimiter : given.delimiter;
  const layout = detectLayout(file, head, { ...format, delimiter });
  const { cells, sample, faults } = readCells(file, head, layout, format);

  const typed = inferTypes(
    named.map(({ name, from }, at) => ({ name, from, cells: cells[at] ?? [] })),
    {
      isWhole: sample.isWhole,
      decimalMark: given.decimalMark && (given.decimalMark === '.' ? 0 : 1),
      mayGroupWithPoints: layout.delimiter === ';',
    },
  );
  const decimalMark = given.decimalMark ?? typed.decimalMark;
  return {
    columns: typed.columns,
    settings: {
      ...(header === undefined && { header: false }),
      ...(delimiter !== undefined && { delimiter }),
      ...(given.encoding !== undefined && { encoding: given.encoding }),
      ...(decimalMark !== undefined && { decimalMark }),
    },
    notes: [...fileNotes(head, layout, faults), ...shape.notes, ...(names?.notes ?? []), ...typed.notes],
    sample,
  };
}

/** Whether the reader finds the same header by itself. Without one, it has too little to go by. */
function isDetected(
  file: SourceFile,
  head: TextHead,
  format: CsvFormat,
  shape: CsvShape,
  named: readonly NamedField[],
) {
  if (shape.header === undefined) return false;
  try {
    const { delimiter, fields } = detectLayout(file, head, format);
    return delimiter === shape.delimiter && named.every(({ field }, at) => fields[at] === field);
  } catch (error) {
    if (error instanceof JobError) return false;
    throw error;
  }
}

function isEmptyField(head: TextHead, { delimiter = '', header }: CsvShape, field: number): boolean {
  const record = new RecordScanner({ delimiter, crEndsLines: !head.bytes.includes('\n') });
  record.feed(head.bytes, head.last);
  while (record.next()) {
    if (record.line > (header?.line ?? 0) && field < record.count && record.fieldText(field).trim() !== '')
      return false;
  }
  return true;
}

function readCells(file: SourceFile, head: TextHead, layout: Layout, format: CsvFormat) {
  const parser = new RecordParser(layout, format);
  const records = new SampleRecords(file, head, layout, parser);
  const cells = format.columns.map((): (string | null)[] => []);
  const faults: string[] = [];
  while (records.next()) {
    try {
      parser.parse(records.record);
      parser.values.forEach((value, at) => cells[at]?.push(typeof value === 'string' ? value : null));
    } catch (error) {
      if (!(error instanceof RowError)) throw error;
      faults.push(`line ${records.record.line}: ${error.message}`);
    }
  }
  // In a file of one column, empty lines at the end would otherwise make it nullable, and so become rows.
  while (layout.width === 1 && cells[0]?.at(-1) === null) cells[0].pop();
  return { cells, faults, sample: { rows: records.rows, isWhole: records.isWhole } };
}

function fileNotes({ guessed }: TextHead, { linesAboveHeader }: Layout, faults: readonly string[]): InferenceNote[] {
  const notes: InferenceNote[] = [];
  if (guessed !== undefined) {
    const message = `The file is not UTF-8, and is read as ${guessed}. If its letters look wrong, set "encoding".`;
    notes.push({ kind: 'remark', message });
  }
  if (linesAboveHeader > 0) {
    const lines =
      linesAboveHeader === 1 ? '1 line above the header is' : `${linesAboveHeader} lines above the header are`;
    notes.push({ kind: 'remark', message: `${lines} skipped.` });
  }
  if (faults[0] !== undefined) {
    const which = faults.length === 1 ? '1 record' : `${faults.length} records`;
    const message = `${which} will be rejected, first on ${faults[0]}. Mend the file, or link the reader's reject port.`;
    notes.push({ kind: 'doubt', message });
  }
  return notes;
}
