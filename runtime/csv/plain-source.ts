// The source of a function that reads one file's plain records. With the place in a local variable, and each column's
// limits as literals, it is three times as fast as the same steps in methods. No text of the job or the file gets in,
// but for column names as JSON literals.
//
// Each field finds its end and its value in one pass, if it is plainly right. Otherwise `records.field` reads it the
// general way, and gives undefined if the general reader must see the whole record.

import { typeOf, type Column, type ColumnType } from '../../model/values/column.ts';
import { fourTimes } from '../rows/ascii.ts';
import { inPieces, PIECE_COLUMNS, rowSource } from '../rows/row-shape.ts';
import { EXACT_DIGITS, plainDigits } from '../text/value-parser.ts';
import { CR, LF, NO_BYTE, SPACE } from './field-scanner.ts';
import type { RecordParser, Slot } from './record-parser.ts';

const COMMA = 0x2c;
const MINUS = 0x2d;
const POINT = 0x2e;
const ZERO = 0x30;

export interface Marks {
  readonly delimiter: number;
  readonly quote: number;
  readonly escape: number;
}

/** What a field's source needs to know of its place in the record. */
interface Place extends Marks {
  /** The variable that takes its value. */
  readonly value: string;
  /** The source of whether a byte ends it. */
  readonly endsWith: (byte: string) => string;
}

/** It starts with `end` at `at`. If it takes the field, it sets the value, and `end` to where the field ends. */
type FieldSource = (place: Place, type: ColumnType) => string;

const digits = `for (; (digit = bytes[end] - ${ZERO}) >>> 0 < 10; end++) units = units * 10 + digit;`;

const number: FieldSource = ({ value, endsWith }, type) => {
  const { mostWhole, mostDecimals } = plainDigits(type);
  const fits = `whole > 0 && whole <= ${Math.min(mostWhole, EXACT_DIGITS)} && (first === at || units > 0)`;
  // Three decimals could be a group of thousands.
  const fraction = `else if (bytes[end] === markByte) {
    end++;
    ${digits}
    const decimals = end - first - whole - 1;
    const fits = decimals > 0 && decimals <= ${mostDecimals} && whole + decimals <= ${EXACT_DIGITS} && ${fits};
    if (fits && ${endsWith('bytes[end]')} && (decimals !== 3 || mark.reliedOn))
      ${value} = (first === at ? units : -units) / powersOfTen[decimals];
  }`;
  return `if (bytes[end] === ${MINUS}) end++;
    const first = end;
    let units = 0;
    ${digits}
    const whole = end - first;
    if (${endsWith('bytes[end]')}) {
      if (${fits}) ${value} = first === at ? units : 0 - units;
    } ${mostDecimals > 0 ? fraction : ''}`;
};

/** Moves `end` to the next byte that is one of these, a control character up to CR, or no ASCII. It looks at four at once. */
function scanTo(stops: readonly number[]): string {
  const equals = stops
    .filter((byte) => byte !== NO_BYTE)
    .map((byte) => ` | ~((low ^ ${fourTimes(byte)}) + 0x7f7f7f7f)`);
  return `do {
      const word = view.getInt32(end), low = word & 0x7f7f7f7f;
      count = Math.clz32((word | ~(low + ${fourTimes(0x7f - CR)})${equals.join('')}) & 0x80808080) >> 3;
      end += count;
    } while (count === 4);`;
}

const text: FieldSource = ({ value, endsWith, quote, delimiter, escape }, type) => {
  const length = type.kind === 'string' ? type.length : undefined;
  const fits = (start: string) => `end > ${start}${length === undefined ? '' : ` && end - (${start}) <= ${length}`}`;
  return `if (bytes[at] === ${quote}) {
      end++;
      ${scanTo([quote, escape])}
      if (bytes[end] === ${quote} && ${fits('at + 1')} && ${endsWith('bytes[end + 1]')}) ${value} = slicer.slice(at + 1, end++);
    } else if (bytes[at] !== ${SPACE}) {
      ${scanTo([delimiter, escape])}
      if (${endsWith('bytes[end]')} && ${fits('at')}) ${value} = slicer.slice(at, end);
    }`;
};

const ofLength =
  (length: number, check: string): FieldSource =>
  ({ value, endsWith }) =>
    `end += ${length};
    if (end < limit && ${endsWith('bytes[end]')} && ${check}) ${value} = slicer.slice(at, end);`;

const SOURCES: Partial<Record<ColumnType['kind'], FieldSource>> = {
  int: number,
  decimal: number,
  double: number,
  string: text,
  date: ofLength(10, 'isPlainDate(view, at)'),
  timestamp: ofLength(19, `isPlainDate(view, at) && bytes[at + 10] === ${SPACE} && isPlainTime(view, at + 11)`),
};

function columnSource(place: Place, { column, spaced, isDumped }: Slot, at: number, { format }: RecordParser): string {
  const type = typeOf(column);
  const isGeneral = spaced || column.format !== undefined || (column.nullable && format.nullValues);
  const quick = (isGeneral ? undefined : SOURCES[type.kind]?.(place, type)) ?? '';
  const empty = column.nullable ? 'null' : type.kind === 'string' ? '""' : undefined;
  const unlessEmpty = empty && !isDumped ? `if (${place.endsWith('bytes[at]')}) ${place.value} = ${empty}; else` : '';
  return `let ${place.value};
    ${unlessEmpty} { ${quick} }
    if (${place.value} === undefined) {
      if ((${place.value} = records.field(${at}, at)) === undefined || !${place.endsWith('bytes[end = records.at]')}) break;
    }`;
}

function skippedSource({ endsWith, quote, delimiter, escape }: Place): string {
  return `${scanTo([delimiter, escape])}
    if (bytes[at] === ${quote} || bytes[at] === ${SPACE} || !${endsWith('bytes[end]')}) {
      if (!records.find(0, at) || !${endsWith('bytes[end = records.at]')}) break;
    }`;
}

interface Field {
  /** Its column's number, or -1. */
  readonly at: number;
  readonly source: string;
}

const LOCALS = 'let at = start, end = start - 1, byte = 0, digit = 0, count = 0;';

function fieldsOf(parser: RecordParser, marks: Marks): Field[] {
  const { layout, slots } = parser;
  return Array.from({ length: layout.width }, (_unused, field) => {
    const isLast = field === layout.width - 1;
    const endsWith = (byte: string) =>
      isLast ? `((byte = ${byte}) === ${LF} || byte === ${CR})` : `(${byte} === ${marks.delimiter})`;
    const at = slots.findIndex((slot) => slot.field === field);
    const [slot, place] = [slots[at], { value: `value${at}`, endsWith, ...marks }];
    const source = slot
      ? columnSource(place, slot, at, parser)
      : isLast && layout.endsEmpty
        ? ''
        : skippedSource(place);
    return { at, source: `at = ++end; ${source}` };
  });
}

/** A wide record is read by several functions. Each fills `values`, and gives where its last field ends, or -1. */
function pieceSource(fields: readonly Field[]): string {
  return `(bytes, view, limit, markByte, start) => {
    do {
      ${LOCALS}
      ${fields.map(({ source, at }) => (at < 0 ? source : `${source} values[${at}] = value${at};`)).join('\n')}
      return end;
    } while (false);
    return -1;
  }`;
}

/** `columns` are the declared ones, and then perhaps one for the file's name. */
export function plainSource(parser: RecordParser, columns: readonly Column[], marks: Marks): string {
  const { layout, slots } = parser;
  const fields = fieldsOf(parser, marks);
  const pieces = fields.length > PIECE_COLUMNS ? inPieces(fields).map(pieceSource) : [];
  const steps =
    pieces.length > 0
      ? pieces.map((_piece, at) => `if ((end = pieces[${at}](bytes, view, limit, markByte, end + 1)) < 0) break;`)
      : fields.map(({ source }) => source);
  const valueSource = (at: number) =>
    at >= slots.length ? 'fileName' : pieces.length > 0 ? `values[${at}]` : `value${at}`;
  // A record of nothing but delimiters may be one to skip.
  return `((pieces) => (bytes, view, limit, stretch, base, stop) => {
    const markByte = mark.choice === 0 ? ${POINT} : mark.choice === 1 ? ${marks.delimiter === COMMA ? NO_BYTE : COMMA} : ${NO_BYTE};
    for (let start = stretch.start; start < stop; start = stretch.end) {
      if (bytes[start] === ${Buffer.from(layout.comment ?? '')[0] ?? NO_BYTE}) break;
      ${LOCALS}
      ${steps.join('\n')}
      if (end - start < ${layout.width}) break;
      if (bytes[end] === ${CR}) end++;
      if (bytes[end] !== ${LF}) break;
      records.count(stretch, start, end + 1);
      subjob.totals.read++;
      subjob.position = base + start;
      onRow(${rowSource(columns, valueSource)});
    }
  })([${pieces.join()}])`;
}
