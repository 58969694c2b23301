// The memory that sorts and queues share on one thread, and the file that they spill to beyond it.

import { randomUUID } from 'node:crypto';
import { closeSync, openSync, readSync, unlinkSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { JobError } from '../run/job-error.ts';
import { systemCause } from '../run/system-cause.ts';

/** Where a packed batch lies in the file. */
export interface Block {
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

  constructor(private readonly limit: number) {}

  /** Records memory taken, or given back if negative. Beyond the limit, the largest holder spills. */
  hold(holder: Spillable, bytes: number): void {
    this.held.set(holder, (this.held.get(holder) ?? 0) + bytes);
    this.heldBytes += bytes;
    if (this.heldBytes <= this.limit || bytes <= 0) return;
    const [largest] = [...this.held].reduce((most, entry) => (entry[1] > most[1] ? entry : most));
    this.release(largest);
    largest.spill();
  }

  release(holder: Spillable): void {
    this.heldBytes -= this.held.get(holder) ?? 0;
    this.held.delete(holder);
  }

  write(packed: ArrayBuffer): Block {
    const block = { offset: this.spilledBytes, length: packed.byteLength };
    this.transfer(writeSync, new Uint8Array(packed), block);
    this.spilledBytes += block.length;
    return block;
  }

  read(block: Block): ArrayBuffer {
    const packed = new ArrayBuffer(block.length);
    this.transfer(readSync, new Uint8Array(packed), block);
    return packed;
  }

  close(): void {
    if (this.file !== undefined) closeSync(this.file);
    this.file = undefined;
  }

  private transfer(
    move: (file: number, bytes: Uint8Array, at: number, length: number, position: number) => number,
    bytes: Uint8Array,
    { offset, length }: Block,
  ): void {
    try {
      const file = (this.file ??= openNameless());
      for (let done = 0; done < length;) {
        const moved = move(file, bytes, done, length - done, offset + done);
        if (moved === 0) throw new Error('the file ends early');
        done += moved;
      }
    } catch (error) {
      throw new JobError(`cannot spill rows to ${tmpdir()}: ${systemCause(error)}. TMPDIR names another folder.`);
    }
  }
}

/** A file with no name cannot be left behind, even by a kill. */
function openNameless(): number {
  const name = path.join(tmpdir(), `millrace-spill-${randomUUID()}`);
  const file = openSync(name, 'wx+', 0o600);
  unlinkSync(name);
  return file;
}
