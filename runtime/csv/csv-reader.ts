import type { Columns, RowLike } from '../../model/values/column.ts';
import type { Exact } from '../../model/values/exact.ts';
import { RowError, showValue } from '../../model/values/row-error.ts';
import { lineError } from '../files/file-error.ts';
import { listFiles } from '../files/list-files.ts';
import type { SourceFile } from '../files/source-file.ts';
import { rowMaker } from '../rows/row-shape.ts';
import type { RowHandler, Stage, Subjob } from '../run/subjob.ts';
import { Ambiguity, Doubt } from '../text/convention.ts';
import { checkDelimiter, type CsvFormat } from './csv-settings.ts';
import { lookAhead } from './look-ahead.ts';
import { recordChunks } from './record-chunks.ts';
import { RecordParser } from './record-parser.ts';
import type { RecordScanner } from './record-scanner.ts';

export interface CsvReaderSettings<Row> extends CsvFormat {
  readonly node: string;
  /** A file, or a glob. */
  readonly path: string;
  readonly columns: Columns<Row>;
}

/** A record that could not become a row. */
export interface CsvReject {
  readonly file: string;
  /** The physical line where the record starts, from 1. */
  readonly line: Exact;
  /** Null when the fault is the whole record's. */
  readonly column: string | null;
  readonly error: string;
  readonly text: string;
}

export interface CsvReader<Row> {
  /** Reads every file. Without `onReject`, a row error fails the job. */
  each(stage: Stage, onRow: RowHandler<Row>, onReject?: RowHandler<CsvReject>): Promise<void>;
  /** The place of the current record: `in.csv, line 4`. */
  where(): string;
}

export function csvReader<Row extends RowLike<Row>>(subjob: Subjob, settings: CsvReaderSettings<Row>): CsvReader<Row> {
  let current: FileReading<Row> | undefined;
  return {
    async each(stage, onRow, onReject) {
      checkDelimiter(settings.node, settings.delimiter);
      const reading = { subjob, settings, stage, onRow, onReject, makeRow: rowMaker(settings.columns), position: 0 };
      for (const file of await listFiles(subjob, settings.node, settings.path)) {
        current = new FileReading(reading, file);
        await current.read();
      }
    },
    where: () => current?.where() ?? settings.path,
  };
}

/** What the files of one pass share. */
interface Reading<Row> {
  readonly subjob: Subjob;
  readonly settings: CsvReaderSettings<Row>;
  readonly stage: Stage;
  readonly onRow: RowHandler<Row>;
  readonly onReject: RowHandler<CsvReject> | undefined;
  readonly makeRow: ReturnType<typeof rowMaker<Row>>;
  position: number;
}

const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? '' : 's'}`;

class FileReading<Row> {
  private line = 1;
  private emptyRecords = 0;

  constructor(
    private readonly reading: Reading<Row>,
    private readonly file: SourceFile,
  ) {}

  where(): string {
    return `${this.file.name}, line ${this.line}`;
  }

  async read(): Promise<void> {
    const { file } = this;
    const { settings: format, stage } = this.reading;
    const onGuess = (encoding: string) => this.note(`read as ${encoding}, since it is not UTF-8`);
    let parser: RecordParser | undefined;
    for await (const { layout, scanner } of recordChunks(file, format, onGuess)) {
      if (parser === undefined && layout.linesAboveHeader > 0) {
        this.note(`skipped ${counted(layout.linesAboveHeader, 'line')} above the header`);
      }
      parser ??= new RecordParser(layout, format);
      for (let doubt = this.passAll(scanner, parser); doubt;) {
        const shown = await lookAhead({ file, format, layout, slots: parser.slots, stage }, doubt);
        doubt.convention.settle(shown);
        // Semicolons mostly come from places that group with points, so the default deserves a second look.
        if (shown.size === 0 && layout.delimiter === ';' && doubt.convention.question.hasDefault(doubt.text)) {
          this.note(`read ${showValue(doubt.text)} with a decimal point. If it groups thousands, set "decimalMark"`);
        }
        doubt = this.pass(scanner, parser) ?? this.passAll(scanner, parser);
      }
      await stage.pause();
    }
    if (this.emptyRecords > 0) this.note(`skipped ${counted(this.emptyRecords, 'empty record')}`);
  }

  /** Passes on the records of a chunk. A doubt stops it, with the scanner still on that record. */
  private passAll(scanner: RecordScanner, parser: RecordParser): Doubt | undefined {
    while (scanner.next()) {
      if (parser.skips(scanner)) {
        this.emptyRecords++;
        continue;
      }
      const doubt = this.pass(scanner, parser);
      if (doubt) return doubt;
    }
    return undefined;
  }

  private pass(record: RecordScanner, parser: RecordParser): Doubt | undefined {
    this.line = record.line;
    try {
      parser.parse(record);
    } catch (error) {
      if (error instanceof Doubt) return error;
      this.reject(record, parser.faultyColumn?.name, error);
      return undefined;
    }
    this.count();
    this.reading.onRow(this.reading.makeRow(parser.values));
    return undefined;
  }

  private reject(record: RecordScanner, column: string | undefined, error: unknown): void {
    const { subjob, onReject } = this.reading;
    const { file, line } = this;
    if (!(error instanceof RowError || error instanceof Ambiguity)) throw error;
    if (onReject === undefined || error instanceof Ambiguity) throw lineError(file, line, error.message, column);
    this.count();
    subjob.totals.rejected++;
    onReject({ file: file.name, line, column: column ?? null, error: error.message, text: record.text() });
  }

  private count(): void {
    const { subjob } = this.reading;
    subjob.position = this.reading.position++;
    subjob.totals.read++;
  }

  private note(message: string): void {
    this.reading.subjob.note(this.file.node, `${this.file.name}: ${message}.`);
  }
}
