// Turns the records of one file into the values of the declared columns.

import { typeOf, type Column, type Value } from '../../../model/values/column.ts';
import { RowError, showValue } from '../../../model/values/row-error.ts';
import { Convention, type ConventionState } from '../../text/convention.ts';
import { DATE_ORDER } from '../../text/date-spelling.ts';
import { choiceOfMark, DECIMAL_MARK } from '../../text/number-spelling.ts';
import { Precedents } from '../../text/precedents.ts';
import { conventionOf, emptyValue } from '../../text/spelled-value.ts';
import type { CsvFormat } from '../csv-settings.ts';
import type { Layout } from '../layout/layout.ts';
import { fieldParsers, type FieldParsers } from './field-parsers.ts';
import { BACKSLASHED, PLAIN, QUOTED, type FieldScanner } from './field-scanner.ts';
import type { RecordScanner } from './record-scanner.ts';

export interface Slot extends FieldParsers {
  readonly column: Column;
  readonly field: number;
  readonly isString: boolean;
  /** In quotes, no text is too long for it or means null. */
  readonly takesAnyText: boolean;
  readonly spaced: boolean;
  readonly isDumped: boolean;
  /** The one that its values follow, if any. */
  readonly convention: Convention | undefined;
  readonly currency: { sign?: string };
}

/** What a file's values have decided so far, as plain data. */
export interface Decided {
  readonly columns: readonly { readonly convention?: ConventionState; readonly currency?: string }[];
  readonly markers: readonly string[];
}

const SPACE = 0x20;
const DUMPED_NULL = '\\N';
/** PostgreSQL's mark after the last row. */
const END_OF_COPY = '\\.';
/** Spaces alone, or the mark that ends a DOS file. */
// eslint-disable-next-line no-control-regex -- that mark is a control character
const NOTHING = /^[\s\x1a]*$/;

export class RecordParser {
  /** In column order. Each record overwrites them. */
  readonly values: Value[];
  readonly slots: readonly Slot[];
  /** The column that `parse` was reading when it threw, unless the fault is the whole record's. */
  faultyColumn: Column | undefined;
  /** The usual null markers that have been read as null. Those that the reader sets need no mention. */
  readonly markersMet = new Set<string>();
  readonly decimalMark: Convention;
  readonly precedents = new Precedents();
  private readonly skipsEmpty: boolean;

  constructor(
    readonly layout: Layout,
    readonly format: CsvFormat,
  ) {
    const setMark = choiceOfMark(format.decimalMark);
    const decimalMark = (this.decimalMark = new Convention(DECIMAL_MARK, setMark, this.precedents));
    this.slots = format.columns.map((column, at) => {
      const { kind } = typeOf(column);
      const field = layout.fields[at] ?? at;
      const dateOrder = new Convention(DATE_ORDER, undefined, this.precedents);
      const conventions = { decimalMark, dateOrder, currency: {}, serialDates: format.serialDates };

      return {
        column,
        field,
        spaced: layout.spaced && field > 0,
        isDumped: layout.backslashes === true && layout.quote === 'none',
        isString: kind === 'string',
        takesAnyText: column.type === 'string' && !format.quotedNulls,
        ...fieldParsers(column, conventions, format, this.markersMet),
        convention: conventionOf(column, conventions),
        currency: conventions.currency,
      };
    });
    this.values = this.slots.map(() => null);
    const emptyLineIsRow = layout.width === 1 && this.slots.every((slot) => slot.isString || slot.column.nullable);
    this.skipsEmpty = format.skipEmpty !== false && !emptyLineIsRow;
  }

  get decided(): Decided {
    const columns = this.slots.map(({ convention, currency }) => ({
      convention: convention?.state,
      currency: currency.sign,
    }));
    return { columns, markers: [...this.markersMet] };
  }

  set decided({ columns, markers }: Decided) {
    for (const [at, slot] of this.slots.entries()) {
      const { convention, currency } = columns[at] ?? {};
      if (slot.convention && convention) slot.convention.state = convention;
      slot.currency.sign = currency;
    }
    for (const marker of markers) this.markersMet.add(marker);
  }

  skips(record: RecordScanner): boolean {
    if (this.layout.backslashes && record.count === 1 && record.text() === END_OF_COPY) return true;
    if (!this.skipsEmpty) return false;
    return record.isEmpty() || (record.count === 1 && this.layout.width > 1 && NOTHING.test(record.text()));
  }

  /** Whether the record has the fields that a row needs, whatever is in them. */
  isWhole(record: RecordScanner): boolean {
    const { width, endsEmpty } = this.layout;
    return record.strayQuote < 0 && record.count === width && (!endsEmpty || record.endsEmpty());
  }

  /** Fills `values`. It throws a RowError, or the Doubt or Ambiguity of a convention. */
  parse(record: RecordScanner): void {
    if (!this.isWhole(record)) this.refuse(record);
    const { bytes, starts, ends, forms } = record;
    const { slots, values } = this;
    let at = 0;
    try {
      for (const slot of slots) {
        const start = starts[slot.field] ?? 0;
        const end = ends[slot.field] ?? 0;
        const isPlain = forms[slot.field] === PLAIN && start < end && !slot.spaced;
        values[at] = isPlain ? slot.parse(bytes, start, end) : parseField(slot, record);
        at++;
      }
    } catch (error) {
      this.faultyColumn = slots[at]?.column;
      throw error;
    }
  }

  private refuse(record: RecordScanner): never {
    const { count, strayQuote } = record;
    this.faultyColumn = this.slots.find(({ field }) => field === strayQuote)?.column;
    const text = showValue(record.text());
    if (strayQuote >= 0) {
      const rule = 'A quote inside a quoted field must be doubled, and every quoted field closed';
      throw new RowError(`field ${strayQuote + 1} of ${text} goes on after its closing quote. ${rule}`);
    }
    const { width, endsEmpty } = this.layout;
    if (endsEmpty && !record.endsEmpty())
      throw new RowError(`${text} does not end with a delimiter, as other records do`);
    const expected = `${endsEmpty ? 'every other record' : this.format.header === false ? '"columns"' : 'the header'} has ${width}`;
    throw new RowError(`${text} has ${count} field${count === 1 ? '' : 's'}, but ${expected}`);
  }
}

/** One field of a whole record, however it is written. */
export function parseField(slot: Slot, record: FieldScanner): Value {
  const { bytes } = record;
  const { field, column } = slot;
  const form = record.forms[field];
  let start = record.starts[field] ?? 0;
  const end = record.ends[field] ?? 0;
  if (form === QUOTED) return slot.parseQuoted(bytes, start, end);
  if (form === PLAIN) {
    if (slot.spaced && start < end && bytes[start] === SPACE) start++;
    if (start < end) return slot.parse(bytes, start, end);
    // A dump has its own mark for null, so there an empty field is empty text.
    return slot.isString && (!column.nullable || slot.isDumped) ? '' : emptyValue(column);
  }
  if (form === BACKSLASHED && end - start === 2 && bytes.toString('latin1', start, end) === DUMPED_NULL) {
    if (column.nullable) return null;
    throw new RowError(`the value is ${DUMPED_NULL}, which means null, and the column is not nullable`);
  }
  const unescaped = record.fieldText(field);
  if (slot.takesAnyText && form !== BACKSLASHED) return unescaped;
  const text = Buffer.from(unescaped);
  return (form === BACKSLASHED ? slot.parse : slot.parseQuoted)(text, 0, text.length);
}
