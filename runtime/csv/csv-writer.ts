import type { RowLike } from '../../model/values/column.ts';
import type { ApartWriter } from '../exchange/formatted-rows.ts';
import { rowWriter, type FileWriter, type FileWriterSettings, type OnWriterReject } from '../records/record-writer.ts';
import type { Subjob } from '../run/subjob.ts';
import { CsvEncoder, type CsvOutput } from './csv-encoder.ts';

export interface CsvWriterSettings<Row> extends FileWriterSettings<Row>, CsvOutput {}

/** The file appears when the subjob has succeeded. Without `onReject`, a row that cannot be written fails the job. */
export function csvWriter<Row extends RowLike<Row>>(
  subjob: Subjob,
  settings: CsvWriterSettings<Row>,
  onReject?: OnWriterReject<Row>,
): FileWriter<Row> & { readonly apart?: ApartWriter<Row> } {
  const encoder = new CsvEncoder<Row>(settings.node, settings.columns, settings);
  const apart = encoder.apart(subjob.leavesWritersOut ? undefined : encoder.out);
  return { ...rowWriter(subjob, settings, () => encoder, onReject), apart };
}
