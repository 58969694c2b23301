// The pages of one column in one row group, fetched and unpacked one at a time.

import { crc32 } from 'node:zlib';
import { ByteReader } from '../../binary/byte-reader.ts';
import { beyondLimit, Damage, Overrun, unsupported } from '../../binary/format-fault.ts';
import { inMebibytes, MOST_BLOCK_BYTES } from '../../binary/limits.ts';
import { unpack, type Packing } from '../../binary/unpack.ts';
import type { FileRanges } from '../../files/file-ranges.ts';
import { CODECS, type Codec } from '../format.ts';
import { ThriftStruct } from './thrift-struct.ts';

export interface ChunkSource {
  readonly read: FileRanges['read'];
  readonly dataEnd: number;
}

export interface StoredPage {
  readonly header: ThriftStruct;
  readonly packed: Buffer;
  /** Once it is unpacked. */
  readonly size: number;
}

const READ_AHEAD = 64 * 1024;
const HEADER_GUESS = 256;

const PACKINGS: Partial<Record<Codec, Packing>> = {
  SNAPPY: 'snappy',
  GZIP: 'gzip',
  BROTLI: 'brotli',
  LZ4: 'Hadoop lz4',
  LZ4_RAW: 'lz4',
  ZSTD: 'zstd',
};

export class ChunkPages {
  private readonly packing: Packing | undefined;
  private at: number;
  /** What has been read from `at` on. */
  private ahead: Buffer = Buffer.alloc(0);
  /** Only a hint, since old writers got it wrong. */
  private readonly end: number;

  /** `metadata` is the chunk's ColumnMetaData. */
  constructor(
    private readonly source: ChunkSource,
    metadata: ThriftStruct,
  ) {
    const codec = CODECS[metadata.count(4)];
    this.packing = codec && PACKINGS[codec];
    if (this.packing === undefined && codec !== 'UNCOMPRESSED') {
      throw unsupported(`the compression ${codec ?? `number ${metadata.count(4)}`}`, 'Export it with snappy or zstd.');
    }
    const [data, dictionary = 0] = [metadata.count(9), metadata.integer(11)];
    this.at = dictionary > 0 && dictionary < data ? dictionary : data;
    this.end = this.at + metadata.count(7);
  }

  async next(): Promise<StoredPage> {
    const header = await this.readHeader();
    const [size, length] = [header.count(2), header.count(3)];
    if (length > this.source.dataEnd - this.at) throw new Overrun();
    if (Math.max(size, length) > MOST_BLOCK_BYTES) {
      throw beyondLimit(`a page of more than ${inMebibytes(MOST_BLOCK_BYTES)}`, 'Export it with smaller row groups.');
    }
    await this.fetch(length);
    const packed = this.take(length);
    const checksum = header.integer(4);
    if (checksum !== undefined && checksum >>> 0 !== crc32(packed)) throw new Damage('a page fails its checksum');
    return { header, packed, size };
  }

  unpacked(packed: Buffer, size: number): Buffer {
    if (size === 0) return Buffer.alloc(0);
    const bytes = this.packing && size > 0 ? unpack(this.packing, packed, size) : packed;
    if (bytes?.length !== size) throw new Damage('a page does not have the size that it claims');
    return bytes;
  }

  /** A header does not state its length. */
  private async readHeader(): Promise<ThriftStruct> {
    for (let guess = HEADER_GUESS; ; guess *= 16) {
      await this.fetch(guess);
      const reader = new ByteReader(this.ahead);
      try {
        const header = new ThriftStruct(reader);
        this.take(reader.at);
        return header;
      } catch (error) {
        if (!(error instanceof Overrun) || this.ahead.length < guess || guess * 16 >= MOST_BLOCK_BYTES) throw error;
      }
    }
  }

  /** It gets less where the data ends. */
  private async fetch(length: number): Promise<void> {
    if (this.ahead.length >= length) return;
    const wanted = Math.max(length + HEADER_GUESS, Math.min(READ_AHEAD, this.end - this.at));
    if (this.at > this.source.dataEnd) throw new Overrun();
    this.ahead = await this.source.read(this.at, Math.min(wanted, this.source.dataEnd - this.at));
  }

  private take(length: number): Buffer {
    const taken = this.ahead.subarray(0, length);
    this.ahead = this.ahead.subarray(length);
    this.at += length;
    return taken;
  }
}
