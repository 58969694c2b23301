import type { Columns, RowLike } from '../../model/values/column.ts';
import { filesToRead } from '../files/files-to-read.ts';
import type { RecordReject } from '../records/record-pass.ts';
import { recordReader, type FileReaderSettings } from '../records/record-reader.ts';
import { rowMaker } from '../rows/row-shape.ts';
import type { RowHandler, Stage, Subjob } from '../run/subjob.ts';
import { checkDelimiter, type CsvFormat } from './csv-settings.ts';
import { FileReading } from './file-reading.ts';
import { literalSource, type LiteralFormat } from './literal-source.ts';
import { PartDealer } from './part-dealer.ts';
import { helpRead, partMail } from './part-helper.ts';

export interface CsvReaderSettings<Row> extends CsvFormat {
  readonly node: string;
  /** A file, or a glob. */
  readonly path: string;
  readonly ifMissing?: 'fail' | 'no-rows';
  readonly columns: Columns<Row>;
  /** The name of the last column, if that is not in the file but holds the file's name. */
  readonly fileColumn?: string;
  /** The other partitions of a pool call `help`. */
  readonly inParts?: boolean;
}

export type CsvReject = RecordReject;

export interface CsvReader<Row> {
  /** Reads every file. Without `onReject`, a row error fails the job. */
  each(stage: Stage, onRow: RowHandler<Row>, onReject?: RowHandler<CsvReject>): Promise<void>;
  /** Passes on the rows of some parts of those files. */
  help(stage: Stage, onRow: RowHandler<Row>): Promise<void>;
  /** The place of the current record: `in.csv, line 4`. */
  where(): string;
}

export interface LiteralReaderSettings<Row> extends FileReaderSettings<Row>, LiteralFormat {
  readonly literal: true;
}

export function csvReader<Row extends RowLike<Row>>(
  subjob: Subjob,
  settings: CsvReaderSettings<Row> | LiteralReaderSettings<Row>,
): CsvReader<Row> {
  if ('literal' in settings)
    return { ...recordReader(subjob, settings, literalSource(settings)), help: () => Promise.resolve() };
  const { columns, fileColumn, inParts } = settings;
  const format = { ...settings, columns: columns.filter(({ name }) => name !== fileColumn) };
  const mail = inParts && subjob.isPooled ? partMail(subjob, settings.node) : undefined;
  let current: FileReading<Row> | undefined;
  return {
    async each(stage, onRow, onReject) {
      checkDelimiter(settings.node, settings.delimiter);
      const dealer = mail && new PartDealer(subjob, mail, stage);
      const makeRow = rowMaker(columns);
      const reading = { subjob, format, columns, stage, onRow, onReject, makeRow, dealer, position: 0 };
      for (const file of await filesToRead(subjob, settings)) {
        current = new FileReading(reading, file);
        await current.read();
      }
      dealer?.end();
    },
    async help(stage, onRow) {
      if (mail) await helpRead(mail, stage, format, { subjob, columns, onRow });
    },
    where: () => current?.where() ?? settings.path,
  };
}
