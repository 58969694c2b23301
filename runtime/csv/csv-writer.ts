import type { Columns, RowLike } from '../../model/values/column.ts';
import { OutputBuffer } from '../files/output-buffer.ts';
import { StagedFile } from '../files/staged-file.ts';
import { valuesTaker } from '../rows/row-shape.ts';
import type { Subjob } from '../run/subjob.ts';
import { checkDelimiter } from './csv-settings.ts';
import { RecordFormatter } from './record-formatter.ts';

export interface CsvWriterSettings<Row> {
  readonly node: string;
  /** Compressed, if it ends in `.gz`. */
  readonly path: string;
  readonly columns: Columns<Row>;
  readonly header?: boolean;
  readonly delimiter?: string;
}

export interface CsvWriter<Row> {
  readonly write: (row: Row) => void;
}

/** The file appears when the subjob has succeeded. */
export function csvWriter<Row extends RowLike<Row>>(subjob: Subjob, settings: CsvWriterSettings<Row>): CsvWriter<Row> {
  if (subjob.leavesWritersOut) return { write: () => undefined };
  const { node, path, columns, header = true, delimiter = ',' } = settings;
  checkDelimiter(node, delimiter);
  const out = new OutputBuffer();
  const formatter = new RecordFormatter(out, columns, delimiter);
  const valuesOf = valuesTaker(columns);
  if (header) formatter.header(columns.map(({ name }) => name));
  subjob.enlist(new StagedFile(subjob, { node, name: path }, out));
  return {
    write(row) {
      formatter.record(valuesOf(row));
      subjob.totals.written++;
    },
  };
}
