// The source of a function that reads one file's plain records. With the place in a local variable, and each column's
// limits as literals, it is three times as fast as the same steps in methods. No text of the job or the file gets in,
// but for column names as JSON literals.
//
// Where a field's own source gives no value, `records.field` reads it the general way. That gives undefined if the general
// reader must see the whole record.

import { typeOf, type Column } from '../../../model/values/column.ts';
import { eachStep, MOST_UNROLLED, type Step } from '../../rows/column-steps.ts';
import { rowSource } from '../../rows/row-shape.ts';
import { CR, LF, NO_BYTE, SPACE } from '../read/field-scanner.ts';
import type { RecordParser, Slot } from '../read/record-parser.ts';
import { fieldSource, limitsOf, POINT, textScan, type Marks } from './plain-fields.ts';

const COMMA = 0x2c;

/** What a field's source needs to know of its place in the record. */
interface Place extends Marks {
  /** The source of whether the byte at an offset ends it. */
  readonly endsAt: (offset: string) => string;
}

const opening = ({ quote }: Place) => `const quoted = bytes[at] === ${quote} ? 1 : 0, from = (end += quoted);`;
const isClosed = ({ quote, endsAt }: Place) => `((quoted === 0 || bytes[end++] === ${quote}) && ${endsAt('end')})`;

function columnSource(place: Place, { column, spaced, isDumped }: Slot, { format }: RecordParser): string {
  const type = typeOf(column);
  const isGeneral = spaced || column.format !== undefined || (column.nullable && format.nullValues);
  const quick = `${opening(place)} ${fieldSource(type, place)} if (!${isClosed(place)}) value = undefined;`;
  const empty = column.nullable ? 'null' : type.kind === 'string' ? '""' : undefined;
  const unlessEmpty = empty && !isDumped ? `if (${place.endsAt('at')}) value = ${empty}; else` : '';
  return `let value;
    ${unlessEmpty} { ${isGeneral ? '' : quick} }
    if (value === undefined) {
      if ((value = records.field(column, at)) === undefined || !${place.endsAt('end = records.at')}) break reading;
    }`;
}

function skippedSource(place: Place): string {
  return `${opening(place)} ${textScan(place)}
    if (bytes[at] === ${SPACE} || !${isClosed(place)}) {
      if (!records.find(0, at) || !${place.endsAt('end = records.at')}) break reading;
    }`;
}

function stepsOf(parser: RecordParser, marks: Marks, isWide: boolean): Step[] {
  const { layout, slots } = parser;
  return Array.from({ length: layout.width }, (_unused, field) => {
    const isLast = field === layout.width - 1;
    const endsAt = (offset: string) =>
      isLast ? `((byte = bytes[${offset}]) === ${LF} || byte === ${CR})` : `(bytes[${offset}] === ${marks.delimiter})`;
    const column = slots.findIndex((slot) => slot.field === field);
    const [slot, place] = [slots[column], { endsAt, ...marks }];
    const source = slot
      ? `${columnSource(place, slot, parser)} ${isWide ? 'values[column]' : `value${column}`} = value;`
      : isLast && layout.endsEmpty
        ? ''
        : skippedSource(place);
    const limits = limitsOf(slot ? typeOf(slot.column) : { kind: 'string' });
    return { source: `at = ++end; ${source}`, numbers: { column, ...limits } };
  });
}

/** `columns` are the declared ones, and then perhaps one for the file's name. The source needs `table` in its scope. */
export function plainSource(
  parser: RecordParser,
  columns: readonly Column[],
  marks: Marks,
): { source: string; table: Int32Array } {
  const { layout, slots } = parser;
  const isWide = layout.width > MOST_UNROLLED;
  const { source: fields, table } = eachStep(stepsOf(parser, marks, isWide));
  const valueSource = (at: number) => (at >= slots.length ? 'fileName' : isWide ? `values[${at}]` : `value${at}`);
  // A record of nothing but delimiters may be one to skip.
  const source = `(bytes, view, limit, stretch, base, stop) => {
    const markByte = mark.choice === 0 ? ${POINT} : mark.choice === 1 ? ${marks.delimiter === COMMA ? NO_BYTE : COMMA} : ${NO_BYTE};
    reading: for (let start = stretch.start; start < stop; start = stretch.end) {
      if (bytes[start] === ${Buffer.from(layout.comment ?? '')[0] ?? NO_BYTE}) break;
      let at = start, end = start - 1, byte = 0, digit = 0, count = 0;
      ${isWide ? '' : slots.map((_slot, at) => `let value${at};`).join(' ')}
      ${fields}
      if (end - start < ${layout.width}) break;
      if (bytes[end] === ${CR}) end++;
      if (bytes[end] !== ${LF}) break;
      records.count(stretch, start, end + 1);
      subjob.totals.read++;
      subjob.position = base + start;
      onRow(${rowSource(columns, valueSource)});
    }
  }`;
  return { source, table };
}
