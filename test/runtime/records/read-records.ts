// Runs a format's source as its reader does, on a file that may be in memory.

import type { AnyRow, Column, Value } from '../../../model/values/column.ts';
import type { SourceFile } from '../../../runtime/files/source-file.ts';
import { recordOutput, RecordPass, type RecordReject } from '../../../runtime/records/record-pass.ts';
import type { Spelling } from '../../../runtime/records/record-values.ts';
import type { RecordSource } from '../../../runtime/records/record.ts';
import type { Subjob } from '../../../runtime/run/subjob.ts';

export function memoryFile(name: string, ...chunks: (string | Buffer)[]): SourceFile {
  async function* bytes() {
    for (const chunk of chunks) yield Buffer.from(chunk);
  }
  return { node: 'load', name, bytes };
}

export async function readRecords(
  file: SourceFile,
  source: RecordSource,
  columns: readonly Column[],
  spelling: Spelling = {},
) {
  const rows: Value[][] = [];
  const rejects: RecordReject[] = [];
  const notes: string[] = [];
  const subjob: Subjob = {
    totals: { read: 0, written: 0, rejected: 0 },
    position: 0,
    resolvePath: (path) => path,
    enlist: () => undefined,
    note: (_, message) => void notes.push(message),
  };
  const output = recordOutput<AnyRow>(columns, (row) => rows.push(columns.map(({ name }) => row[name] ?? null)));
  const pass = new RecordPass(subjob, { node: 'load', ...spelling }, [output], (reject) => rejects.push(reject));
  await pass.read({ pause: async () => undefined }, file, source);
  return { rows, rejects, errors: rejects.map(({ error }) => error), notes };
}
