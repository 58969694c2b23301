// Compiles the writing and reading of a row's values. The usual ones of each type take no call.

import { typeOf, type Column, type Columns, type Value } from '../../model/values/column.ts';
import { LONGEST_PUT, putAscii } from './ascii.ts';
import { MOST_UNROLLED } from './column-steps.ts';
import { cellSource, compile, rowMaker, rowSource, valuesTaker } from './row-shape.ts';
import { DOUBLE, INT32, NULL, type ValueReader, type ValueWriter } from './value-bytes.ts';

export interface RowCodec<Row> {
  readonly write: (writer: ValueWriter, row: Row) => void;
  readonly read: (reader: ValueReader) => Row;
}

/** For a tag and a number, or for the bytes beyond a text that writing it may change. */
const CELL_ROOM = 9;

/** Each is the start of an `if` statement, whose `else` takes the other values. */
interface Usual {
  write(room: number): string;
  read(value: string): string;
}

const SMALL_NUMBER: Usual = {
  write: () => `if (typeof value === 'number' && (value | 0) === value) {
    bytes[at] = ${INT32}; view.setInt32(at + 1, value, true); at += 5;
  }`,
  read: (value) => `if (tag === ${INT32}) { ${value} = view.getInt32(at + 1, true); at += 5; }`,
};

const ANY_NUMBER: Usual = {
  write: () =>
    `if (typeof value === 'number') { bytes[at] = ${DOUBLE}; view.setFloat64(at + 1, value, true); at += 9; }`,
  read: (value) => `if (tag === ${DOUBLE}) { ${value} = view.getFloat64(at + 1, true); at += 9; }`,
};

const SHORT_TEXT: Usual = {
  write: (
    room,
  ) => `if (typeof value === 'string' && value.length <= ${LONGEST_PUT} && at + value.length + ${room} <= bytes.length
    && (end = putAscii(view, at + 1, value, 0, 0, 0)) >= 0) { bytes[at] = value.length; at = end; }`,
  read: (value) => `if (tag < ${NULL}) ${value} = slicer.slice(at + 1, (at += 1 + tag));`,
};

function usualOf(column: Column): Usual {
  const { kind } = typeOf(column);
  return kind === 'int' ? SMALL_NUMBER : kind === 'decimal' || kind === 'double' ? ANY_NUMBER : SHORT_TEXT;
}

function generalCodec<Row>(columns: Columns<Row>): RowCodec<Row> {
  const [valuesOf, makeRow] = [valuesTaker<Row>(columns), rowMaker(columns)];
  const values = columns.map((): Value => null);
  return {
    write(writer, row) {
      for (const value of valuesOf(row)) writer.put(value);
    },
    read(reader) {
      for (let at = 0; at < values.length; at++) values[at] = reader.take();
      return makeRow(values);
    },
  };
}

export function rowCodec<Row>(columns: Columns<Row>): RowCodec<Row> {
  if (columns.length > MOST_UNROLLED) return generalCodec(columns);
  const room = CELL_ROOM * columns.length;
  const puts = columns.map(
    (column) => `value = ${cellSource('row', column)};
      ${usualOf(column).write(room)}
      else if (value === null) bytes[at++] = ${NULL};
      else { writer.at = at; writer.put(value); writer.reserve(${room}); ({ bytes, view, at } = writer); }`,
  );
  const takes = columns.map(
    (column, index) => `let value${index} = null;
      tag = bytes[at];
      ${usualOf(column).read(`value${index}`)}
      else if (tag === ${NULL}) at++;
      else { reader.at = at; value${index} = reader.take(); at = reader.at; }`,
  );
  const write = `(writer, row) => {
    writer.reserve(${room});
    let { bytes, view, at } = writer, value, end;
    ${puts.join('\n')}
    writer.at = at;
  }`;
  const read = `(reader) => {
    let { bytes, view, slicer, at } = reader, tag;
    ${takes.join('\n')}
    reader.at = at;
    return ${rowSource(columns, (index) => `value${index}`)};
  }`;
  return { write: compile(write, { putAscii }), read: compile(read) };
}
