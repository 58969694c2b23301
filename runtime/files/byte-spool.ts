import { closeSync, readSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { fileError, type NamedFile } from './file-error.ts';
import { openNameless, temporaryFault } from './nameless-file.ts';

const MEMORY_BYTES = 2 * 1024 * 1024;
const CHUNK_BYTES = 256 * 1024;

/** Bytes kept for later: the first in memory, and the rest in a file with no name, which not even a kill leaves behind. */
export class ByteSpool {
  size = 0;
  private readonly start = Buffer.allocUnsafe(MEMORY_BYTES);
  private rest?: number;

  constructor(private readonly owner: NamedFile) {}

  append(bytes: Uint8Array): void {
    const fitting = bytes.subarray(0, Math.max(0, MEMORY_BYTES - this.size));
    if (fitting.length > 0) this.start.set(fitting, this.size);
    if (fitting.length < bytes.length) this.onDisk((file) => writeFileSync(file, bytes.subarray(fitting.length)));
    this.size += bytes.length;
  }

  /** Some of the bytes from an offset below `size`, in a buffer of their own. */
  read(offset: number): Buffer {
    const length = Math.min(CHUNK_BYTES, this.size - offset);
    if (offset < MEMORY_BYTES) return Buffer.from(this.start.subarray(offset, offset + length));
    const bytes = Buffer.allocUnsafe(length);
    const read = this.onDisk((file) => readSync(file, bytes, 0, length, offset - MEMORY_BYTES));
    if (read === 0) throw fileError(this.owner, `has lost a part that was kept in ${tmpdir()}.`);
    return bytes.subarray(0, read);
  }

  close(): void {
    if (this.rest !== undefined) closeSync(this.rest);
    this.rest = undefined;
  }

  private onDisk<Result>(use: (file: number) => Result): Result {
    try {
      return use((this.rest ??= openNameless('spool')));
    } catch (error) {
      throw fileError(this.owner, `cannot be kept in ${temporaryFault(error)}`);
    }
  }
}
