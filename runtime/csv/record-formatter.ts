// Writes records in the canonical text forms, with quotes only where a reader needs them.

import { typeOf, type Column, type ColumnType, type Value } from '../../model/values/column.ts';
import { formatValue } from '../../model/values/text-form.ts';
import type { OutputBuffer } from '../files/output-buffer.ts';

interface Slot {
  readonly type: ColumnType;
  /** The decimals of an exact number that may be written as digits, or -1. */
  readonly scale: number;
  readonly power: number;
  /** Whether an empty field would read back as something other than empty text. */
  readonly quotesEmpty: boolean;
}

const LF = 0x0a;
const UNITS_LIMIT = 1e15;
const MAX_FAST_SCALE = 15;
/** At the start of a file, a reader would take these for a byte order mark or a `sep=` line. */
const MISLEADING_START = /^(?:\ufeff|sep=.?$)/isu;

export class RecordFormatter {
  private readonly slots: readonly Slot[];
  private readonly delimiterByte: number;
  /** The delimiter's first character is enough to need quotes, since the delimiter that follows could complete it. */
  private readonly needsQuotes: RegExp;
  private readonly special: Uint8Array;
  private isFirst = true;

  constructor(
    private readonly out: OutputBuffer,
    columns: readonly Column[],
    private readonly delimiter: string,
  ) {
    const first = delimiter.codePointAt(0) ?? 0;
    this.delimiterByte = Buffer.byteLength(delimiter) === 1 ? first : -1;
    this.needsQuotes = new RegExp(`["\\r\\n\\u{${first.toString(16)}}]`, 'u');
    this.special = new Uint8Array(128).map((_, code) => Number(this.needsQuotes.test(String.fromCharCode(code))));
    const digitsAreSafe = !this.needsQuotes.test('-.0123456789');
    this.slots = columns.map((column) => {
      const type = typeOf(column);
      const decimals = type.kind === 'decimal' ? type.scale : type.kind === 'int' ? 0 : -1;
      const scale = digitsAreSafe && decimals <= MAX_FAST_SCALE ? decimals : -1;
      const quotesEmpty = column.nullable === true || type.kind !== 'string';
      return { type, scale, power: Number(`1e${scale}`), quotesEmpty };
    });
  }

  header(names: readonly string[]): void {
    names.forEach((name, at) => {
      if (at > 0) this.separate();
      this.text(name, true);
    });
    this.endRecord();
  }

  record(values: readonly Value[]): void {
    let at = 0;
    for (const slot of this.slots) {
      if (at > 0) this.separate();
      const value = values[at++] ?? null;
      if (typeof value === 'number' && slot.scale >= 0) this.exact(value, slot);
      else if (typeof value === 'string' && slot.type.kind !== 'decimal') this.text(value, slot.quotesEmpty);
      else if (value !== null) this.text(formatValue(value, slot.type), slot.quotesEmpty);
    }
    this.endRecord();
  }

  private exact(value: number, slot: Slot): void {
    const units = Math.round(value * slot.power);
    if (Math.abs(units) < UNITS_LIMIT && units / slot.power === value) this.out.number(units, slot.scale);
    else this.text(formatValue(value, slot.type), false);
  }

  private text(text: string, quotesEmpty: boolean): void {
    const mustQuote = text === '' ? quotesEmpty : this.isFirst && MISLEADING_START.test(text);
    if (!mustQuote && this.out.plainText(text, this.special)) return;
    this.out.text(mustQuote || this.needsQuotes.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  }

  private separate(): void {
    this.isFirst = false;
    if (this.delimiterByte >= 0) this.out.byte(this.delimiterByte);
    else this.out.text(this.delimiter);
  }

  private endRecord(): void {
    this.isFirst = false;
    this.out.byte(LF);
  }
}
