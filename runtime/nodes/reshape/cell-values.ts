// Turns the cells of a split into values. A reader learns a file's habits from its earlier rows. A parallel node cannot,
// since those differ with the partition count, so here text with two readings is a row error until a setting decides.

import { isNumberKind, typeOf, type Column, type Value } from '../../../model/values/column.ts';
import { RowError, showValue } from '../../../model/values/row-error.ts';
import { parseDate, parseTimestamp } from '../../../model/values/temporal.ts';
import { cellParser } from '../../records/cell-parser.ts';
import type { Spelling } from '../../records/record-values.ts';
import type { SourceCell } from '../../records/record.ts';
import { currencyOf } from '../../text/amount-spelling.ts';
import { Convention } from '../../text/convention.ts';
import { DATE_ORDER } from '../../text/date-spelling.ts';
import { nullMarkers } from '../../text/null-markers.ts';
import { DECIMAL_MARK } from '../../text/number-spelling.ts';
import { within } from './reshaping.ts';

const PLAIN_NUMBER = /^-?\d+(?:\.\d+)?$/;

class SetDecimalMark extends Convention {
  constructor(private readonly mark: Spelling['decimalMark']) {
    super(DECIMAL_MARK);
  }

  override read(text: string): string | undefined {
    const [withPoint, withComma] = DECIMAL_MARK.read(text);
    if (withPoint === undefined && withComma === undefined) return undefined;
    const refuse = (rest: string) => new RowError(`${showValue(text)} ${rest}`);
    if (currencyOf(text) !== undefined) throw refuse('has a currency, which a number would lose. Make it a string');
    const reading = this.mark === ',' ? withComma : withPoint;
    const other = this.mark === ',' ? '.' : ',';
    if (reading === undefined) throw refuse(`is a number only if "decimalMark" is "${other}"`);
    if (this.mark !== undefined || (withComma ?? reading) === reading || !text.includes(',')) return reading;
    throw refuse(`could be ${reading} or ${withComma ?? ''}. Set "decimalMark" to "." or ","`);
  }
}

class NoDateOrder extends Convention {
  constructor() {
    super(DATE_ORDER);
  }

  override read(text: string): string | undefined {
    const [dayFirst, monthFirst] = DATE_ORDER.read(text);
    if (dayFirst === monthFirst) return dayFirst;
    const advice = DATE_ORDER.advice(text).replace(/\.$/, '');
    throw new RowError(`${showValue(text)} may have the day or the month first. ${advice}`);
  }
}

/** Takes one cell for each column. It throws a RowError that names the column. */
export function cellValues(columns: readonly Column[], spelling: Spelling): (cells: readonly SourceCell[]) => Value[] {
  const slots = columns.map((column) => ({ name: column.name, parse: valueParser(column, spelling) }));
  return (cells) =>
    slots.map(({ name, parse }, at) => {
      try {
        return parse(cells[at] ?? null);
      } catch (thrown) {
        throw within(`column ${name}`, thrown);
      }
    });
}

function valueParser(column: Column, { decimalMark, nullValues }: Spelling): (cell: SourceCell) => Value {
  const parse = cellParser(column, { decimalMark: new SetDecimalMark(decimalMark), dateOrder: new NoDateOrder() });
  const isNull = nullMarkers(column, nullValues);
  const { kind } = typeOf(column);
  const isNumber = isNumberKind(kind);

  /** Most text is in its type's own form, and need not be tried in all spellings. */
  function plainValue(text: string): Value | undefined {
    if (isNumber) return decimalMark !== ',' && PLAIN_NUMBER.test(text) ? parse({ kind: 'number', text }) : undefined;
    if (column.format !== undefined) return undefined;
    return kind === 'date' ? parseDate(text) : kind === 'timestamp' ? parseTimestamp(text) : undefined;
  }

  return (cell) => {
    if (typeof cell !== 'string') return parse(cell);
    return isNull?.(cell) ? null : (plainValue(cell) ?? parse(cell));
  };
}
