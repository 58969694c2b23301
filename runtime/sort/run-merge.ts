import { readBlock } from '../flow/spill-space.ts';
import { firstWhere } from '../rows/first-where.ts';
import { renewed } from '../rows/renewed.ts';
import { pageOf, ValueReader, type BytePage } from '../rows/value-bytes.ts';
import { HEADER_WORDS, isSpilled, KEY_END, keyText, RANK_END, RECORD_END, type Run } from './sorted-run.ts';

/** The keys from one up to another, as `keyText` has them. A missing end is open. */
export interface KeyRange {
  readonly from?: string;
  readonly to?: string;
}

/** Walks the records of a run that are in a range. */
export class RunCursor {
  page: BytePage;
  /** The current record's first word. */
  record = 0;
  isDone = false;
  /** The first two words of its rank, which settle most comparisons. */
  private first = 0;
  private second = 0;
  private blockEnd = 0;
  private block: number;
  private readonly lastBlock: number;
  private readonly reader = new ValueReader();

  /** Ties go to the lower `index`. */
  constructor(
    private readonly run: Run,
    private readonly range: KeyRange,
    private readonly index: number,
  ) {
    const { store, firstKeys } = run;
    this.page = pageOf(isSpilled(store) ? new ArrayBuffer(0) : store);
    // The block before the first that starts in the range may end in it.
    this.block = (range.from === undefined ? 0 : Math.max(0, countBelow(firstKeys, range.from) - 1)) - 1;
    this.lastBlock = (range.to === undefined ? firstKeys.length : countBelow(firstKeys, range.to)) - 1;
    this.nextBlock();
    if (range.from !== undefined && !this.isDone) this.record = this.seek(range.from);
    this.arrive();
  }

  /** A reader of the current record's content. */
  content(): ValueReader {
    this.reader.at = 4 * (this.record + this.header(RANK_END));
    return this.reader;
  }

  /** The current record's rank, a byte to a character. */
  rank(): string {
    return this.page.bytes.toString('latin1', 4 * (this.record + HEADER_WORDS), this.content().at);
  }

  header(word: number): number {
    return this.page.words[this.record + word] ?? 0;
  }

  step(): void {
    this.record += this.header(RECORD_END);
    this.arrive();
  }

  precedes(other: RunCursor): boolean {
    if (this.isDone || other.isDone) return other.isDone;
    if (this.first !== other.first) return this.first < other.first;
    if (this.second !== other.second) return this.second < other.second;
    const length = this.header(RANK_END);
    const otherLength = other.header(RANK_END);
    const { view } = this.page;
    const otherView = other.page.view;
    for (let word = HEADER_WORDS + 2; word < length && word < otherLength; word++) {
      const own = view.getUint32(4 * (this.record + word));
      const others = otherView.getUint32(4 * (other.record + word));
      if (own !== others) return own < others;
    }
    return length === otherLength ? this.index < other.index : length < otherLength;
  }

  private arrive(): void {
    while (this.record === this.blockEnd && !this.isDone) this.nextBlock();
    if (this.isDone) return;
    const { view } = this.page;
    const at = 4 * (this.record + HEADER_WORDS);
    const words = this.header(RANK_END) - HEADER_WORDS;
    // With the top bit flipped, they compare as signed numbers, which need no boxing.
    this.first = (words > 0 ? view.getInt32(at) : 0) ^ 0x80000000;
    this.second = (words > 1 ? view.getInt32(at + 4) : 0) ^ 0x80000000;
  }

  private nextBlock(): void {
    this.isDone = ++this.block > this.lastBlock;
    const { store, offsets } = this.run;
    if (this.isDone) {
      // A pool opens every run anew for each slice, and would leave all their blocks to the collector.
      const { buffer } = this.page.words;
      if (isSpilled(store) && buffer instanceof ArrayBuffer && buffer.byteLength > 0) renewed(buffer);
      return;
    }
    const [start = 0, end = 0] = offsets.slice(this.block, this.block + 2);
    if (isSpilled(store)) {
      const length = end - start;
      const { buffer } = this.page.words;
      const memory =
        buffer instanceof ArrayBuffer && buffer.byteLength >= length ? buffer : new ArrayBuffer(length + 1024);
      readBlock({ file: store.file, offset: store.offset + start, length }, memory);
      if (memory !== buffer) this.page = pageOf(memory);
    }
    this.record = isSpilled(store) ? 0 : start / 4;
    this.blockEnd = this.record + (end - start) / 4;
    this.reader.open(this.page);
    if (this.range.to !== undefined && this.block === this.lastBlock) this.blockEnd = this.seek(this.range.to);
  }

  /** The first record in the rest of the block whose key is not below this one, or the block's end. */
  private seek(key: string): number {
    const { page } = this;
    const records: number[] = [];
    for (let at = this.record; at < this.blockEnd; at += page.words[at + RECORD_END] ?? 0) records.push(at);
    return records[firstWhere(records.length, (at) => keyText(page, records[at] ?? 0) >= key)] ?? this.blockEnd;
  }
}

function countBelow(sorted: readonly string[], key: string): number {
  return firstWhere(sorted.length, (at) => (sorted[at] ?? '') >= key);
}

/** The records of several runs, by rank. Ties go to the earlier run. */
export class RunMerge {
  /** A tournament: each match keeps its loser, so that the winner's successor plays only once on each level. */
  private readonly losers: number[] = [];
  private readonly cursors: readonly RunCursor[];
  private winner: number;
  private hasStarted = false;

  constructor(runs: readonly Run[], range: KeyRange = {}) {
    this.cursors = runs.map((run, index) => new RunCursor(run, range, index)).filter(({ isDone }) => !isDone);
    this.losers = this.cursors.map(() => 0);
    this.winner = this.cursors.length > 0 ? this.play(1) : 0;
  }

  /** A cursor on the next record. It holds until the next call. */
  next(): RunCursor | undefined {
    const { cursors, losers } = this;
    let { winner } = this;
    let best = cursors[winner];
    if (best === undefined || best.isDone) return undefined;
    if (this.hasStarted) {
      best.step();
      for (let match = (winner + cursors.length) >> 1; match > 0; match >>= 1) {
        const loser = losers[match] ?? 0;
        const rival = cursors[loser];
        if (!rival?.precedes(best)) continue;
        losers[match] = winner;
        winner = loser;
        best = rival;
      }
      this.winner = winner;
    }
    this.hasStarted = true;
    return best.isDone ? undefined : best;
  }

  private play(match: number): number {
    const { cursors } = this;
    if (match >= cursors.length) return match - cursors.length;
    const [left, right] = [this.play(2 * match), this.play(2 * match + 1)];
    const [a, b] = [cursors[left], cursors[right]];
    const leftWins = a && b && a.precedes(b);
    this.losers[match] = leftWins ? right : left;
    return leftWins ? left : right;
  }
}

/** Tells when a part of the records changes from one to the next: `KEY_END` for their keys, `RANK_END` for their ranks. */
export function changeWatch(part: typeof KEY_END | typeof RANK_END): (cursor: RunCursor) => boolean {
  const last: number[] = [];
  let lastLength = -1;
  return (cursor) => {
    const { words } = cursor.page;
    const start = cursor.record + HEADER_WORDS;
    const length = cursor.header(part) - HEADER_WORDS;
    let differs = length !== lastLength;
    lastLength = length;
    for (let at = 0; at < length; at++) {
      const word = words[start + at] ?? 0;
      differs ||= word !== last[at];
      last[at] = word;
    }
    return differs;
  };
}
