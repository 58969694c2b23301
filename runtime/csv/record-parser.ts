// Turns the records of one file into the values of the declared columns.

import { typeOf, type Column, type Value } from '../../model/values/column.ts';
import { RowError, showValue } from '../../model/values/row-error.ts';
import { Convention } from '../text/convention.ts';
import { DATE_ORDER } from '../text/date-spelling.ts';
import { DECIMAL_MARK } from '../text/number-spelling.ts';
import type { ByteParser } from '../text/remembering.ts';
import { emptyValue } from '../text/spelled-value.ts';
import { valueParser } from '../text/value-parser.ts';
import type { CsvFormat } from './csv-settings.ts';
import type { Layout } from './layout.ts';
import { ESCAPED, PLAIN, type RecordScanner } from './record-scanner.ts';

interface Slot {
  readonly column: Column;
  readonly field: number;
  readonly isString: boolean;
  readonly spaced: boolean;
  readonly parse: ByteParser<Value>;
  /** The one that its values follow, if any. */
  readonly convention: Convention | undefined;
}

const SPACE = 0x20;
/** Spaces alone, or the mark that ends a DOS file. */
// eslint-disable-next-line no-control-regex -- that mark is a control character
const NOTHING = /^[\s\x1a]*$/;

export class RecordParser {
  /** In column order. Each record overwrites them. */
  readonly values: Value[];
  readonly slots: readonly Slot[];
  /** The column that `parse` was reading when it threw, unless the fault is the whole record's. */
  faultyColumn: Column | undefined;
  private readonly skipsEmpty: boolean;

  constructor(
    private readonly layout: Layout,
    private readonly format: CsvFormat,
  ) {
    const decimalMark = new Convention(DECIMAL_MARK, format.decimalMark && (format.decimalMark === '.' ? 0 : 1));
    this.slots = format.columns.map((column, at) => {
      const { kind } = typeOf(column);
      const field = layout.fields[at] ?? at;
      const dateOrder = new Convention(DATE_ORDER);
      const isNumber = kind === 'int' || kind === 'decimal' || kind === 'double';
      const isDate = kind === 'date' || kind === 'timestamp';
      return {
        column,
        field,
        spaced: layout.spaced && field > 0,
        isString: kind === 'string',
        parse: valueParser(column, { decimalMark, dateOrder }),
        convention: isNumber ? decimalMark : isDate ? dateOrder : undefined,
      };
    });
    this.values = this.slots.map(() => null);
    const emptyLineIsRow = layout.width === 1 && this.slots.every((slot) => slot.isString || slot.column.nullable);
    this.skipsEmpty = format.skipEmpty !== false && !emptyLineIsRow;
  }

  skips(record: RecordScanner): boolean {
    if (!this.skipsEmpty) return false;
    return record.isEmpty() || (record.count === 1 && this.layout.width > 1 && NOTHING.test(record.text()));
  }

  /** Fills `values`. It throws a RowError, or the Doubt or Ambiguity of a convention. */
  parse(record: RecordScanner): void {
    if (record.strayQuote >= 0 || record.count !== this.layout.width) this.refuse(record);
    const { bytes, starts, ends, forms } = record;
    const { slots, values } = this;
    let at = 0;
    try {
      for (const slot of slots) {
        let start = starts[slot.field] ?? 0;
        const end = ends[slot.field] ?? 0;
        const form = forms[slot.field];
        if (slot.spaced && form === PLAIN && start < end && bytes[start] === SPACE) start++;
        if (form === ESCAPED) values[at] = parseEscaped(slot, record);
        else if (start < end || form !== PLAIN) values[at] = slot.parse(bytes, start, end);
        else values[at] = slot.isString && !slot.column.nullable ? '' : emptyValue(slot.column);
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
    const expected = `${this.format.header === false ? '"columns"' : 'the header'} has ${this.layout.width}`;
    throw new RowError(`${text} has ${count} field${count === 1 ? '' : 's'}, but ${expected}`);
  }
}

function parseEscaped(slot: Slot, record: RecordScanner): Value {
  const bytes = Buffer.from(record.fieldText(slot.field));
  return slot.parse(bytes, 0, bytes.length);
}
