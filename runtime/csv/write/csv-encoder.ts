// The bytes of a delimited file, and what its settings leave it unable to hold.

import type { Column, Value } from '../../../model/values/column.ts';
import { showValue } from '../../../model/values/row-error.ts';
import type { ApartWriter } from '../../exchange/formatted-rows.ts';
import { OutputBuffer } from '../../files/write/output-buffer.ts';
import type { Seam } from '../../files/write/seam.ts';
import type { Keeping } from '../../files/write/staging.ts';
import { textEncoder, type TextEncoder } from '../../files/write/text-encoder.ts';
import { UnwritableValue, type RowEncoder } from '../../records/record-writer.ts';
import { valuesTaker } from '../../rows/row-shape.ts';
import { JobError } from '../../run/job-error.ts';
import { checkDelimiter } from '../csv-settings.ts';
import { csvSeam } from './csv-seam.ts';
import { RecordFormatter, type Style } from './record-formatter.ts';

export interface CsvOutput extends Partial<Style>, Keeping {
  readonly header?: boolean;
  readonly encoding?: string;
  readonly byteOrderMark?: boolean;
  readonly unencodable?: 'error' | 'replace';
}

const isUtf8 = (encoding: string) => /^utf-?8$/i.test(encoding);

export class CsvEncoder<Row> implements RowEncoder<Row> {
  readonly out = new OutputBuffer();
  private readonly style: Style;
  private readonly formatter: RecordFormatter;
  private readonly encoding: string;
  /** None for UTF-8. */
  private encoder?: TextEncoder;
  /** The byte order mark and the header, until they are taken. */
  private head?: Uint8Array[];
  private format?: (row: Row) => void;
  private readonly checksRows: boolean;
  private readonly valuesOf: (row: Row) => Value[];

  constructor(
    private readonly node: string,
    private readonly columns: readonly Column[],
    private readonly settings: CsvOutput,
  ) {
    const { delimiter = ',', excel = false, quoting = 'needed', nullValue = '', decimalMark = '.' } = settings;
    const { lineEnd = excel ? 'crlf' : 'lf', encoding = 'utf-8' } = settings;
    if (quoting !== 'raw') checkDelimiter(node, delimiter);
    this.encoding = encoding;
    this.style = { ...settings, delimiter, excel, quoting, nullValue, decimalMark, lineEnd };
    this.checksRows = quoting === 'never' || (!isUtf8(encoding) && settings.unencodable !== 'replace');
    this.formatter = new RecordFormatter(this.out, columns, this.style);
    this.valuesOf = valuesTaker<Row>(columns);
  }

  async open(): Promise<void> {
    if (this.head !== undefined) return;
    const { node, encoding, settings } = this;
    this.start(isUtf8(encoding) ? undefined : await textEncoder(node, encoding, settings.unencodable === 'replace'));
  }

  /** Opens another that has the same settings, without a wait. */
  openLike(first: CsvEncoder<Row>): void {
    this.start(first.encoder?.anew());
  }

  private start(encoder: TextEncoder | undefined): void {
    const { node, encoding, style } = this;
    this.encoder = encoder;
    const { header = true, byteOrderMark = style.excel || /^utf-?(16|32)$/i.test(encoding) } = this.settings;
    const names = header ? this.columns.map(({ name }) => name) : [];
    const fault =
      [style.delimiter, style.nullValue, style.recordEnd ?? '', style.quote ?? '']
        .map((mark) => this.lack(mark))
        .find(Boolean) ?? names.map((name) => this.faultOf(name)).find(Boolean);
    if (fault !== undefined) throw new JobError(`${fault}.`, { node });
    if (byteOrderMark && /^(utf|ucs)/i.test(encoding)) this.out.text('\ufeff');
    if (header) this.formatter.header(names);
    this.head = this.out.takeAll();
  }

  writeRow(row: Row): void {
    if (this.checksRows) this.check(this.valuesOf(row));
    (this.format ??= this.formatter.rowWriter<Row>())(row);
  }

  /** Undefined if a row could be refused, or the first is written unlike the others. */
  apart(out?: OutputBuffer): ApartWriter<Row> | undefined {
    const { columns, style, settings } = this;
    const mayMislead = settings.header === false && columns.slice(0, 1).some(({ type }) => type.startsWith('string'));
    if (!isUtf8(this.encoding) || style.quoting === 'never' || mayMislead || settings.ifEmpty === 'no-file')
      return undefined;
    return { out, formatter: (own) => new RecordFormatter(own, columns, style).passStart().rowWriter<Row>() };
  }

  isEmpty(): boolean {
    return this.format === undefined;
  }

  takeHead(): Uint8Array[] {
    return this.encoded(this.head?.splice(0) ?? []);
  }

  /** Raw text need not be made of whole records. */
  seam(): Seam | undefined {
    const names = this.settings.header === false ? [] : this.columns.map(({ name }) => name);
    return this.style.quoting === 'raw' ? undefined : csvSeam(names, this.style, this.encoder);
  }

  takeFull(): Uint8Array[] {
    return [...this.takeHead(), ...this.encoded(this.out.takeFull())];
  }

  takeAll(): Uint8Array[] {
    return [...this.takeHead(), ...this.encoded(this.out.takeAll()), ...(this.encoder ? [this.encoder.end()] : [])];
  }

  private encoded(pieces: Uint8Array[]): Uint8Array[] {
    return pieces.map((piece) => this.encoder?.encode(piece) ?? piece);
  }

  private check(values: readonly Value[]): void {
    const { quoting, nullValue } = this.style;
    this.columns.forEach(({ name, nullable }, at) => {
      const value = values[at] ?? null;
      if (value === null || (quoting !== 'never' && typeof value !== 'string')) return;
      const text = this.formatter.textOf(value, at);
      const passesForNull = quoting === 'never' && nullable && nullValue !== '' && text === nullValue;
      const fault = passesForNull
        ? `${showValue(text)} is the null marker, and "quoting" is never`
        : this.faultOf(text);
      if (fault !== undefined) throw new UnwritableValue(name, fault);
    });
  }

  private faultOf(text: string): string | undefined {
    const { quoting, delimiter, recordEnd = '\n' } = this.style;
    const breaksRecord =
      quoting === 'never' && (text.includes(delimiter) || text.includes(recordEnd) || /[\r\n]/.test(text));
    return breaksRecord
      ? `${showValue(text)} holds the delimiter or a line end, and "quoting" is never`
      : this.lack(text);
  }

  private lack(text: string): string | undefined {
    const character = this.encoder?.lacking(text);
    if (character === undefined) return undefined;
    const code = character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0') ?? '';
    const advice = 'Replace it, or set "encoding" to utf-8';
    return `${showValue(text)} has ${showValue(character)} (U+${code}), which ${this.encoding} lacks. ${advice}`;
  }
}
