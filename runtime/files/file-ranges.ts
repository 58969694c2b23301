// Any part of a file, for formats whose index stands at their end.

import { open, rm, type FileHandle } from 'node:fs/promises';
import { accessError, fileError } from './file-error.ts';
import { isGzip } from './file-signature.ts';
import { temporaryName } from './nameless-file.ts';
import type { SourceFile } from './source-file.ts';

export interface FileRanges {
  readonly size: number;
  /** Exactly these bytes, in a buffer of their own. A range beyond the end is a JobError, and allocates nothing. */
  read(start: number, length: number): Promise<Buffer>;
  close(): Promise<void>;
}

/** What is not a plain file on disk, such as gzip or standard input, is first copied to a temporary one. */
export async function openRanges(file: SourceFile): Promise<FileRanges> {
  const explained = (error: unknown) => Promise.reject(accessError(file, 'read', error));
  const handle = (await openPlain(file).catch(explained)) ?? (await openCopy(file).catch(explained));
  const { size } = await handle.stat();
  const cutShort = () => fileError(file, 'is damaged or cut short: it points beyond its own end.');
  return {
    size,
    async read(start, length) {
      if (!(start >= 0 && length >= 0 && start + length <= size)) throw cutShort();
      const bytes = Buffer.allocUnsafeSlow(length);
      for (let at = 0; at < length;) {
        const { bytesRead } = await handle.read(bytes, at, length - at, start + at).catch(explained);
        if (bytesRead === 0) throw cutShort();
        at += bytesRead;
      }
      return bytes;
    },
    close: () => handle.close(),
  };
}

async function openPlain({ path }: SourceFile): Promise<FileHandle | undefined> {
  if (path === undefined) return undefined;
  const handle = await open(path);
  const { buffer } = await handle.read(Buffer.alloc(2), 0, 2, 0);
  if (!isGzip(buffer)) return handle;
  await handle.close();
  return undefined;
}

async function openCopy(file: SourceFile): Promise<FileHandle> {
  const path = temporaryName('copy');
  const handle = await open(path, 'wx+', 0o600);
  try {
    // With its name gone, the copy lasts only while it is open, even after a kill.
    await rm(path);
    for await (const chunk of file.bytes()) await handle.writeFile(chunk);
    return handle;
  } catch (error) {
    await handle.close();
    throw error;
  }
}
