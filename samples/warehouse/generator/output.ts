import { closeSync, fstatSync, openSync, writeFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import type { Batch } from './calendar.ts';
import { listFile } from './folder.ts';

export const AUDIT_HEADER = 'DataSet, BatchID ,Date , Attribute , Value, DValue';
const CHUNK_LENGTH = 1 << 16;

/** Values by DataSet and Attribute. */
type AuditCounts = Record<string, Record<string, number>>;

/** An open file of ASCII lines that end in CR LF. */
export class LineFile {
  rows = 0;
  private pending = '';
  private readonly descriptor: number;
  private readonly nextSequence: (() => number) | undefined;

  constructor(descriptor: number, nextSequence?: () => number) {
    this.descriptor = descriptor;
    this.nextSequence = nextSequence;
  }

  /** A line that does not count as a source row. */
  line(text: string): void {
    this.pending += `${text}\r\n`;
    if (this.pending.length >= CHUNK_LENGTH) this.flush();
  }

  row(text: string): void {
    this.rows++;
    this.line(text);
  }

  /** A row that has the two change-capture fields before it in an incremental batch. */
  change(text: string, flag: 'I' | 'U' = 'I'): void {
    this.row(this.nextSequence ? `${flag}|${this.nextSequence()}|${text}` : text);
  }

  flush(): void {
    writeFileSync(this.descriptor, this.pending, 'latin1');
    this.pending = '';
  }
}

/** Writes the files of a data set and counts their source rows. */
export class Output {
  readonly sourceRows: Record<Batch, number> = { 1: 0, 2: 0, 3: 0 };
  private sequence = 0;
  private readonly folder: string;

  constructor(folder: string) {
    this.folder = folder;
  }

  /** Writes a source file and its audit file, which holds only the header if `fill` returns no counts. */
  source(batch: Batch, name: string, fill: (file: LineFile) => AuditCounts): void {
    let counts: AuditCounts = {};
    const rows = this.write(`Batch${batch}/${name}`, batch > 1, (file) => {
      counts = fill(file);
    });
    this.sourceRows[batch] += rows;
    const lines = Object.entries(counts).flatMap(([dataSet, values]) =>
      Object.entries(values).map(([attribute, value]) => `${dataSet},${batch},,${attribute},${value},`),
    );
    this.text(`Batch${batch}/${parse(name).name}_audit.csv`, [AUDIT_HEADER, ...lines]);
  }

  text(name: string, lines: readonly string[]): void {
    this.write(name, false, (file) => {
      for (const line of lines) file.line(line);
    });
  }

  private write(name: string, incremental: boolean, fill: (file: LineFile) => void): number {
    listFile(this.folder, name);
    const descriptor = openSync(join(this.folder, name), 'wx');
    try {
      const file = new LineFile(descriptor, incremental ? () => this.sequence++ : undefined);
      fill(file);
      file.flush();
      listFile(this.folder, name, fstatSync(descriptor).size);
      return file.rows;
    } finally {
      closeSync(descriptor);
    }
  }
}
