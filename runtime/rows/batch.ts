// Rows travel between stages in batches, and between threads and to disk as packed bytes.

import type { Columns, Value } from '../../model/values/column.ts';
import type { Position } from './position.ts';
import { rowMaker, valuesTaker } from './row-shape.ts';

export const BATCH_ROWS = 1024;

export interface Batch<Row> {
  readonly rows: Row[];
  readonly positions: Position[];
}

export function emptyBatch<Row>(): Batch<Row> {
  return { rows: [], positions: [] };
}

export interface Packer<Row> {
  pack(batch: Batch<Row>): ArrayBuffer;
  unpack(packed: ArrayBuffer): Batch<Row>;
  /** Roughly the memory that a row takes. */
  bytesOf(row: Row): number;
}

const Tag = { Null: 0, False: 1, True: 2, Number: 3, Text: 4, Bytes: 5 } as const;
const HEADER = 8;

/**
 * The packed form has one cell per value, each row's position first. In order: the counts of cells and of text
 * bytes; a double per cell (the number, or a length); a tag per cell; all text as UTF-8; all raw bytes.
 */
export function packerFor<Row>(columns: Columns<Row>): Packer<Row> {
  const [valuesOf, makeRow] = [valuesTaker<Row>(columns), rowMaker(columns)];
  const width = columns.length + 1;

  return {
    pack({ rows, positions }) {
      const cells = new CellWriter(rows.length * width);
      for (const [at, row] of rows.entries()) {
        cells.put(positions[at] ?? 0);
        for (const value of valuesOf(row)) cells.put(value);
      }
      return cells.finish();
    },
    unpack(packed) {
      const cells = new CellReader(packed);
      const batch = emptyBatch<Row>();
      const values: Value[] = [];
      for (let left = cells.count; left > 0; left -= width) {
        const position = cells.take();
        batch.positions.push(typeof position === 'string' ? position : Number(position));
        for (let at = 0; at < columns.length; at++) values[at] = cells.take();
        batch.rows.push(makeRow(values));
      }
      return batch;
    },
    bytesOf(row) {
      let bytes = 64;
      for (const value of valuesOf(row))
        bytes += typeof value === 'string' || value instanceof Uint8Array ? 32 + value.length : 16;
      return bytes;
    },
  };
}

class CellWriter {
  private readonly numbers: Float64Array;
  private readonly tags: Uint8Array;
  private readonly raw: Uint8Array[] = [];
  private text = '';
  private at = 0;

  constructor(count: number) {
    this.numbers = new Float64Array(count);
    this.tags = new Uint8Array(count);
  }

  put(value: Value): void {
    const at = this.at++;
    if (typeof value === 'number') {
      this.tags[at] = Tag.Number;
      this.numbers[at] = value;
    } else if (value === null || typeof value === 'boolean') {
      this.tags[at] = value === null ? Tag.Null : value ? Tag.True : Tag.False;
    } else {
      this.tags[at] = typeof value === 'string' ? Tag.Text : Tag.Bytes;
      this.numbers[at] = value.length;
      if (typeof value === 'string') this.text += value;
      else this.raw.push(value);
    }
  }

  finish(): ArrayBuffer {
    const count = this.tags.length;
    const [textBytes, raw] = [Buffer.byteLength(this.text), Buffer.concat(this.raw)];
    const packed = new ArrayBuffer(HEADER + 9 * count + textBytes + raw.length);
    const bytes = Buffer.from(packed);
    new Uint32Array(packed, 0, 2).set([count, textBytes]);
    new Float64Array(packed, HEADER, count).set(this.numbers);
    bytes.set(this.tags, HEADER + 8 * count);
    bytes.write(this.text, HEADER + 9 * count);
    bytes.set(raw, HEADER + 9 * count + textBytes);
    return packed;
  }
}

class CellReader {
  readonly count: number;
  private readonly numbers: Float64Array;
  private readonly tags: Uint8Array;
  private readonly text: string;
  private readonly raw: Uint8Array;
  private at = 0;
  private textAt = 0;
  private rawAt = 0;

  constructor(packed: ArrayBuffer) {
    const [count = 0, textBytes = 0] = new Uint32Array(packed, 0, 2);
    this.count = count;
    this.numbers = new Float64Array(packed, HEADER, count);
    this.tags = new Uint8Array(packed, HEADER + 8 * count, count);
    this.text = Buffer.from(packed, HEADER + 9 * count, textBytes).toString();
    this.raw = new Uint8Array(packed, HEADER + 9 * count + textBytes);
  }

  take(): Value {
    const tag = this.tags[this.at];
    const number = this.numbers[this.at++] ?? 0;
    if (tag === Tag.Number) return number;
    if (tag === Tag.Text) return this.text.slice(this.textAt, (this.textAt += number));
    if (tag === Tag.Bytes) return this.raw.slice(this.rawAt, (this.rawAt += number));
    return tag === Tag.Null ? null : tag === Tag.True;
  }
}
