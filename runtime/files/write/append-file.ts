// Appending cannot be done in one step, as a rename can. So a note tells later runs what was being added, and they take
// back a part that a kill has left. A copy of the whole file would lose what other programs append meanwhile.

import { createReadStream } from 'node:fs';
import { lstat, open, readdir, readFile, rm, truncate, writeFile } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { noteOf, stagedOf } from './staging-name.ts';

/** The bytes of `staged` from `start` on were to follow the first `size` bytes of `file`. */
interface Append {
  readonly file: string;
  readonly inode: string;
  readonly size: number;
  readonly staged: string;
  readonly start: number;
}

/**
 * Adds `closing` and a staged file to the end of another, without its first `headBytes` unless that is empty. A failure
 * takes both off again.
 */
export async function appendFile(staged: string, file: string, headBytes: number, closing?: Uint8Array): Promise<void> {
  const handle = await open(file, 'a');
  try {
    const { size } = await handle.stat();
    try {
      if (closing) await handle.appendFile(closing);
      const { start } = await noteAppend(staged, file, headBytes);
      const pieces: AsyncIterable<Buffer> = createReadStream(staged, { start });
      for await (const piece of pieces) await handle.appendFile(piece);
      await handle.sync();
    } catch (error) {
      // Windows does not let a handle that appends cut its file.
      await truncate(file, size).catch(() => undefined);
      throw error;
    }
  } finally {
    await handle.close();
    await rm(noteOf(staged), { force: true, maxRetries: 3 }).catch(() => undefined);
  }
}

export async function noteAppend(staged: string, file: string, headBytes: number): Promise<Append> {
  const found = await lstat(file, { bigint: true });
  const [inode, size] = [String(found.ino), Number(found.size)];
  const start = size === 0 ? 0 : headBytes;
  await writeFile(noteOf(staged), JSON.stringify([relative(dirname(staged), file), inode, size, start]), {
    flag: 'wx',
  });
  return { file, inode, size, staged, start };
}

/** Undefined for any other file, and for a note that is not whole, since then nothing has been appended. */
export async function readNote(note: string): Promise<Append | undefined> {
  const staged = stagedOf(note);
  if (staged === undefined) return undefined;
  try {
    const noted: unknown = JSON.parse(await readFile(note, 'utf8'));
    const [name = '', inode = '', size, start] = Array.isArray(noted) ? noted.map(String) : [];
    return { file: join(dirname(note), name), inode, size: Number(size), staged, start: Number(start) };
  } catch {
    return undefined;
  }
}

/** The appends to a file that are under way, or were when their runs were killed. */
export async function appendsTo(file: string): Promise<Append[]> {
  const names = await readdir(dirname(file)).catch(() => []);
  const notes = names.filter((name) => stagedOf(name) !== undefined).map((name) => join(dirname(file), name));
  return (await Promise.all(notes.map(readNote))).flatMap((append) => (append?.file === file ? [append] : []));
}

/** How many bytes the file ends with, if they are some of those to be added but not all, and otherwise 0. */
export async function partialBytes({ file, inode, size, staged, start }: Append): Promise<number> {
  try {
    const [target, source] = [await lstat(file, { bigint: true }), await lstat(staged)];
    const added = Number(target.size) - size;
    if (String(target.ino) !== inode || !target.isFile() || !(added > 0 && added < source.size - start)) return 0;
    return (await digestOf(file, size, added)) === (await digestOf(staged, start, added)) ? added : 0;
  } catch {
    return 0;
  }
}

async function digestOf(file: string, start: number, length: number): Promise<string> {
  const hash = (await import('node:crypto')).createHash('sha256');
  const pieces: AsyncIterable<Buffer> = createReadStream(file, { start, end: start + length - 1 });
  for await (const piece of pieces) hash.update(piece);
  return hash.digest('hex');
}
