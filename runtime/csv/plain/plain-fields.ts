// The source of reading one field, for each type. It finds the field's end and its value in one pass, and takes only what
// is plainly right.
//
// A source starts with `end` at `from`, the first byte inside any quotes. It moves `end` past what it has read, and may set
// `value`. That counts only if the field ends there. `quoted` is 1 or 0, and `most` and `mostDecimals` are the limits.

import type { ColumnType } from '../../../model/values/column.ts';
import { POWERS_OF_TEN } from '../../../model/values/exact.ts';
import { fourTimes } from '../../rows/ascii.ts';
import { longExact } from '../../text/long-exact.ts';
import { isPlainDate, isPlainTime, spacedTimestamp } from '../../text/plain-dates.ts';
import { EXACT_DIGITS } from '../../text/value-parser.ts';
import { CR, NO_BYTE, SPACE } from '../read/field-scanner.ts';

const MINUS = 0x2d;
export const POINT = 0x2e;
const ZERO = 0x30;
const NINE = 0x39;
const LETTER_T = 0x54;
const LETTER_Z = 0x5a;
const INT_DIGITS = 19;
/** No double overflows with so many. */
const DOUBLE_DIGITS = 300;
const ANY_LENGTH = 2 ** 30 - 1;

export interface Marks {
  readonly delimiter: number;
  readonly quote: number;
  readonly escape: number;
}

/** What the sources call. */
export const FIELD_SCOPE = { isPlainDate, isPlainTime, spacedTimestamp, longExact, powersOfTen: POWERS_OF_TEN };

export function limitsOf(type: ColumnType): { most: number; mostDecimals: number } {
  if (type.kind === 'decimal') return { most: type.precision - type.scale, mostDecimals: type.scale };
  if (type.kind === 'double') return { most: DOUBLE_DIGITS, mostDecimals: DOUBLE_DIGITS };
  return { most: type.kind === 'string' ? (type.length ?? ANY_LENGTH) : INT_DIGITS, mostDecimals: 0 };
}

const DIGITS = `for (; (digit = bytes[end] - ${ZERO}) >>> 0 < 10; end++) units = units * 10 + digit;`;
const WHOLE_PART = `if (bytes[end] === ${MINUS}) end++;
  const first = end;
  let units = 0;
  ${DIGITS}
  const whole = end - first;`;
const WHOLE_FITS = 'whole > 0 && whole <= most && (first === from || units > 0)';

const WHOLE_NUMBER = `${WHOLE_PART}
  if (${WHOLE_FITS}) {
    if (whole <= ${EXACT_DIGITS}) value = first === from ? units : 0 - units;
    else if (bytes[first] !== ${ZERO} && (whole < ${INT_DIGITS} || bytes[first] !== ${NINE})) value = longExact(slicer.slice(from, end));
  }`;

/** Three decimals could be a group of thousands. */
const numberWithDecimals = (parseLong: string) => `${WHOLE_PART}
  let decimals = 0;
  if (bytes[end] === markByte) {
    end++;
    ${DIGITS}
    decimals = end - first - whole - 1 || -1;
  }
  if (${WHOLE_FITS} && decimals >>> 0 <= mostDecimals && (decimals !== 3 || whole > 3 || mark.reliedOn)) {
    if (whole + decimals <= ${EXACT_DIGITS}) value = (first === from ? units : -units) / powersOfTen[decimals];
    else if ((whole === 1 || bytes[first] !== ${ZERO}) && (decimals === 0 || markByte === ${POINT}))
      value = ${parseLong}(slicer.slice(from, end));
  }`;

/** Moves `end` to the next mark that could end a text, or a control character up to CR. It looks at four bytes at once. */
export function textScan({ delimiter, quote, escape }: Marks): string {
  const equals = (bytes: string) => ` | ~((low ^ ${bytes}) + 0x7f7f7f7f)`;
  // With no delimiter, it looks for a line end twice.
  return `const closer = quoted ? ${fourTimes(quote)} : ${fourTimes(delimiter === NO_BYTE ? CR : delimiter)};
    let word = 0, passed = 0;
    do {
      passed |= word;
      word = view.getInt32(end);
      const low = word & 0x7f7f7f7f;
      const stops = ~(low + ${fourTimes(0x7f - CR)})${equals('closer')}${escape === NO_BYTE ? '' : equals(String(fourTimes(escape)))};
      count = Math.clz32(stops & ~word & 0x80808080) >> 3;
      end += count;
    } while (count === 4);`;
}

/** Spaces before a field could be followed by a quote. */
const text = (marks: Marks) => `${textScan(marks)}
  if (end > from && end - from <= most && bytes[at] !== ${SPACE}) {
    const isAscii = ((passed | (word & ~(-1 >>> (8 * count)))) & 0x80808080) === 0;
    value = isAscii ? slicer.slice(from, end) : slicer.decode(from, end);
  }`;

const ofLength = (length: number, check: string) =>
  `if (from + ${length} < limit && ${check}(view, from)) value = slicer.slice(from, (end += ${length}));`;

const TIMESTAMP = `if (from + 19 < limit && isPlainDate(view, from) && isPlainTime(view, from + 11)) {
  let to = (end += 19);
  if (bytes[end] === ${POINT} && (bytes[end + 1] - ${ZERO}) >>> 0 < 10)
    for (end++; (digit = bytes[end] - ${ZERO}) >>> 0 < 10; end++) if (digit > 0) to = end + 1;
  if (end - from <= 26 && bytes[from + 10] === ${SPACE}) value = slicer.slice(from, to);
  else if (end - from <= 26 && bytes[from + 10] === ${LETTER_T}) value = spacedTimestamp(bytes, from, to);
  if (bytes[end] === ${LETTER_Z}) end++;
}`;

const wordOf = (letters: string) => Buffer.from(letters).readInt32BE();
const BOOLEAN = `if (view.getInt32(from) === ${wordOf('true')}) { value = true; end += 4; }
  else if (view.getInt32(from) === ${wordOf('fals')} && view.getInt32(from + 1) === ${wordOf('alse')}) { value = false; end += 5; }`;

export function fieldSource(type: ColumnType, marks: Marks): string {
  return {
    int: WHOLE_NUMBER,
    decimal: limitsOf(type).mostDecimals === 0 ? WHOLE_NUMBER : numberWithDecimals('longExact'),
    double: numberWithDecimals('Number'),
    string: text(marks),
    date: ofLength(10, 'isPlainDate'),
    time: ofLength(8, 'isPlainTime'),
    timestamp: TIMESTAMP,
    boolean: BOOLEAN,
    json: '',
    bytes: '',
  }[type.kind];
}
