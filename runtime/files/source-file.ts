import { closeSync, openSync, readSync } from 'node:fs';
import { accessError, type NamedFile } from './file-error.ts';
import { isGzip } from './file-signature.ts';

/** A file to read, wherever it is kept. */
export interface SourceFile extends NamedFile {
  /** Its content from the start, unpacked if it is gzip. Detection may read a file more than once. */
  bytes(): AsyncIterable<Buffer>;
  /** Where it lies on disk, if it does. */
  readonly path?: string;
}

const CHUNK_BYTES = 256 * 1024;

export function localFile(file: NamedFile, path: string): SourceFile {
  return { ...file, path, bytes: () => readLocal(file, path) };
}

async function* readLocal(file: NamedFile, path: string): AsyncGenerator<Buffer> {
  try {
    const descriptor = openSync(path, 'r');
    try {
      const start = Buffer.alloc(2);
      readSync(descriptor, start, 0, 2, 0);
      // The content decides, since browsers unpack a download and leave its name.
      yield* isGzip(start) ? unpacked(chunksOf(descriptor)) : chunksOf(descriptor);
    } finally {
      closeSync(descriptor);
    }
  } catch (error) {
    throw accessError(file, 'read', error);
  }
}

/** The system reads ahead by itself, and a read on another thread would only wait for a core that the job is using. */
function* chunksOf(descriptor: number): Generator<Buffer> {
  for (let offset = 0; ;) {
    const chunk = Buffer.allocUnsafeSlow(CHUNK_BYTES);
    const length = readSync(descriptor, chunk, 0, CHUNK_BYTES, offset);
    if (length === 0) return;
    offset += length;
    yield chunk.subarray(0, length);
  }
}

async function* unpacked(chunks: Generator<Buffer>): AsyncGenerator<Buffer> {
  const [{ pipeline, Readable }, { createGunzip }] = await Promise.all([import('node:stream'), import('node:zlib')]);
  const stored = Readable.from(chunks, { objectMode: false });
  try {
    // A failure of either stream reaches whoever iterates the last.
    yield* pipeline(stored, createGunzip({ chunkSize: CHUNK_BYTES }), () => undefined);
  } finally {
    // The stream must not read on once the file is closed.
    chunks.return(undefined);
  }
}
