// Rows as a worksheet.

import { columnLetters, SHEET_ROWS } from '../../../model/values/cell-range.ts';
import { typeOf, type Column, type ColumnType, type Value } from '../../../model/values/column.ts';
import { showValue } from '../../../model/values/row-error.ts';
import { isSheetName, SHEET_NAME_RULE } from '../../../model/values/sheet-name.ts';
import { formatValue } from '../../../model/values/text-form.ts';
import { fileError, type NamedFile } from '../../files/file-error.ts';
import { OutputBuffer } from '../../files/write/output-buffer.ts';
import { UnwritableValue, type RecordEncoder } from '../../records/record-writer.ts';
import { STYLE, styleSheet } from './cell-styles.ts';
import { CELL_CHARACTERS, cellWriter, textCell, type CellWriter } from './cell-writer.ts';
import { SheetHead } from './sheet-head.ts';
import { workbookZip, type WorkbookZip } from './workbook-zip.ts';

export interface SheetLayout {
  readonly sheet?: string;
  readonly header?: boolean;
  /** What becomes of a value that Excel cannot hold exactly. */
  readonly inexact?: 'text' | 'reject';
}

interface Field {
  readonly name: string;
  readonly type: ColumnType;
  readonly letters: string;
  readonly writer: CellWriter | undefined;
  /** How many of its values were written as text, to keep them exact, and the first of them. */
  inexact: number;
  example?: string;
}

/** Beyond this a zip needs extensions that not every spreadsheet reads. */
const MOST_BYTES = 0xffff_0000;

export class SheetEncoder implements RecordEncoder {
  private readonly fields: readonly Field[];
  private readonly head: SheetHead;
  private readonly output = new OutputBuffer();
  private zip: WorkbookZip | undefined;
  private rows = 0;
  private bytes = 0;

  constructor(
    private readonly file: NamedFile,
    columns: readonly Column[],
    private readonly layout: SheetLayout,
    private readonly note: (message: string) => void,
  ) {
    if (layout.sheet !== undefined && !isSheetName(layout.sheet)) {
      throw fileError(file, `cannot have a sheet called ${showValue(layout.sheet)}. The name ${SHEET_NAME_RULE}.`);
    }
    this.fields = columns.map((column, at) => {
      const type = typeOf(column);
      return { name: column.name, type, letters: columnLetters(at + 1), writer: cellWriter(type), inexact: 0 };
    });
    this.head = new SheetHead(columns, layout.header !== false);
    if (layout.header === false) return;
    const cells = this.fields.map(({ name, letters }) => `<c r="${letters}1"${textCell(name, STYLE.header)}`);
    this.output.text(`<row r="${++this.rows}">${cells.join('')}</row>`);
  }

  write(values: readonly Value[]): void {
    const number = String(this.rows + 1);
    let xml = `<row r="${number}">`;
    let asText: [Field, string][] | undefined;
    for (const [at, field] of this.fields.entries()) {
      const value = values[at] ?? null;
      if (value === null) continue;
      let cell = field.writer?.write(value);
      if (cell === undefined) {
        const text = this.textFor(field, value);
        if (field.writer) (asText ??= []).push([field, text]);
        cell = textCell(text);
      }
      xml += `<c r="${field.letters}${number}"${cell}`;
    }
    if (++this.rows > SHEET_ROWS) throw this.tooLarge(`${SHEET_ROWS.toLocaleString('en')} rows`);
    for (const [field, text] of asText ?? [])
      [field.inexact, field.example] = [field.inexact + 1, field.example ?? text];
    this.head.measure(values, xml.length);
    this.output.text(`${xml}</row>`);
  }

  isEmpty(): boolean {
    return this.rows === Number(this.layout.header !== false);
  }

  async *takeFull(): AsyncGenerator<Uint8Array> {
    if (this.head.isSettled) yield* this.pack(this.output.takeFull());
  }

  async *takeAll(): AsyncGenerator<Uint8Array> {
    this.output.text('</sheetData></worksheet>');
    yield* this.pack(this.output.takeAll());
    yield* (await this.zip?.finish()) ?? [];
    for (const { name, writer, inexact, example = '' } of this.fields) {
      const values = inexact === 1 ? '1 value is' : `${inexact.toLocaleString('en')} values are`;
      if (writer && inexact > 0)
        this.note(`in column ${name}, ${values} written as text, to stay exact: ${example} ${writer.limit}`);
    }
  }

  private textFor({ name, type, writer }: Field, value: NonNullable<Value>): string {
    const text = formatValue(value, type);
    if (writer && this.layout.inexact === 'reject') {
      throw new UnwritableValue(name, `${text} ${writer.limit}. Change it in a map, or set "inexact" to "text"`);
    }
    if (text.length <= CELL_CHARACTERS) return text;
    const size = text.length.toLocaleString('en');
    throw new UnwritableValue(name, `${showValue(text)} has ${size} characters, but a cell holds 32,767`);
  }

  private async *pack(pieces: Uint8Array[]): AsyncGenerator<Uint8Array> {
    if (this.zip === undefined) {
      const scales = this.fields.map(({ type }) => (type.kind === 'decimal' ? type.scale : 0));
      this.zip = workbookZip(this.layout.sheet ?? 'Sheet1', styleSheet(Math.max(...scales)));
      pieces.unshift(Buffer.from(this.head.xml()));
    }
    for (const piece of pieces) {
      this.bytes += piece.length;
      if (this.bytes > MOST_BYTES) throw this.tooLarge('4 GiB before packing');
      yield* await this.zip.pack(piece);
    }
  }

  private tooLarge(limit: string) {
    return fileError(
      this.file,
      `would have more than the ${limit} that a sheet holds. Split the rows, or write CSV or Parquet.`,
    );
  }
}
