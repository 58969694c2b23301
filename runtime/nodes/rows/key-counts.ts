import type { Spillable, SpillSpace } from '../../flow/spill-space.ts';
import { KeyTable, MOST_TABLE_BYTES } from '../../rows/key-table.ts';
import { writePosition } from '../../rows/position.ts';
import { ValueWriter } from '../../rows/value-bytes.ts';
import { RecordSorter } from '../../sort/record-sorter.ts';
import { changeWatch, RunMerge } from '../../sort/run-merge.ts';
import { KEY_END } from '../../sort/sorted-run.ts';

/** A few keys are not worth a spill. */
const LEAST_SPILLED = 16;
const RECORDS_BETWEEN_PAUSES = 65_536;

/** Tells each row how many before it had its key. Once the keys outgrow the memory, the answers wait for a sort. */
export class KeyCounts implements Spillable {
  /** Write a key here, and then call `count`. */
  readonly key = new ValueWriter();
  private readonly table = new KeyTable();
  /** By key: its count at the spill, negated, and then the index of each row that waits. */
  private readonly sorter: RecordSorter;
  private hasSpilled = false;
  private waiting = 0;
  private reportedBytes = 0;

  constructor(private readonly space: SpillSpace) {
    this.sorter = new RecordSorter(space);
  }

  /** Undefined if the row must wait. */
  count(): number | undefined {
    const { table, key, sorter } = this;
    if (this.hasSpilled) {
      const words = key.align();
      sorter.start();
      sorter.writer.putWords(key.words, 0, words);
      endRecord(sorter, this.waiting++);
      key.at = 0;
      return undefined;
    }
    const isNew = !table.find(key);
    if (isNew) table.add(key, 2);
    const earlier = isNew ? 0 : table.page.view.getFloat64(4 * table.at);
    table.page.view.setFloat64(4 * table.at, earlier + 1);
    key.at = 0;
    if (table.bytes > this.reportedBytes && table.size >= LEAST_SPILLED) this.report();
    return earlier;
  }

  spill(): void {
    const { table, sorter } = this;
    this.space.release(this);
    this.hasSpilled = true;
    table.forEach(() => {
      sorter.start();
      table.copyKey(sorter.writer);
      endRecord(sorter, -table.page.view.getFloat64(4 * table.at));
    });
    table.clear();
  }

  /** The answers for the rows that wait, in their order. Undefined if none does. */
  async finish(pause: () => Promise<void>): Promise<(() => number) | undefined> {
    this.space.release(this);
    this.table.clear();
    if (this.waiting === 0) return undefined;
    const [byKey, isNewKey] = [new RunMerge(this.sorter.finish()), changeWatch(KEY_END)];
    const byIndex = new RecordSorter(this.space);
    let [earlier, records] = [0, 0];
    for (let cursor = byKey.next(); cursor; cursor = byKey.next()) {
      if (isNewKey(cursor)) earlier = 0;
      const index = Number(cursor.content().take());
      if (index < 0) earlier = -index;
      else {
        byIndex.start();
        writePosition(byIndex.writer, index);
        endRecord(byIndex, earlier++);
      }
      if (++records % RECORDS_BETWEEN_PAUSES === 0) await pause();
    }
    const answers = new RunMerge(byIndex.finish());
    return () => Number(answers.next()?.content().take());
  }

  private report(): void {
    const grown = this.table.bytes - this.reportedBytes;
    this.reportedBytes += grown;
    if (this.table.bytes > MOST_TABLE_BYTES) this.spill();
    else this.space.hold(this, grown);
  }
}

function endRecord(sorter: RecordSorter, content: number): void {
  sorter.endKey();
  sorter.endRank();
  sorter.writer.put(content);
  sorter.end();
}
