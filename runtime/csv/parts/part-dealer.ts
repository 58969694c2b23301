// Partition 0's side of reading one file with a pool. It deals parts to whichever partition is least busy, and then goes
// through all of them in file order: it reads its own, and of the others the records that were not plain. So rejects,
// line numbers, notes and the first error are exactly those of one reader.

import { partBytes } from '../../flow/memory-budget.ts';
import type { Stage, Subjob } from '../../run/subjob.ts';
import type { Layout } from '../layout/layout.ts';
import { OVERREAD_BYTES, type Stretch } from '../plain/plain-records.ts';
import type { RecordParser } from '../read/record-parser.ts';
import type { PartMail, Report } from './part-helper.ts';
import { lastRecordEnd } from './record-cut.ts';

export interface Part {
  readonly bytes: Buffer;
  readonly base: number;
  /** What another partition has passed on of it. Undefined until that has reported. */
  stretches?: readonly Stretch[];
}

interface DealtFile {
  readonly name: string;
  readonly parser: RecordParser;
  /** Reads the records of a part that its stretches leave out. */
  readonly read: (part: Part) => Promise<void>;
}

interface Helper {
  readonly partition: number;
  readonly unreported: Part[];
  /** What it was last told of. */
  parser?: RecordParser;
  precedents?: number;
}

/** So that a helper has work while partition 0 is busy with a part. */
const HELPER_PARTS = 3;
/** Partition 0 stays further behind, so that it seldom waits for a report. */
const OWN_PARTS = 5;

export class PartDealer {
  private readonly partBytes: number;
  private readonly helpers = new Map<number, Helper>();
  /** In file order. */
  private readonly parts: { part: Part; isOwn: boolean }[] = [];
  private readonly spare: ArrayBufferLike[] = [];

  constructor(
    private readonly subjob: Subjob,
    private readonly mail: PartMail,
    private readonly stage: Stage,
  ) {
    this.partBytes = partBytes(subjob.spillSpace.budget);
  }

  /** In the others, a cut between records cannot be told from the quotes alone. */
  static suits({ backslashes, comment, crEndsLines }: Layout): boolean {
    return !backslashes && comment === undefined && !crEndsLines;
  }

  /** Takes the whole records of a chunk, as far as it can tell them, and gives how many bytes they have. */
  async deal({ bytes, base }: Part, file: DealtFile): Promise<number> {
    for (let dealt = 0; ;) {
      const next = bytes.subarray(dealt, dealt + this.partBytes);
      const length = lastRecordEnd(next, file.parser.layout);
      if (length === 0) return dealt;
      this.dealPart(next.subarray(0, length), base + dealt, file);
      await this.follow(file.read, false);
      if (dealt + next.length === bytes.length) return dealt + length;
      dealt += length;
    }
  }

  /** Goes through all parts that have been dealt. */
  finish(read: DealtFile['read']): Promise<void> {
    return this.follow(read, true);
  }

  /** After the last file. */
  end(): void {
    this.mail.tasks.postToAll(null, 1);
  }

  private dealPart(bytes: Buffer, base: number, { parser, name }: DealtFile): void {
    this.hearAll();
    const memory = this.spare.pop() ?? new SharedArrayBuffer(this.partBytes + OVERREAD_BYTES);
    const part: Part = { bytes: Buffer.from(memory, 0, bytes.length), base };
    part.bytes.set(bytes);
    const helper = this.freeHelper();
    this.parts.push({ part, isOwn: helper === undefined });
    if (helper === undefined) {
      part.stretches = [];
      return;
    }
    const isNewFile = helper.parser !== parser;
    const file = isNewFile ? { name, layout: parser.layout } : undefined;
    const decided = isNewFile || helper.precedents !== parser.precedents.count ? parser.decided : undefined;
    Object.assign(helper, { parser, precedents: parser.precedents.count }).unreported.push(part);
    this.mail.tasks.post(helper.partition, { bytes: part.bytes, base, file, decided });
  }

  /** Goes through parts in file order, until more should be dealt first, or with `all`, until none is left. */
  private async follow(read: DealtFile['read'], all: boolean): Promise<void> {
    for (let first = this.parts[0]; first && (all || !this.wantsMore(first.part)); first = this.parts[0]) {
      if (first.part.stretches === undefined) {
        this.hear(await this.mail.reports.take(this.stage));
        continue;
      }
      await read(first.part);
      this.parts.shift();
      this.spare.push(first.part.bytes.buffer);
    }
  }

  private wantsMore(first: Part): boolean {
    this.hearAll();
    if (this.parts.length >= 2 * OWN_PARTS * this.subjob.transport.partitions) return false;
    if (first.stretches !== undefined && this.helpers.size === 0) return false;
    return this.ownParts() < OWN_PARTS || this.freeHelper() !== undefined;
  }

  /** Until partition 0 is far enough behind, it takes its turn like the others. */
  private freeHelper(): Helper | undefined {
    let least: Helper | undefined;
    for (const helper of this.helpers.values())
      if (helper.unreported.length < (least?.unreported.length ?? HELPER_PARTS)) least = helper;
    return least && least.unreported.length < this.ownParts() ? least : undefined;
  }

  private ownParts(): number {
    return this.parts.filter(({ isOwn }) => isOwn).length;
  }

  private hearAll(): void {
    for (let report = this.mail.reports.poll(); report; report = this.mail.reports.poll()) this.hear(report);
  }

  private hear({ from, stretches }: Report): void {
    const part = this.helpers.get(from)?.unreported.shift();
    if (part) part.stretches = stretches;
    else this.helpers.set(from, { partition: from, unreported: [] });
  }
}
