// The median of one group at a time.

import { isExact, type ColumnType, type Present, type Value } from '../../../model/values/column.ts';
import * as exact from '../../../model/values/exact.ts';
import type { SpillSpace } from '../../flow/spill-space.ts';
import { asExact } from '../../rows/as-exact.ts';
import { partWriter, type PartWriter } from '../../rows/key-bytes.ts';
import { valueOrder, type ValueOrder } from '../../rows/value-order.ts';
import { RecordSorter } from '../../sort/record-sorter.ts';
import { RunMerge } from '../../sort/run-merge.ts';
import { OneGroup } from './accumulators.ts';

/** It learns the count from the group's parts, and is then given the values in rising order. It holds only two. */
export class MedianOfSorted extends OneGroup {
  private seen = 0;
  private low: Value = null;
  private high: Value = null;

  constructor(private readonly type: ColumnType) {
    super();
  }

  override start(): void {
    super.start();
    this.seen = 0;
    this.low = this.high = null;
  }

  add(_group: number, value: Present): void {
    if (this.seen === Math.floor((this.count - 1) / 2)) this.low = value;
    if (this.seen++ === Math.floor(this.count / 2)) this.high = value;
  }

  result(): Value {
    const { low, high } = this;
    if (low === null || high === null) return null;
    if (isExact(this.type)) return low === high ? low : exact.times(exact.plus(asExact(low), asExact(high)), 0.5);
    const sum = Number(low) + Number(high);
    // The two zeros sort as one, so which was in the middle must not show.
    return (Number.isFinite(sum) ? sum / 2 : Number(low) / 2 + Number(high) / 2) + 0;
  }
}

/** A group with more values goes to the sorter, which can spill. */
const MOST_IN_ARRAY = 1024;

/** It takes values in any order. Its result is asked for once. */
export class Median extends MedianOfSorted {
  private readonly values: Present[] = [];
  private readonly sorter: RecordSorter;
  private readonly write: PartWriter;
  private readonly order: ValueOrder;

  constructor(type: ColumnType, space: SpillSpace) {
    super(type);
    this.sorter = new RecordSorter(space);
    this.write = partWriter(type.kind);
    this.order = valueOrder(type.kind);
  }

  override add(_group: number, value: Present): void {
    this.count++;
    if (this.values.push(value) > MOST_IN_ARRAY) this.moveToSorter();
  }

  override result(): Value {
    if (this.count <= MOST_IN_ARRAY) {
      for (const value of this.values.splice(0).sort(this.order)) super.add(0, value);
      return super.result();
    }
    this.moveToSorter();
    const merge = new RunMerge(this.sorter.finish());
    for (let cursor = merge.next(); cursor; cursor = merge.next()) super.add(0, cursor.content().take() ?? 0);
    return super.result();
  }

  private moveToSorter(): void {
    const { sorter } = this;
    for (const value of this.values.splice(0)) {
      sorter.start();
      this.write(sorter.writer, value);
      sorter.endKey();
      sorter.endRank();
      sorter.writer.put(value);
      sorter.end();
    }
  }
}
