// Parses a column's values straight from bytes. Each fast path takes only what is plainly right, and leaves the rest,
// with every error, to `spelled-value.ts`.

import { typeOf, type Column, type ColumnType, type Value } from '../../model/values/column.ts';
import { fromUnits } from '../../model/values/exact.ts';
import type { Convention } from './convention.ts';
import { isPlainDate, isPlainTime } from './plain-dates.ts';
import { remembering, type ByteParser } from './remembering.ts';
import { spelledParser, type Conventions } from './spelled-value.ts';

type Parser = ByteParser<Value>;

const SPACE = 0x20;
const COMMA = 0x2c;
const MINUS = 0x2d;
const POINT = 0x2e;
const ZERO = 0x30;
const LETTER_T = 0x54;
/** A double holds this many digits exactly. */
export const EXACT_DIGITS = 15;

/** `isNull` is asked only about text that no fast path has taken. */
export function valueParser(column: Column, conventions: Conventions, isNull?: (text: string) => boolean): Parser {
  const type = typeOf(column);
  const parseText = spelledParser(column, conventions);
  const slow: Parser = (bytes, start, end) => {
    const text = bytes.toString('utf8', start, end);
    return isNull?.(text) ? null : parseText(text);
  };
  switch (type.kind) {
    case 'int':
    case 'decimal':
    case 'double':
      return numberParser(type, conventions.decimalMark, remembering(slow));
    case 'string':
      return remembering(stringParser(type.length ?? Infinity, slow));
    case 'date':
      return remembering(column.format === undefined ? dateParser(slow) : slow);
    case 'timestamp':
      return remembering(column.format === undefined ? timestampParser(slow) : slow);
    case 'bytes':
      // Rows must not share an array that an expression could change.
      return slow;
    default:
      return remembering(slow);
  }
}

/** How many digits a number of the type may have on each side of its mark, and need no rounding and no further check. */
function plainDigits(type: ColumnType): { mostWhole: number; mostDecimals: number } {
  if (type.kind === 'decimal') return { mostWhole: type.precision - type.scale, mostDecimals: type.scale };
  return { mostWhole: EXACT_DIGITS, mostDecimals: type.kind === 'int' ? 0 : EXACT_DIGITS };
}

function numberParser(type: ColumnType, mark: Convention, slow: Parser): Parser {
  const { mostWhole, mostDecimals } = plainDigits(type);
  return (bytes, start, end) => {
    const first = bytes[start] === MINUS ? start + 1 : start;
    let units = 0;
    let markAt = end;
    for (let at = first; at < end; at++) {
      const digit = (bytes[at] ?? 0) - ZERO;
      if (digit >= 0 && digit <= 9) units = units * 10 + digit;
      else if (markAt === end) markAt = at;
      else return slow(bytes, start, end);
    }
    const whole = markAt - first;
    const decimals = markAt === end ? 0 : end - markAt - 1;
    const fits = whole > 0 && whole <= mostWhole && decimals <= mostDecimals && whole + decimals <= EXACT_DIGITS;
    if (!fits || (units === 0 && first > start)) return slow(bytes, start, end);
    if (markAt === end) return first > start ? -units : units;

    const isChosen = mark.choice !== undefined && bytes[markAt] === (mark.choice === 0 ? POINT : COMMA);
    const couldBeGrouped = decimals === 3 && whole <= 3 && bytes[first] !== ZERO;
    if (!isChosen || decimals === 0 || (couldBeGrouped && !mark.reliedOn)) return slow(bytes, start, end);
    return fromUnits(first > start ? -units : units, decimals);
  };
}

function stringParser(length: number, slow: Parser): Parser {
  return (bytes, start, end) =>
    end - start <= length ? bytes.toString(undefined, start, end) : slow(bytes, start, end);
}

const scratch = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(10));

/** Copying a date's bytes costs less than making a view of them. */
function viewOf(bytes: Buffer, start: number): DataView {
  for (let at = 0; at < 10; at++) scratch.setUint8(at, bytes[start + at] ?? 0);
  return scratch;
}

function dateParser(slow: Parser): Parser {
  return (bytes, start, end) =>
    end - start === 10 && isPlainDate(viewOf(bytes, start), 0)
      ? bytes.toString('latin1', start, end)
      : slow(bytes, start, end);
}

function timestampParser(slow: Parser): Parser {
  return (bytes, start, end) => {
    const between = bytes[start + 10];
    const isPlain =
      end - start >= 19 && isPlainDate(viewOf(bytes, start), 0) && isPlainTime(viewOf(bytes, start + 11), 0);
    if (!isPlain || (between !== SPACE && between !== LETTER_T)) return slow(bytes, start, end);
    const text = bytes.toString('latin1', start, end);
    const spaced = between === SPACE ? text : `${text.slice(0, 10)} ${text.slice(11)}`;
    if (text.length === 19) return spaced;
    const fraction = /^(?:(\.\d{0,5}[1-9])0*|\.0+)?Z?$/.exec(text.slice(19));
    return fraction ? spaced.slice(0, 19) + (fraction[1] ?? '') : slow(bytes, start, end);
  };
}
