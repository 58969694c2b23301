// The memory that sorts, joins, aggregates, dedupes and queues share on one thread, and the file that they spill to.

import { closeSync, readSync, writeSync } from 'node:fs';

import { openNameless, temporaryFault } from '../files/nameless-file.ts';
import { JobError } from '../run/job-error.ts';
import { spillableBytes, type MemoryBudget } from './memory-budget.ts';

/** Where spilled bytes lie. Any thread can read them, since a descriptor belongs to the process. */
export interface Block {
  readonly file: number;
  readonly offset: number;
  readonly length: number;
}

/** Something that holds rows, and can move them all to the file. */
export interface Spillable {
  spill(): void;
}

export class SpillSpace {
  spilledBytes = 0;
  private readonly held = new Map<Spillable, number>();
  private heldBytes = 0;
  private file?: number;

  constructor(readonly budget: MemoryBudget) {}

  /** Records memory taken, or given back if negative. Beyond the limit, the largest holder spills. */
  hold(holder: Spillable, bytes: number): void {
    this.held.set(holder, (this.held.get(holder) ?? 0) + bytes);
    this.heldBytes += bytes;
    if (bytes <= 0 || this.heldBytes <= spillableBytes(this.budget)) return;
    const [largest] = [...this.held].reduce((most, entry) => (entry[1] > most[1] ? entry : most));
    this.release(largest);
    largest.spill();
  }

  release(holder: Spillable): void {
    this.heldBytes -= this.held.get(holder) ?? 0;
    this.held.delete(holder);
  }

  write(bytes: Uint8Array): Block {
    const file = (this.file ??= explained(() => openNameless('spill')));
    const block = { file, offset: this.spilledBytes, length: bytes.length };
    transfer(writeSync, bytes, block);
    this.spilledBytes += block.length;
    return block;
  }

  close(): void {
    if (this.file !== undefined) closeSync(this.file);
    this.file = undefined;
    this.held.clear();
  }
}

export function readBlock(block: Block, into = new ArrayBuffer(block.length)): ArrayBuffer {
  transfer(readSync, new Uint8Array(into), block);
  return into;
}

function transfer(
  move: (file: number, bytes: Uint8Array, at: number, length: number, position: number) => number,
  bytes: Uint8Array,
  { file, offset, length }: Block,
): void {
  explained(() => {
    for (let done = 0; done < length;) {
      const moved = move(file, bytes, done, length - done, offset + done);
      if (moved === 0) throw new Error('the file ends early');
      done += moved;
    }
  });
}

function explained<Result>(step: () => Result): Result {
  try {
    return step();
  } catch (error) {
    throw new JobError(`cannot spill rows to ${temporaryFault(error)}`);
  }
}
