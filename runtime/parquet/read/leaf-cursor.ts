// Walks the entries of one column in one row group. Pages are loaded between rows, so that a row is read without waiting.

import { MIB } from '../../../model/values/byte-units.ts';
import { beyondLimit, Damage, unsupported } from '../../binary/format-fault.ts';
import type { JsonBuilder } from '../../binary/json-builder.ts';
import { inMebibytes } from '../../binary/limits.ts';
import type { CellReading } from '../../binary/stored-cells.ts';
import type { SourceCell } from '../../records/record.ts';
import { bitWidthOf, PAGE_TYPES } from '../format.ts';
import type { ChunkPages, StoredPage } from './chunk-pages.ts';
import { encodingName, firstVersionPage, secondVersionPage, type DataPage } from './data-page.ts';
import { dictionaryValues, pageValues, type NextCell } from './page-values.ts';
import { Runs } from './runs.ts';
import type { Leaf } from './schema.ts';
import { required } from './thrift-struct.ts';

/** The unpacked bytes that the cursors of a row group hold together. */
export interface Held {
  bytes: number;
}

/** Takes one value from cursors, which must all be at this repetition level. */
export type Assembler = (json: JsonBuilder, repetition: number) => void;
export type CursorOf = (leaf: Leaf) => LeafCursor;

const MOST_HELD_BYTES = 2048 * MIB;
/** About what a dictionary's entry takes in memory, beside its bytes. */
const ENTRY_BYTES = 64;

export const outOfStep = () => new Damage('the columns do not agree on where rows and values lie');

export class LeafCursor {
  /** The levels of the next entry. After the last, the repetition is 0. */
  repetition = 0;
  definition = 0;
  private rowStarts = 0;
  private leftInPage = 0;
  private page: DataPage | undefined;
  private readonly waiting: DataPage[] = [];
  private repetitions: Runs | undefined;
  private definitions: Runs | undefined;
  private nextCell: NextCell | undefined;
  private dictionary: SourceCell[] = [];

  constructor(
    readonly leaf: Leaf,
    private readonly reading: CellReading,
    private readonly pages: ChunkPages,
    private unloaded: number,
    private readonly held: Held,
  ) {}

  /** How many rows can be read. A row of a list may go on in the next page. */
  get rowsLoaded(): number {
    return this.leaf.repetition > 0 && this.unloaded > 0 ? this.rowStarts - 1 : this.rowStarts;
  }

  get isFinished(): boolean {
    return this.unloaded === 0 && this.leftInPage === 0;
  }

  async loadPage(): Promise<void> {
    if (this.unloaded === 0) throw new Damage('there are fewer values than rows');
    const stored = await this.pages.next();
    const type = PAGE_TYPES[stored.header.count(1)];
    if (type === undefined) throw unsupported(`the page type number ${stored.header.count(1)}`);
    if (type === 'DICTIONARY_PAGE') this.readDictionary(stored);
    if (type === 'DATA_PAGE') this.add(firstVersionPage(stored, this.pages, this.leaf));
    if (type === 'DATA_PAGE_V2') this.add(secondVersionPage(stored, this.pages));
  }

  /** Moves past an entry. It is null if the value, or anything around it, is absent. */
  take(): SourceCell {
    if (this.page === undefined) throw outOfStep();
    // A page of nulls may lack even the header of its encoding.
    const cell = this.definition === this.leaf.definition ? (this.nextCell ??= this.valuesOf(this.page))() : null;
    if (this.repetition === 0) this.rowStarts--;
    if (--this.leftInPage > 0) this.readLevels();
    else this.turnPage();
    return cell;
  }

  takeAt(repetition: number): SourceCell {
    if (this.repetition !== repetition) throw outOfStep();
    return this.take();
  }

  private add(page: DataPage): void {
    if (page.entries > this.unloaded) throw new Damage('a page has more values than its column');
    if (page.entries === 0) return;
    this.hold(page.values.length);
    this.unloaded -= page.entries;
    this.rowStarts += runsOf(page.repetitions, this.leaf.repetition)?.countZeros(page.entries) ?? page.entries;
    this.waiting.push(page);
    if (this.page === undefined) this.turnPage();
  }

  private turnPage(): void {
    this.held.bytes -= this.page?.values.length ?? 0;
    this.page = this.waiting.shift();
    this.nextCell = undefined;
    this.repetition = 0;
    if (this.page === undefined) return;
    this.leftInPage = this.page.entries;
    this.repetitions = runsOf(this.page.repetitions, this.leaf.repetition);
    this.definitions = runsOf(this.page.definitions, this.leaf.definition);
    this.readLevels();
  }

  private readLevels(): void {
    this.repetition = this.repetitions?.next() ?? 0;
    this.definition = this.definitions?.next() ?? 0;
    if (this.definition > this.leaf.definition || this.repetition > this.leaf.repetition) {
      throw new Damage('a value lies deeper than the schema goes');
    }
  }

  private valuesOf({ values, encoding }: DataPage): NextCell {
    if (encoding.endsWith('_DICTIONARY')) return dictionaryValues(values, this.dictionary);
    return pageValues(values, encoding, this.leaf.storage, this.reading);
  }

  private readDictionary({ header, packed, size }: StoredPage): void {
    const details = required(header.struct(7));
    const [length, encoding] = [details.count(1), encodingName(details.count(2))];
    if (!encoding.startsWith('PLAIN')) throw unsupported(`the encoding ${encoding} for a dictionary`);
    if (length > 8 * size) throw new Damage('a dictionary claims more values than it has room for');
    this.hold(size + length * ENTRY_BYTES);
    const next = pageValues(this.pages.unpacked(packed, size), 'PLAIN', this.leaf.storage, this.reading);
    this.dictionary = [];
    while (this.dictionary.length < length) this.dictionary.push(next());
  }

  private hold(bytes: number): void {
    this.held.bytes += bytes;
    if (this.held.bytes <= MOST_HELD_BYTES) return;
    const what = `pages and dictionaries that need more than ${inMebibytes(MOST_HELD_BYTES)} at once`;
    throw beyondLimit(what, 'Declare fewer columns, or export it with smaller row groups.');
  }
}

function runsOf(bytes: Buffer, most: number): Runs | undefined {
  return most === 0 ? undefined : new Runs(bytes, bitWidthOf(most));
}
