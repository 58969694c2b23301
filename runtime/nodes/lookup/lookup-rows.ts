// A lookup's rows, as bytes in tables that threads can share. A row is made anew for each match, unless it is common.

import { isNumberKind, typeOf, type Columns, type Value } from '../../../model/values/column.ts';
import { IntIndex, type IndexMemory } from '../../rows/int-index.ts';
import { KeyTable, type TableMemory } from '../../rows/key-table.ts';
import { positionOf, type Position } from '../../rows/position.ts';
import type { RowCodec } from '../../rows/row-codec.ts';
import { cellSource, compile, rowSource } from '../../rows/row-shape.ts';
import { detached, TextSlicer } from '../../rows/text-slicer.ts';
import { ValueReader, ValueWriter } from '../../rows/value-bytes.ts';

/** What another thread needs to search them. */
export interface SharedRows {
  readonly table: TableMemory;
  readonly index: IndexMemory;
  readonly texts: readonly string[];
  readonly common: readonly number[];
  readonly isInOrder: boolean;
}

/**
 * A key leads to a reference: 0 for no row, the address of an entry, or the negated number of a common row, from 1. An
 * entry starts with one word. Where a key has one row, that is the room for it, or such a number. Where it has many, it is
 * the address of the row before, and the row's position comes first.
 */
const ROW = 1;
/** The first texts are kept as strings, and rows hold their numbers. A column with few values is then never decoded. */
const MOST_TEXTS = 32_768;
const LONGEST_TEXT = 64;
/** While the rows have only so many different contents, each is kept once, and as an object. */
const MOST_COMMON = 4096;
const MOST_COMMON_WORDS = 64;

export class LookupRows<Row> {
  /** A key that is no 32-bit integer is written here before each `find`. */
  readonly key = new ValueWriter();
  private readonly table: KeyTable;
  private readonly index: IntIndex;
  private readonly content = new ValueWriter();
  private readonly reader = new ValueReader(new TextSlicer(0));
  private readonly codec: RowCodec<Row>;
  private readonly texts: string[] = [];
  private readonly textNumbers = new Map<string, number>();
  /** The common rows' addresses, the rows themselves, and their numbers by their content. */
  private readonly common: number[] = [];
  private readonly commonRows: Row[] = [];
  private readonly commonNumbers = new KeyTable();
  private lastPosition?: Position;
  private isInOrder = true;

  constructor(columns: Columns<Row>, isShared: boolean) {
    const allocate = (bytes: number) => new (isShared ? SharedArrayBuffer : ArrayBuffer)(bytes);
    this.table = new KeyTable(allocate);
    this.index = new IntIndex(allocate);
    const { texts } = this;
    const isText = columns.map((column) => !isNumberKind(typeOf(column).kind));
    const puts = columns.map((column, at) => `writer.put(${isText[at] ? 'code' : ''}(${cellSource('row', column)}));`);
    const taken = rowSource(columns, (at) => `${isText[at] ? 'decode' : ''}(reader.take())`);
    const decode = (value: Value) => (typeof value === 'number' ? texts[value] : value);
    this.codec = {
      write: compile(`(writer, row) => { ${puts.join(' ')} }`, { code: (value: Value) => this.code(value) }),
      read: compile(`(reader) => ${taken}`, { decode }),
    };
  }

  get bytes(): number {
    return this.table.bytes + this.index.bytes;
  }

  /** The reference for an integer, or without one for what `key` holds. */
  find(int: number | undefined): number {
    const { table } = this;
    if (int !== undefined) return this.index.get(int);
    if (!table.find(this.key)) return 0;
    const first = table.words[table.at] ?? 0;
    return first < 0 ? first : table.address;
  }

  /** Makes this the one row of the key that `find` has just given `known` for. */
  set(int: number | undefined, known: number, row: Row): void {
    const { table, content } = this;
    content.at = 0;
    this.codec.write(content, row);
    const words = content.align();
    if (known > 0) table.moveTo(known);
    if (known > 0 && words <= (table.words[table.at] ?? 0)) {
      table.fill(ROW, content);
      return;
    }
    // A row that keeps growing must not leave an entry behind each time.
    const spare = known > 0 ? words >> 2 : 0;
    const common = known === 0 ? this.commonNumber() : 0;
    if (common === 0) this.store(int, words + spare, spare);
    else if (int !== undefined) this.index.set(int, -common);
    else {
      table.add(this.key, ROW);
      table.words[table.at] = -common;
    }
  }

  /** Adds to the many rows of that key. */
  append(int: number | undefined, known: number, row: Row, position: Position): void {
    if (this.lastPosition !== undefined && position < this.lastPosition) this.isInOrder = false;
    this.lastPosition = position;
    this.content.at = 0;
    this.content.put(position);
    this.codec.write(this.content, row);
    this.store(int, known, 0);
  }

  /** Keeps a row that no key leads to, and gives its reference. */
  keep(row: Row): number {
    const { table, content } = this;
    content.at = 0;
    this.codec.write(content, row);
    const words = content.align();
    const common = this.commonNumber();
    if (common !== 0) return -common;
    table.append(ROW + words);
    table.fill(ROW, content);
    return table.address;
  }

  one(reference: number): Row | undefined {
    if (reference > 0) return this.codec.read(this.open(reference));
    return reference < 0 ? this.commonRows[-reference - 1] : undefined;
  }

  /** In their one-partition order. */
  many(reference: number): Row[] {
    const found: { position: Position; row: Row }[] = [];
    for (let address = reference; address !== 0; address = this.table.words[this.table.at] ?? 0) {
      const reader = this.open(address);
      found.push({ position: positionOf(reader.take()), row: this.codec.read(reader) });
    }
    found.reverse();
    if (!this.isInOrder) found.sort((a, b) => (a.position < b.position ? -1 : a.position > b.position ? 1 : 0));
    return found.map(({ row }) => row);
  }

  /** After the last row. It may take so much more memory to make searches faster. */
  seal(mostBytes: number): SharedRows {
    const { table, index, texts, common, isInOrder } = this;
    index.seal(mostBytes);
    return { table: table.memory(), index: index.memory(), texts, common, isInOrder };
  }

  adopt({ table, index, texts, common, isInOrder }: SharedRows): void {
    this.table.adopt(table);
    this.index.adopt(index);
    this.isInOrder = isInOrder;
    for (const text of texts) this.texts.push(text);
    for (const address of common) this.addCommon(address);
  }

  /** Gives the content an entry, with spare words after it. */
  private store(int: number | undefined, firstWord: number, spareWords: number): void {
    const { table, content } = this;
    const words = ROW + content.align() + spareWords;
    if (int === undefined) table.add(this.key, words);
    else {
      table.append(words);
      this.index.set(int, table.address);
    }
    table.words[table.at] = firstWord;
    table.fill(ROW, content);
  }

  /** The content's number among the common rows, or 0. */
  private commonNumber(): number {
    const { table, content, common, commonNumbers: numbers } = this;
    if (common.length === MOST_COMMON || content.at > 4 * MOST_COMMON_WORDS) return 0;
    if (!numbers.find(content)) {
      table.append(ROW + content.align());
      table.fill(ROW, content);
      this.addCommon(table.address);
      numbers.add(content, 1);
      numbers.words[numbers.at] = common.length;
    }
    return numbers.words[numbers.at] ?? 0;
  }

  private addCommon(address: number): void {
    this.common.push(address);
    this.commonRows.push(this.codec.read(this.open(address)));
  }

  private open(address: number): ValueReader {
    const { table } = this;
    table.moveTo(address);
    return this.reader.open(table.page, 4 * (table.at + ROW));
  }

  private code(value: Value): Value {
    if (typeof value !== 'string' || value.length > LONGEST_TEXT) return value;
    const known = this.textNumbers.get(value);
    if (known !== undefined || this.texts.length === MOST_TEXTS) return known ?? value;
    const text = detached(value);
    this.textNumbers.set(text, this.texts.length);
    return this.texts.push(text) - 1;
  }
}
