// Compiles the writing of a row. No text of the job gets in, but for column names as JSON literals.

import type { Column, Value } from '../../../model/values/column.ts';
import type { OutputBuffer } from '../../files/write/output-buffer.ts';
import { DIGITS, fourTimes, LONGEST_PUT, putAscii, putPadded, putWhole } from '../../rows/ascii.ts';
import { eachStep, MOST_UNROLLED } from '../../rows/column-steps.ts';
import { cellSource, compile, valuesTaker } from '../../rows/row-shape.ts';
import { quote } from './text-field.ts';

interface QuickStyle {
  readonly out: OutputBuffer;
  readonly columns: readonly Column[];
  /** For each column: the decimals of a number that may be written as digits, or that its text may be copied. */
  readonly quickness: readonly (number | 'text' | 'boolean' | undefined)[];
  /** Writes any value of the column at that place. */
  readonly cell: (value: Value, at: number) => void;
  readonly delimiterByte: number;
  readonly markByte: number;
  readonly lineEnd: 'lf' | 'crlf';
  readonly writesNulls: boolean;
}

/** For a value, what follows it, and the bytes beyond that writing it may change. */
const CELL_ROOM = 2 * LONGEST_PUT + 4;
const MOST_QUICK_SCALE = 9;
const LF = 0x0a;
const CR = 0x0d;
const QUOTE = 0x22;
const MINUS = 0x2d;

/** The steps of `putWhole`, which V8 would not inline for every column. */
const digitsSource = (number: string, count: string) =>
  `view.setInt32(end, digits[${number}] >> (32 - 8 * ${count}), true); end += ${count};`;

/** A cell's source sets `end` if it has written the value. */
function numberSource(scale: number, markByte: number): string {
  const power = 10 ** scale;
  const rest = `size - whole * ${power}`;
  const decimals = `bytes[end] = ${markByte}; ${scale > 4 ? `end = putPadded(view, end + 1, ${rest}, ${scale});` : `end++; ${digitsSource(rest, String(scale))}`}`;
  return `if (typeof value === 'number') {
    const units = ${scale > 0 ? `Math.floor(value * ${power} + 0.5)` : 'value'} | 0;
    if (${scale > 0 ? `units / ${power}` : 'units'} === value && units > -0x80000000) {
      const size = Math.abs(units) | 0;
      const whole = (size / ${power}) | 0;
      bytes[at] = ${MINUS};
      end = at + (units >>> 31);
      if (whole >= 1e8) end = putWhole(view, end, whole);
      else {
        const high = (whole / 10000) | 0, first = high > 0 ? high : whole;
        const count = 1 - ((9 - first) >> 31) - ((99 - first) >> 31) - ((999 - first) >> 31);
        ${digitsSource('first', 'count')}
        if (high > 0) { ${digitsSource('whole - high * 10000', '4')} }
      }
      ${scale > 0 ? decimals : ''}
    }
  }`;
}

// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- the caller knows its rows
export function quickRowWriter<Row>(style: QuickStyle): (row: Row) => void {
  const { out, columns, quickness, cell, delimiterByte, markByte, lineEnd, writesNulls } = style;
  const room = CELL_ROOM * columns.length;
  const put = (text: string) =>
    `end = putAscii(view, at, ${text}, ${[CR + 1, QUOTE, delimiterByte].map(fourTimes).join()});`;
  const sources = {
    text: `if (typeof value === 'string' && (value.length - 1) >>> 0 < ${LONGEST_PUT}) {
      ${put('value')}
      if (end < -1) end = quote(bytes, at, ~end, ${delimiterByte}, false);
    }`,
    boolean: `if (typeof value === 'boolean') ${put("value ? 'true' : 'false'")}`,
  };
  const isWide = columns.length > MOST_UNROLLED;
  const steps = columns.map((column, index) => {
    const quick = quickness[index] ?? Infinity;
    const source = `const value = ${isWide ? 'values[index]' : cellSource('row', column)};
      end = ${writesNulls ? '' : 'value === null ? at : '}-1;
      ${typeof quick === 'string' ? sources[quick] : quick <= MOST_QUICK_SCALE ? numberSource(quick, markByte) : ''}
      if (end >= 0) at = end;
      else {
        out.at = at;
        cell(value, index);
        out.reserve(${room});
        ({ bytes, view, at } = out);
      }
      bytes[at++] = ${delimiterByte};`;
    return { source, numbers: { index } };
  });
  const { source: cells, table } = eachStep(steps);
  const source = `(row) => {
    out.reserve(${room});
    let { bytes, view, at } = out, end;
    ${isWide ? 'const values = valuesOf(row);' : ''}
    ${cells}
    ${lineEnd === 'crlf' ? `bytes[at - 1] = ${CR}; at++;` : ''}
    bytes[at - 1] = ${LF};
    out.at = at;
  }`;
  const valuesOf = valuesTaker(columns);
  return compile(source, { out, cell, table, valuesOf, digits: DIGITS, putAscii, putPadded, putWhole, quote });
}
