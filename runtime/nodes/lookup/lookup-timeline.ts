// The index of an as-of lookup: for each key, the spans of its rows in the order of their starts. Threads can share it.

import type { Value } from '../../../model/values/column.ts';
import { KeyTable, type TableMemory } from '../../rows/key-table.ts';
import { positionOf, type Position } from '../../rows/position.ts';
import { TextSlicer } from '../../rows/text-slicer.ts';
import { ValueReader, ValueWriter } from '../../rows/value-bytes.ts';
import type { Span, SpanRules } from './lookup-spans.ts';

/**
 * While it is loaded, a key's one word is the address of its last span. A span has the address of the one before, its
 * row's reference, and then as values its start, its end and its row's position.
 *
 * Once it is sealed, a key's word is the address of a list: a count, and then two addresses for each span. The second is
 * that of the span which ends last among those so far, and tells a search when to stop looking back.
 */
const REFERENCE = 1;
const VALUES = 2;
/** Making a span's values from its bytes costs more than the search, so that many are kept as they were made. */
const MOST_REMEMBERED = 32_768;

interface Entry extends Span {
  readonly address: number;
  readonly reference: number;
  readonly position: Position;
}

export class LookupTimeline<Row> {
  /** The key is written here before each `add` and `find`. */
  readonly key = new ValueWriter();
  private readonly table: KeyTable;
  private readonly content = new ValueWriter();
  private readonly reader = new ValueReader(new TextSlicer(0));
  private readonly remembered = new Map<number, Entry>();

  constructor(
    readonly rules: SpanRules<Row>,
    isShared: boolean,
  ) {
    this.table = new KeyTable((bytes) => new (isShared ? SharedArrayBuffer : ArrayBuffer)(bytes));
  }

  get bytes(): number {
    return this.table.bytes;
  }

  add({ start, end }: Span, reference: number, position: Position): void {
    const { table, content } = this;
    if (!table.find(this.key)) table.add(this.key, 1);
    const { words, at } = table;
    content.at = 0;
    for (const value of [start, end, position]) content.put(value);
    table.append(VALUES + content.align());
    table.fill(VALUES, content);
    table.words[table.at] = words[at] ?? 0;
    table.words[table.at + REFERENCE] = reference;
    words[at] = table.address;
  }

  /** After the last span. `onClash` is given a row that starts while another of its key holds. */
  seal(onClash?: (reference: number) => void): TableMemory {
    const { table, rules } = this;
    table.forEach(() => {
      const { words, at } = table;
      const entries: Entry[] = [];
      for (let address = words[at] ?? 0; address !== 0; address = table.words[table.at] ?? 0) {
        entries.push(this.entryAt(address));
      }
      entries.reverse().sort((a, b) => rules.order(a.start, b.start));
      const clash = onClash && rules.firstClash(entries);
      if (clash) onClash(clash.reference);
      words[at] = this.list(entries);
    });
    return table.memory();
  }

  adopt(memory: TableMemory): void {
    this.table.adopt(memory);
  }

  /** The references of the rows that hold at a moment, in their one-partition order. */
  find(value: Value): number[] {
    const { table, rules } = this;
    if (value === null || Number.isNaN(value) || !table.find(this.key)) return [];
    const moment = rules.momentOf(value);
    table.moveTo(table.words[table.at] ?? 0);
    const { words } = table;
    const first = table.at + 1;
    let low = 0;
    for (let high = words[table.at] ?? 0; low < high;) {
      const middle = (low + high) >>> 1;
      if (rules.order(this.recall(words[first + 2 * middle] ?? 0).start, moment) <= 0) low = middle + 1;
      else high = middle;
    }

    const found: Entry[] = [];
    for (let at = first + 2 * (low - 1); at >= first; at -= 2) {
      const entry = this.recall(words[at] ?? 0);
      if (rules.hasEnds) {
        if (rules.lastsTo(entry.end, moment)) found.push(entry);
        else if (words[at + 1] === entry.address || !rules.lastsTo(this.recall(words[at + 1] ?? 0).end, moment)) break;
      } else if (found[0] === undefined || rules.order(entry.start, found[0].start) === 0) found.push(entry);
      else break;
    }
    if (found.length > 1) found.sort(inArrivalOrder);
    return found.map(({ reference }) => reference);
  }

  private list(sorted: readonly Entry[]): number {
    const { table, rules } = this;
    table.append(1 + 2 * sorted.length);
    const { words } = table;
    let { at } = table;
    words[at++] = sorted.length;
    let longest: Entry | undefined;
    for (const entry of sorted) {
      if (longest === undefined || entry.end === null) longest = entry;
      else if (longest.end !== null && rules.order(entry.end, longest.end) >= 0) longest = entry;
      words[at++] = entry.address;
      words[at++] = longest.address;
    }
    return table.address;
  }

  private recall(address: number): Entry {
    let entry = this.remembered.get(address);
    if (entry === undefined) {
      entry = this.entryAt(address);
      if (this.remembered.size < MOST_REMEMBERED) this.remembered.set(address, entry);
    }
    return entry;
  }

  private entryAt(address: number): Entry {
    const reader = this.open(address);
    const reference = this.table.words[this.table.at + REFERENCE] ?? 0;
    return { address, reference, start: reader.take(), end: reader.take(), position: positionOf(reader.take()) };
  }

  private open(address: number): ValueReader {
    const { table } = this;
    table.moveTo(address);
    return this.reader.open(table.page, 4 * (table.at + VALUES));
  }
}

/** Addresses rise as spans are added. */
function inArrivalOrder(a: Entry, b: Entry): number {
  return a.position < b.position ? -1 : a.position > b.position ? 1 : a.address - b.address;
}
