// In the first half of a hash aggregate, a gathering function only notes its values. They then become records, which the
// sort puts in the order that the function needs: a list's by their rows' places, and the others by value.

import type { Value } from '../../../model/values/column.ts';
import { partWriter, type PartWriter } from '../../rows/key-bytes.ts';
import { KeyTable } from '../../rows/key-table.ts';
import { writePosition } from '../../rows/position.ts';
import { ValueWriter } from '../../rows/value-bytes.ts';
import type { RecordSorter } from '../../sort/record-sorter.ts';
import { Count, type Surroundings } from './accumulators.ts';
import type { Gathered } from './groups.ts';

/** An entry has these words, unless it is only counted as distinct: a double for how often it came, and its value. */
const TIMES = 0;
const VALUE_WORDS = 2;
const VALUE = 3;

/** As a count, it tells a median how many values will follow. */
export class NotedValues extends Count {
  /** Its keys are a group's number, the function's place from 1, and what ranks the value. */
  private readonly table = new KeyTable();
  private readonly key = new ValueWriter();
  private readonly content = new ValueWriter();
  private readonly writeRank: PartWriter;
  private readonly keepsValues: boolean;

  constructor(
    private readonly wanted: Gathered,
    surroundings: Surroundings,
  ) {
    super();
    this.keepsValues = wanted.function !== 'count-distinct';
    const byPlace: PartWriter = (key) => {
      writePosition(key, surroundings.place());
      // Were two rows ever to share a place, neither value may be lost.
      writePosition(key, this.table.size);
    };
    this.writeRank = wanted.function === 'list' ? byPlace : partWriter(wanted.type.kind);
  }

  get bytes(): number {
    return this.table.bytes;
  }

  override add(group: number, value: Value = null): void {
    const { table, key } = this;
    key.words[0] = group;
    key.words[1] = this.wanted.at + 1;
    key.at = 8;
    this.writeRank(key, value);
    const isKnown = table.find(key);
    if (!this.keepsValues) {
      if (!isKnown) table.add(key, 0);
      return;
    }
    super.add(group);
    if (!isKnown) this.addEntry(value);
    table.page.view.setFloat64(4 * (table.at + TIMES), isKnown ? this.times() + 1 : 1);
  }

  addNull(group: number): void {
    this.add(group, null);
  }

  /** `start` begins a record with a group's key. A record's content is its value and, in the next word, how often that came. */
  writeRecords(sorter: RecordSorter, start: (group: number) => void): void {
    const { table } = this;
    const { writer } = sorter;
    if (table.size > 0) sorter.tiesAreInOrder = false;
    table.forEach(() => {
      start(table.firstKeyWord());
      table.copyKey(writer, 1);
      sorter.endRank();
      if (this.keepsValues) {
        writer.putWords(table.words, table.at + VALUE, table.words[table.at + VALUE_WORDS] ?? 0);
        writer.put(this.times());
      }
      sorter.end();
    });
  }

  private times(): number {
    return this.table.page.view.getFloat64(4 * (this.table.at + TIMES));
  }

  private addEntry(value: Value): void {
    const { table, content } = this;
    content.at = 0;
    content.put(value);
    const words = content.align();
    table.add(this.key, VALUE + words);
    table.words[table.at + VALUE_WORDS] = words;
    table.fill(VALUE, content);
  }
}
