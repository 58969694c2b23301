import type { Columns } from '../../model/values/column.ts';
import { filesToRead } from '../files/files-to-read.ts';
import type { RowHandler, Stage, Subjob } from '../run/subjob.ts';
import { recordOutput, RecordPass, type PassSettings, type RecordReject } from './record-pass.ts';
import type { RecordSource } from './record.ts';

export interface FileReaderSettings<Row> extends PassSettings {
  /** A file, or a glob. */
  readonly path: string;
  readonly ifMissing?: 'fail' | 'no-rows';
  readonly columns: Columns<Row>;
}

export interface FileReader<Row> {
  /** Reads every file. Without `onReject`, a row error fails the job. */
  each(stage: Stage, onRow: RowHandler<Row>, onReject?: RowHandler<RecordReject>): Promise<void>;
  /** The place of the current record: `in.jsonl, line 4`. */
  where(): string;
}

/** The reader of a format with one kind of record. */
export function recordReader<Row>(
  subjob: Subjob,
  settings: FileReaderSettings<Row>,
  source: RecordSource,
): FileReader<Row> {
  let pass: RecordPass | undefined;
  return {
    async each(stage, onRow, onReject) {
      pass = new RecordPass(subjob, settings, [recordOutput(settings.columns, onRow)], onReject);
      for (const file of await filesToRead(subjob, settings)) await pass.read(stage, file, source);
    },
    where: () => pass?.where() ?? settings.path,
  };
}
