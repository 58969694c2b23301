// Writes records in the canonical text forms, by default with quotes only where a reader needs them.

import { isNumberKind, typeOf, type Column, type ColumnType, type Value } from '../../../model/values/column.ts';
import { formatValue } from '../../../model/values/text-form.ts';
import type { OutputBuffer } from '../../files/write/output-buffer.ts';
import { valuesTaker } from '../../rows/row-shape.ts';
import { guarded } from './formula-guard.ts';
import { quickRowWriter } from './quick-row-writer.ts';
import { writeField } from './text-field.ts';

export interface Style {
  readonly delimiter: string;
  readonly lineEnd: 'lf' | 'crlf';
  /** In place of `lineEnd`. */
  readonly recordEnd?: string;
  readonly quoting: 'needed' | 'text' | 'all' | 'never' | 'raw';
  readonly quote?: string;
  readonly escape?: 'doubled' | 'backslash';
  /** The names get quotes only where they need them. */
  readonly bareHeader?: boolean;
  /** Null is written as empty text is. */
  readonly quotedNulls?: boolean;
  /** It is never quoted, and text that equals it always is. */
  readonly nullValue: string;
  readonly decimalMark: '.' | ',';
  /** Whether text that could run as a formula is guarded. */
  readonly excel: boolean;
}

interface Quoting {
  readonly quotesAll: boolean;
  /** Whether an empty field would read back as something other than empty text. */
  readonly quotesEmpty: boolean;
}

interface Slot extends Quoting {
  readonly type: ColumnType;
  /** The decimals of an exact number that may be written as digits, or -1. */
  readonly scale: number;
  readonly power: number;
}

const UNITS_LIMIT = 1e15;
const ZERO = 0x30;
/** With more decimals, a double could need an exponent. */
const SHORT_DECIMALS = 6;
const MAX_FAST_SCALE = 15;
/** At the start of a file, a reader would take these for a byte order mark or a `sep=` line. */
const MISLEADING_START = /^(?:\ufeff|sep=.?$)/isu;

export class RecordFormatter {
  private readonly slots: readonly Slot[];
  private readonly delimiterByte: number;
  private readonly markByte: number;
  /** The delimiter's first character is enough to need quotes, since the delimiter that follows could complete it. */
  private readonly needsQuotes: RegExp;
  private readonly digitsAreSafe: boolean;
  /** Whether only its own characters can make text need more than copying. */
  private readonly isPlain: boolean;
  /** Whether `writeField` knows its marks. */
  private readonly hasUsualMarks: boolean;
  private isFirst = true;

  constructor(
    private readonly out: OutputBuffer,
    private readonly columns: readonly Column[],
    private readonly style: Style,
  ) {
    const { delimiter, quoting, decimalMark, recordEnd = '', quote = '"', escape } = style;
    const firsts = [delimiter, quote, recordEnd, escape === 'backslash' ? '\\' : ''].flatMap(
      (mark) => mark.codePointAt(0) ?? [],
    );
    this.delimiterByte = Buffer.byteLength(delimiter) === 1 ? delimiter.charCodeAt(0) : -1;
    this.hasUsualMarks = this.delimiterByte >= 0 && quote === '"' && escape !== 'backslash' && recordEnd === '';
    this.markByte = decimalMark.charCodeAt(0);
    this.needsQuotes = new RegExp(`[\\r\\n${firsts.map((code) => `\\u{${code.toString(16)}}`).join('')}]`, 'u');
    this.isPlain = quoting === 'needed' && style.nullValue === '' && !style.excel && !style.quotedNulls;
    this.digitsAreSafe = quoting !== 'all' && !this.needsQuotes.test(`-${decimalMark}0123456789`);
    this.slots = columns.map((column) => {
      const type = typeOf(column);
      const decimals = type.kind === 'decimal' ? type.scale : type.kind === 'int' ? 0 : -1;
      const scale = this.digitsAreSafe && decimals <= MAX_FAST_SCALE ? decimals : -1;
      const isBare = ['int', 'decimal', 'double', 'boolean'].includes(type.kind);
      const quotesAll = quoting === 'all' || (quoting === 'text' && !isBare);
      const quotesEmpty = column.nullable === true || type.kind !== 'string';
      return { type, scale, power: Number(`1e${scale}`), quotesAll, quotesEmpty };
    });
  }

  header(names: readonly string[]): void {
    const quotesAll = !this.style.bareHeader && ['all', 'text'].includes(this.style.quoting);
    names.forEach((name, at) => {
      if (at > 0) this.separate();
      this.text(name, { quotesAll, quotesEmpty: true });
    });
    this.endRecord();
  }

  /** Gives a function that writes a row. The usual values it writes itself, and the others by `cell`. */
  // eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- the caller knows its rows
  rowWriter<Row>(): (row: Row) => void {
    const { out, columns, slots, style, delimiterByte, markByte } = this;
    const quickness = slots.map(({ scale, type }) =>
      scale >= 0
        ? scale
        : !this.isPlain || isNumberKind(type.kind)
          ? undefined
          : type.kind === 'boolean'
            ? 'boolean'
            : 'text',
    );
    const cell = (value: Value, at: number) => this.cell(value, at);
    const general = (row: Row) => {
      for (const [at, value] of valuesOf(row).entries()) {
        if (at > 0) this.separate();
        cell(value, at);
      }
      this.endRecord();
    };
    const valuesOf = valuesTaker<Row>(columns);
    if (!this.hasUsualMarks || columns.length === 0) return general;
    const quick = quickRowWriter<Row>({
      out,
      columns,
      quickness,
      cell,
      delimiterByte,
      markByte,
      lineEnd: style.lineEnd,
      writesNulls: style.nullValue !== '' || style.quotedNulls === true,
    });
    return this.isFirst ? (row) => (this.isFirst ? general : quick)(row) : quick;
  }

  /** Its records will follow others. */
  passStart(): this {
    this.isFirst = false;
    return this;
  }

  private cell(value: Value, at: number): void {
    const slot = this.slots[at];
    if (slot === undefined) return;
    if (typeof value === 'number' && slot.scale >= 0) this.exact(value, slot);
    else if (typeof value === 'number' && slot.type.kind === 'double') this.double(value, slot);
    else if (typeof value === 'string' && slot.type.kind !== 'decimal') this.text(value, slot);
    else if (value !== null) this.text(this.spelled(value, slot.type), slot);
    else if (this.style.quotedNulls) this.text('', slot);
    else if (!this.isPlain) this.out.text(this.style.nullValue);
  }

  /** A column's value as it is written, before any quotes. */
  textOf(value: NonNullable<Value>, at: number): string {
    return this.spelled(value, this.slots[at]?.type ?? { kind: 'string' });
  }

  private spelled(value: NonNullable<Value>, type: ColumnType): string {
    // `String` would keep each text in a cache until it has grown old, and so fill the heap.
    const isUsual = type.kind === 'double' && value !== 0 && Number.isFinite(value);
    const text = isUsual ? JSON.stringify(value) : formatValue(value, type);
    const hasComma = this.style.decimalMark === ',' && (type.kind === 'decimal' || type.kind === 'double');
    return hasComma ? text.replace('.', ',') : text;
  }

  private exact(value: number, slot: Slot): void {
    const units = Math.floor(value * slot.power + 0.5);
    if (Math.abs(units) < UNITS_LIMIT && units / slot.power === value)
      this.out.number(units, slot.scale, this.markByte);
    else this.text(this.spelled(value, slot.type), slot);
  }

  /** A decimal of at most 15 digits is the shortest text of the double that is nearest to it. */
  private double(value: number, slot: Slot): void {
    const { out } = this;
    const units = Math.floor(value * 10 ** SHORT_DECIMALS + 0.5);
    const isShort = units !== 0 && Math.abs(units) < UNITS_LIMIT && units / 10 ** SHORT_DECIMALS === value;
    if (!isShort || !this.digitsAreSafe) {
      this.text(this.spelled(value, slot.type), slot);
      return;
    }
    out.number(units, SHORT_DECIMALS, this.markByte);
    while (out.bytes[out.at - 1] === ZERO) out.at--;
    if (out.bytes[out.at - 1] === this.markByte) out.at--;
  }

  private text(value: string, quoting: Quoting): void {
    const text = this.isPlain || !this.style.excel ? value : guarded(value);
    let mustQuote = text === '' ? quoting.quotesEmpty : this.isFirst && MISLEADING_START.test(text);
    if (!this.isPlain) {
      if (this.style.quoting === 'never' || this.style.quoting === 'raw') {
        this.out.text(text);
        return;
      }
      mustQuote ||= quoting.quotesAll || this.passesForNull(text);
    }
    if (this.hasUsualMarks) writeField(this.out, text, this.delimiterByte, mustQuote);
    else this.out.text(mustQuote || this.needsQuotes.test(text) ? this.quoted(text) : text);
  }

  private quoted(text: string): string {
    const { quote = '"', escape } = this.style;
    const mark = escape === 'backslash' ? '\\' : quote;
    const parts = text.split(quote).map((part) => part.split(mark).join(mark + mark));
    return quote + parts.join(mark + quote) + quote;
  }

  private passesForNull(text: string): boolean {
    const { nullValue } = this.style;
    return nullValue !== '' && (text === nullValue || text.trim() === nullValue);
  }

  private separate(): void {
    this.isFirst = false;
    if (this.delimiterByte >= 0) this.out.byte(this.delimiterByte);
    else this.out.text(this.style.delimiter);
  }

  private endRecord(): void {
    this.isFirst = false;
    this.out.text(this.style.recordEnd ?? (this.style.lineEnd === 'crlf' ? '\r\n' : '\n'));
  }
}
