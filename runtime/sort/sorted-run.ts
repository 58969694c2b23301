// A run is a sorted series of records, in memory or on disk. A record is whole words: a header, a key, what breaks ties
// between equal keys, and then any content. Key and tie-breaker together are its rank.

import type { Block, SpillSpace } from '../flow/spill-space.ts';
import { ValueWriter, type BytePage } from '../rows/value-bytes.ts';

/** The header's words. Each says where a part ends, in words from the record's start. */
export const RECORD_END = 0;
export const KEY_END = 1;
export const RANK_END = 2;
export const HEADER_WORDS = 3;

/** It is plain data, which other threads can read if its memory is shared. */
export interface Run {
  /** Its bytes, or where they were spilled. */
  readonly store: ArrayBufferLike | Block;
  /** It is read in blocks of whole records. This has where each starts, and then where the last ends. */
  readonly offsets: readonly number[];
  /** Each block's first key, a byte to a character. */
  readonly firstKeys: readonly string[];
  /** How often its records have been merged. */
  readonly level: number;
}

const TOUCHED = 64;
const WRITE_BYTES = 1024 * 1024;

export function isSpilled(store: Run['store']): store is Block {
  return 'file' in store;
}

export function keyText({ bytes, words }: BytePage, record: number): string {
  return bytes.toString('latin1', 4 * (record + HEADER_WORDS), 4 * (record + (words[record + KEY_END] ?? 0)));
}

/** Takes a run's records in order. Nothing else may spill until it has ended, so that the run lies in one piece. */
export class RunWriter {
  private readonly out: ValueWriter;
  private readonly offsets: number[] = [];
  private readonly firstKeys: string[] = [];
  private length = 0;
  /** It is kept only so that V8 does not drop the loads. */
  private touched = 0;
  private blockEnd = 0;
  private firstPiece?: Block;

  /** `target` is memory that is large enough, or the space to spill to. */
  constructor(
    private readonly target: BytePage | SpillSpace,
    private readonly blockBytes: number,
    private readonly level = 0,
  ) {
    this.out = new ValueWriter('words' in target ? target : undefined);
  }

  add(page: BytePage, record: number): void {
    const words = page.words[record + RECORD_END] ?? 0;
    if (this.length >= this.blockEnd) this.startBlock(keyText(page, record));
    this.out.putWords(page.words, record, words);
    this.length += 4 * words;
  }

  /** For records that lie scattered. Touching the next few first lets the processor wait for them all at once. */
  addAll(page: BytePage, records: Int32Array): void {
    const { words } = page;
    for (let from = 0; from < records.length; from += TOUCHED) {
      const to = Math.min(from + TOUCHED, records.length);
      for (let at = from; at < to; at++) {
        const record = records[at] ?? 0;
        this.touched ^= words[record + (words[record + RECORD_END] ?? 0) - 1] ?? 0;
      }
      for (let at = from; at < to; at++) this.add(page, records[at] ?? 0);
    }
  }

  end(): Run {
    const { target, level, firstKeys, length } = this;
    const store = 'words' in target ? target.words.buffer : { ...this.spill(target), length };
    return { store, offsets: [...this.offsets, length], firstKeys, level };
  }

  private startBlock(firstKey: string): void {
    if (this.out.at >= WRITE_BYTES && !('words' in this.target)) this.spill(this.target);
    this.offsets.push(this.length);
    this.firstKeys.push(firstKey);
    // Longer runs have larger blocks, or their lists would fill the memory.
    this.blockEnd = this.length + this.blockBytes * 8 ** Math.min(this.level, 2);
  }

  private spill(space: SpillSpace): Block {
    const piece = space.write(this.out.bytes.subarray(0, this.out.at));
    this.out.at = 0;
    return (this.firstPiece ??= piece);
  }
}
