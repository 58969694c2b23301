import type { Spillable, SpillSpace } from '../flow/spill-space.ts';
import { KeyTable, MOST_TABLE_BYTES } from '../rows/key-table.ts';
import { writePosition } from '../rows/position.ts';
import { ValueWriter } from '../rows/value-bytes.ts';
import { RecordSorter } from '../sort/record-sorter.ts';
import { changeWatch, RunMerge } from '../sort/run-merge.ts';
import { HEADER_WORDS, KEY_END } from '../sort/sorted-run.ts';

/** Any number of keys, each with the index of its first or last row. Beyond the memory, they go to a sort. */
export class SeenKeys implements Spillable {
  /** Write a key here, and then call `see`. */
  readonly key = new ValueWriter();
  hasSpilled = false;
  private readonly table = new KeyTable();
  private readonly sorter: RecordSorter;
  private reportedBytes = 0;

  constructor(
    private readonly space: SpillSpace,
    private readonly keep: 'first' | 'last',
  ) {
    this.sorter = new RecordSorter(space);
  }

  /** Whether the key is new. If it had spilled before this call, that means only new since then. */
  see(index: number): boolean {
    const { table, key } = this;
    const isNew = !table.find(key);
    if (isNew) table.add(key, 2);
    if (isNew || this.keep === 'last') table.page.view.setFloat64(4 * table.at, index);
    key.at = 0;
    if (isNew && table.bytesSoon > this.reportedBytes) this.report();
    return isNew;
  }

  spill(): void {
    const { table, sorter } = this;
    this.space.release(this);
    sorter.sourceBytes = table.bytes;
    table.forEach(() => {
      sorter.start();
      table.copyKey(sorter.writer);
      sorter.endKey();
      sorter.endRank();
      sorter.writer.put(table.page.view.getFloat64(4 * table.at));
      sorter.end();
    });
    sorter.sourceBytes = 0;
    this.forget();
    this.hasSpilled = true;
  }

  /** The number of keys. It is empty afterwards. */
  takeCount(): number {
    let count = this.hasSpilled ? 0 : this.table.size;
    if (!this.hasSpilled) this.forget();
    else for (const indexes = this.takeIndexes(); !indexes.next().done;) count++;
    return count;
  }

  /** Each key's index, in rising order. It is empty afterwards. `pause` is awaited now and then. */
  async takeRising(pause: () => Promise<void>): Promise<() => number | undefined> {
    const rising = new RecordSorter(this.space);
    let count = 0;
    for (const index of this.takeIndexes()) {
      rising.start();
      writePosition(rising.writer, index);
      rising.endKey();
      rising.endRank();
      rising.end();
      if (++count % 65_536 === 0) await pause();
    }
    const merge = new RunMerge(rising.finish());
    return () => {
      const cursor = merge.next();
      const at = 4 * ((cursor?.record ?? 0) + HEADER_WORDS);
      return cursor && cursor.page.view.getUint32(at) * 2 ** 32 + cursor.page.view.getUint32(at + 4);
    };
  }

  /** In the order of the keys. The sort is stable, so a key's records come as they were spilled. */
  private *takeIndexes(): Generator<number, void> {
    this.spill();
    this.hasSpilled = false;
    const [merge, isNewKey] = [new RunMerge(this.sorter.finish()), changeWatch(KEY_END)];
    let index: number | undefined;
    for (let cursor = merge.next(); cursor; cursor = merge.next()) {
      const isNew = isNewKey(cursor);
      if (isNew && index !== undefined) yield index;
      if (isNew || this.keep === 'last') index = Number(cursor.content().take());
    }
    if (index !== undefined) yield index;
  }

  forget(): void {
    this.table.clear();
    if (this.reportedBytes > 0) this.space.release(this);
    this.reportedBytes = 0;
  }

  private report(): void {
    // A few keys are not worth a spill, and a sorted aggregate has a few for each group.
    if (this.table.size < 16) return;
    const grown = this.table.bytesSoon - this.reportedBytes;
    this.reportedBytes += grown;
    if (this.table.bytes > MOST_TABLE_BYTES) this.spill();
    else this.space.hold(this, grown);
  }
}
