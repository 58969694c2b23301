import type { Keeping } from '../files/write/staging.ts';
import {
  recordWriter,
  type FileWriter,
  type FileWriterSettings,
  type OnWriterReject,
} from '../records/record-writer.ts';
import type { Subjob } from '../run/subjob.ts';
import { SheetEncoder, type SheetLayout } from './write/sheet-encoder.ts';

export function xlsxWriter<Row extends object>(
  subjob: Subjob,
  settings: FileWriterSettings<Row> & SheetLayout & Pick<Keeping, 'ifEmpty'>,
  onReject?: OnWriterReject<Row>,
): FileWriter<Row> {
  const { node, path, columns } = settings;
  const note = (message: string) => subjob.note(node, `${path}: ${message}.`);
  return recordWriter(
    subjob,
    settings,
    () => new SheetEncoder({ node, name: path }, columns, settings, note),
    onReject,
  );
}
