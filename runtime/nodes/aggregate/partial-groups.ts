// The first half of a hash aggregate. Groups gather in a table. When memory runs out, and at the end, they become
// records for a sort, so one group may have many. Noted values are records too, which rank after their group's own.

import type { Spillable } from '../../flow/spill-space.ts';
import { keyOf, type Key } from '../../rows/key-encoding.ts';
import { KeyTable } from '../../rows/key-table.ts';
import { ValueWriter } from '../../rows/value-bytes.ts';
import type { Subjob } from '../../run/subjob.ts';
import type { RecordSorter } from '../../sort/record-sorter.ts';
import type { Surroundings } from './accumulators.ts';
import { Groups, type AggregateSettings } from './groups.ts';
import { NotedValues } from './noted-values.ts';
import { withRecentGroups } from './recent-groups.ts';

const REPORT_EVERY = 32;
/** With the shorter lists that an accumulator has outgrown, which wait for the collector. */
const ACCUMULATOR_BYTES = 48;
/** The accumulators are on the heap, which is smaller than the machine. */
const MOST_BYTES = 512 * 1024 * 1024;

/** A group's entry in the table has these words. Its key's values come last. */
const NUMBER = 0;
const VALUE_WORDS = 1;
const VALUES = 2;

export class PartialGroups<In, Out> implements Spillable {
  private readonly key: Key<In>;
  private readonly table = new KeyTable();
  private readonly keyBytes = new ValueWriter();
  private readonly valueBytes = new ValueWriter();
  private readonly surroundings: Surroundings;
  private groups: Groups<In, Out>;
  /** Those of its accumulators that gather values. */
  private noted: NotedValues[] = [];
  private groupOf: (row: In) => number;
  /** Each group's entry. */
  private addresses: number[] = [];
  private rows = 0;
  private reportedBytes = 0;
  /** Once sums of doubles have spilled, each row is a group, so that the merge adds them one by one as memory would. */
  private keepsRowsApart = false;

  constructor(
    private readonly subjob: Subjob,
    private readonly settings: AggregateSettings<In, Out>,
    private readonly sorter: RecordSorter,
    isPooled: boolean,
  ) {
    this.key = keyOf<In>(settings.input, settings.groupBy);
    this.surroundings = { place: () => (isPooled ? subjob.position : this.rows), extraBytes: 0 };
    this.groups = this.newGroups();
    const keyColumns = settings.input.filter(({ name }) => settings.groupBy.includes(name));
    this.groupOf = withRecentGroups(keyColumns, this.findGroup);
  }

  add(row: In): void {
    this.groups.add(this.groupOf(row), row);
    if (++this.rows % REPORT_EVERY === 0) this.report();
  }

  spill(): void {
    const { table, sorter, groups, addresses } = this;
    const { writer } = sorter;
    this.subjob.spillSpace.release(this);
    sorter.sourceBytes = this.reportedBytes;
    for (const [group, address] of addresses.entries()) {
      this.startRecord(address);
      sorter.endRank();
      const valueWords = table.words[table.at + VALUE_WORDS] ?? 0;
      writer.putWords(table.words, table.at + VALUES, valueWords);
      for (const accumulator of groups.accumulators) accumulator.save(group, writer);
      sorter.end();
    }
    for (const noted of this.noted) noted.writeRecords(sorter, (group) => this.startRecord(addresses[group] ?? 0));
    table.clear();
    this.addresses = [];
    sorter.sourceBytes = this.reportedBytes = this.surroundings.extraBytes = 0;
    this.groupOf = this.findGroup;
    this.keepsRowsApart = groups.sumsDoubles;
    this.groups = this.newGroups();
  }

  private readonly findGroup = (row: In): number => {
    const { table, keyBytes } = this;
    keyBytes.at = 0;
    this.key.write(keyBytes, row);
    return table.find(keyBytes) && !this.keepsRowsApart ? (table.words[table.at + NUMBER] ?? 0) : this.startGroup(row);
  };

  private startRecord(address: number): void {
    this.table.moveTo(address);
    this.sorter.start();
    this.table.copyKey(this.sorter.writer);
    this.sorter.endKey();
  }

  private startGroup(row: In): number {
    const { table, valueBytes } = this;
    valueBytes.at = 0;
    for (const value of this.key.values(row)) valueBytes.put(value);
    const valueWords = valueBytes.align();
    table.add(this.keyBytes, VALUES + valueWords);
    const group = this.addresses.push(table.address) - 1;
    table.words[table.at + NUMBER] = group;
    table.words[table.at + VALUE_WORDS] = valueWords;
    table.fill(VALUES, valueBytes);
    this.groups.start(group);
    return group;
  }

  private report(): void {
    const onHeap = this.addresses.length * ACCUMULATOR_BYTES * (1 + this.settings.values.length);
    const notedBytes = this.noted.reduce((sum, { bytes }) => sum + bytes, 0);
    const bytes = this.table.bytesSoon + notedBytes + onHeap + this.surroundings.extraBytes;
    const grown = bytes - this.reportedBytes;
    if (grown <= 0) return;
    this.reportedBytes = bytes;
    if (bytes > MOST_BYTES) this.spill();
    else this.subjob.spillSpace.hold(this, grown);
  }

  private newGroups(): Groups<In, Out> {
    this.noted = [];
    return new Groups(this.settings, this.surroundings, (wanted) => {
      const noted = new NotedValues(wanted, this.surroundings);
      this.noted.push(noted);
      return noted;
    });
  }
}
