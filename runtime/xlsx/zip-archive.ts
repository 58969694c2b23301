// The zip archive that a workbook is. yauzl reads its directory. Parts are unpacked here, in large chunks and against
// their checksums, which yauzl does not look at.

import { pipeline, Readable } from 'node:stream';
import { crc32, createInflateRaw } from 'node:zlib';
import yauzl from 'yauzl';
import { MIB } from '../../model/values/byte-units.ts';
import { fileError } from '../files/file-error.ts';
import { openRanges, type FileRanges } from '../files/file-ranges.ts';
import type { SourceFile } from '../files/source-file.ts';
import { JobError } from '../run/job-error.ts';
import { OTHER_FORMATS, whyNoZip } from './other-formats.ts';

const CHUNK_BYTES = 64 * 1024;
const MOST_PARTS = 65_535;
/** Sheets pack to a tenth or a thirtieth of their size. A small part may pack as well as it likes. */
const MOST_RATIO = 200;
const SMALL_PART = 64 * MIB;
const STORED = 0;

export interface ZipArchive {
  readonly file: SourceFile;
  has(part: string): boolean;
  /** A part's content. Its checksum is known to be right only once it has been read to its end. */
  bytes(part: string, mostBytes: number): AsyncGenerator<Buffer>;
  close(): Promise<void>;
}

export function damaged(file: SourceFile, how: string): JobError {
  return fileError(file, `is damaged or cut short: ${how}. Get a new copy, or open it in Excel and save it again.`);
}

export async function openZip(file: SourceFile): Promise<ZipArchive> {
  const ranges = await openRanges(file);
  try {
    const fault = await whyNoZip(ranges);
    if (fault !== undefined) throw fileError(file, fault);
    const zip = await yauzl.fromRandomAccessReaderPromise(new RangeReader(ranges), ranges.size, {
      autoClose: false,
      decodeStrings: false,
    });
    if (zip.entryCount > MOST_PARTS) throw fileError(file, 'has more than 65,535 parts, which is the limit.');
    const entries = new Map<string, yauzl.Entry>();
    for await (const entry of zip.eachEntry()) entries.set(keyOf(entry.fileNameRaw.toString()), entry);
    return {
      file,
      has: (part) => entries.has(keyOf(part)),
      async *bytes(part, mostBytes) {
        const entry = entries.get(keyOf(part));
        if (entry === undefined) throw damaged(file, `its part ${part} is missing`);
        checkEntry(file, part, entry, mostBytes);
        try {
          const { fileDataStart } = await zip.readLocalFileHeaderPromise(entry, { minimal: true });
          yield* unpack(entry, readSpan(ranges, fileDataStart, entry.compressedSize));
        } catch (error) {
          throw error instanceof JobError
            ? error
            : damaged(file, `its part ${part} does not unpack to what was packed`);
        }
      },
      close: () => ranges.close(),
    };
  } catch (error) {
    await ranges.close();
    throw error instanceof JobError ? error : damaged(file, 'the list of its parts cannot be read');
  }
}

function keyOf(part: string): string {
  return part.replaceAll('\\', '/').replace(/^\//, '').toLowerCase();
}

function checkEntry(file: SourceFile, part: string, entry: yauzl.Entry, mostBytes: number): void {
  const { compressedSize, uncompressedSize } = entry;
  if (entry.isEncrypted()) throw fileError(file, OTHER_FORMATS.encrypted);
  if (!entry.canDecodeFileData()) throw damaged(file, `its part ${part} is packed in a way that workbooks are not`);
  const size = `has a part, ${part}, that unpacks to ${Math.ceil(uncompressedSize / MIB).toLocaleString('en')} MiB`;
  if (uncompressedSize > mostBytes) {
    throw fileError(file, `${size}. The limit is ${(mostBytes / MIB).toLocaleString('en')} MiB. Split the workbook.`);
  }
  if (uncompressedSize > SMALL_PART && uncompressedSize > compressedSize * MOST_RATIO) {
    throw fileError(file, `${size}, over ${MOST_RATIO} times its packed size. It is refused as a zip bomb.`);
  }
}

async function* unpack(entry: yauzl.Entry, packed: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  // A failure of either stream reaches whoever iterates the last.
  const inflated = () => pipeline(Readable.from(packed), createInflateRaw({ chunkSize: CHUNK_BYTES }), () => undefined);
  const chunks: AsyncIterable<Buffer> = entry.compressionMethod === STORED ? packed : inflated();
  let [size, checksum] = [0, 0];
  for await (const chunk of chunks) {
    size += chunk.length;
    if (size > entry.uncompressedSize) break;
    checksum = crc32(chunk, checksum);
    yield chunk;
  }
  if (size !== entry.uncompressedSize || checksum !== entry.crc32) throw new RangeError('wrong size or checksum');
}

async function* readSpan(ranges: FileRanges, start: number, length: number): AsyncGenerator<Buffer> {
  for (let at = 0; at < length; at += CHUNK_BYTES) yield ranges.read(start + at, Math.min(CHUNK_BYTES, length - at));
}

/** Enough for directories and headers, which are all that yauzl is asked for. */
class RangeReader extends yauzl.RandomAccessReader {
  constructor(private readonly ranges: FileRanges) {
    super();
  }

  override read(into: Buffer, offset: number, length: number, start: number, done: (error: Error | null) => void) {
    this.ranges.read(start, length).then((bytes) => {
      bytes.copy(into, offset);
      done(null);
    }, done);
  }
}
