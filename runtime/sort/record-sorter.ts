import { blockBytes, pinRun } from '../flow/memory-budget.ts';
import type { Spillable, SpillSpace } from '../flow/spill-space.ts';
import { doubled } from '../rows/doubled.ts';
import { pageOf, ValueWriter } from '../rows/value-bytes.ts';
import { radixSort } from './radix-sort.ts';
import { RunMerge } from './run-merge.ts';
import { HEADER_WORDS, isSpilled, KEY_END, RANK_END, RECORD_END, RunWriter, type Run } from './sorted-run.ts';

/** A larger run would fall out of the processor's cache while it is sorted. It stays just below a power of two. */
const RUN_BYTES = 8 * 1024 * 1024 - 64 * 1024;
/** A merge holds a block of each run, so this many spilled runs are merged into one. */
const MOST_RUNS = 400;
/** What a record takes in the lists that are sorted. */
const SORTING_BYTES = 16;
const REPORT_EVERY = 32;

/**
 * Makes sorted runs of any number of records, which keep their order where ranks tie. To add one: `start`, write its key
 * to `writer`, `endKey`, write what breaks ties, `endRank`, write its content, and `end`.
 */
export class RecordSorter implements Spillable {
  readonly writer = new ValueWriter();
  /** While records with one key come in the order of their tie-breakers, those need not be looked at. */
  tiesAreInOrder = true;
  /** The size of a table that is being emptied into it. Runs must not stay in memory that the table still takes. */
  sourceBytes = 0;
  private runs: Run[] = [];
  /** Where each record of the current run starts, in words. */
  private records = new Int32Array(REPORT_EVERY);
  private record = 0;
  private count = 0;
  private reportedBytes = 0;

  constructor(
    private readonly space: SpillSpace,
    private readonly isShared = false,
  ) {}

  start(): void {
    const { writer } = this;
    writer.reserve(4 * HEADER_WORDS);
    this.record = writer.at >> 2;
    writer.at += 4 * HEADER_WORDS;
  }

  endKey(): void {
    this.mark(KEY_END);
  }

  endRank(): void {
    this.mark(RANK_END);
  }

  end(): void {
    this.mark(RECORD_END);
    if (this.count === this.records.length) this.records = doubled(this.records);
    this.records[this.count++] = this.record;
    if (this.writer.at >= RUN_BYTES) this.endRun(true);
    else if (this.count % REPORT_EVERY === 0) this.report();
  }

  spill(): void {
    this.endRun(false);
    this.letGo();
  }

  /** Gives all runs, and is empty again. */
  finish(): Run[] {
    this.space.release(this);
    this.endRun(true);
    this.letGo();
    return this.runs.splice(0);
  }

  private mark(part: number): void {
    const words = this.writer.align();
    this.writer.words[this.record + part] = words - this.record;
  }

  private report(): void {
    const grown = this.writer.bytes.length + SORTING_BYTES * this.records.length - this.reportedBytes;
    this.reportedBytes += grown;
    if (grown > 0) this.space.hold(this, grown);
  }

  private letGo(): void {
    this.writer.release();
    this.records = new Int32Array(REPORT_EVERY);
    this.reportedBytes = 0;
  }

  private endRun(mayStay: boolean): void {
    const { writer, space, count } = this;
    if (count === 0) return;
    const records = this.records.subarray(0, count);
    const page = pageOf(writer.words.buffer);
    radixSort(page, records, this.tiesAreInOrder ? KEY_END : RANK_END);
    const stays = mayStay && pinRun(space.budget, writer.at, this.sourceBytes);
    const target = stays ? pageOf(new (this.isShared ? SharedArrayBuffer : ArrayBuffer)(writer.at)) : space;
    const run = new RunWriter(target, blockBytes(space.budget));
    run.addAll(page, records);
    this.runs.push(run.end());
    this.count = writer.at = 0;
    this.mergeIfMany();
  }

  private mergeIfMany(): void {
    const newest = this.runs.slice(-MOST_RUNS);
    const level = newest[0]?.level ?? 0;
    if (newest.length < MOST_RUNS || !newest.every((run) => run.level === level && isSpilled(run.store))) return;
    const merge = new RunMerge(newest);
    const merged = new RunWriter(this.space, blockBytes(this.space.budget), level + 1);
    for (let cursor = merge.next(); cursor; cursor = merge.next()) merged.add(cursor.page, cursor.record);
    this.runs = [...this.runs.slice(0, -MOST_RUNS), merged.end()];
    this.mergeIfMany();
  }
}
