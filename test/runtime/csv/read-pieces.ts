// The reader on a file in memory, which arrives in the pieces that a test has cut.

import type { Value } from '../../../model/values/column.ts';
import type { CsvReject } from '../../../runtime/csv/csv-reader.ts';
import type { CsvFormat } from '../../../runtime/csv/csv-settings.ts';
import { FileReading } from '../../../runtime/csv/read/file-reading.ts';
import type { SourceFile } from '../../../runtime/files/source-file.ts';
import { rowMaker } from '../../../runtime/rows/row-shape.ts';

export function fileOfPieces(...pieces: (string | Buffer)[]): SourceFile {
  return {
    node: 'load',
    name: 'in.csv',
    async *bytes() {
      for (const piece of pieces) yield Buffer.from(piece);
    },
  };
}

/** With `isGeneral`, no record goes the fast way. */
export async function readPieces(file: SourceFile, format: CsvFormat, { takesRejects = true, isGeneral = false } = {}) {
  const rows: Value[][] = [];
  const rejects: CsvReject[] = [];
  const notes: string[] = [];
  const reading = {
    subjob: { totals: { read: 0, rejected: 0 }, note: (_: string, message: string) => notes.push(message) },
    format,
    columns: format.columns,
    stage: { pause: () => Promise.resolve() },
    makeRow: rowMaker(format.columns),
    onRow: (row) => rows.push(format.columns.map(({ name }) => row[name])),
    onReject: takesRejects ? (reject: CsvReject) => rejects.push(reject) : undefined,
    position: 0,
  };
  const fileReading = new FileReading(reading, file);
  if (isGeneral) Object.defineProperty(fileReading, 'plain', { get: () => undefined, set: () => undefined });
  await fileReading.read();
  return { rows, rejects, notes };
}
