import type { RowLike } from '../../model/values/column.ts';
import { filesToRead } from '../files/files-to-read.ts';
import { recordReader, type FileReader, type FileReaderSettings } from '../records/record-reader.ts';
import { rowMaker } from '../rows/row-shape.ts';
import type { RowHandler, Stage, Subjob } from '../run/subjob.ts';
import { checkDelimiter, type GivenFormat } from './csv-settings.ts';
import { literalSource, type LiteralFormat } from './literal/literal-source.ts';
import { PartDealer } from './parts/part-dealer.ts';
import { helpRead, partMail } from './parts/part-helper.ts';
import { FileReading } from './read/file-reading.ts';

export interface CsvReaderSettings<Row> extends FileReaderSettings<Row>, GivenFormat {
  /** The other partitions of a pool call `help`. */
  readonly inParts?: boolean;
}

export interface CsvReader<Row> extends FileReader<Row> {
  /** Passes on the rows of some parts of those files. */
  help(stage: Stage, onRow: RowHandler<Row>): Promise<void>;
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
