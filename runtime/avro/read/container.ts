// An object container file: a header, then blocks that each end with the header's sync marker.

import { crc32 } from 'node:zlib';
import { MIB } from '../../../model/values/byte-units.ts';
import { showValue } from '../../../model/values/row-error.ts';
import { ByteReader } from '../../binary/byte-reader.ts';
import { beyondLimit, Damage, FormatFault, Overrun, unsupported, wrongFormat } from '../../binary/format-fault.ts';
import { inMebibytes, MOST_BLOCK_BYTES } from '../../binary/limits.ts';
import { unpack, type Packing } from '../../binary/unpack.ts';
import { takeBytes } from '../../files/take-bytes.ts';
import { MAGIC, SYNC_BYTES } from '../format.ts';
import { eachItem } from './skip-value.ts';

export interface Header {
  readonly metadata: ReadonlyMap<string, string>;
  readonly packing: Packing | undefined;
  readonly sync: Buffer;
}

export interface Block {
  readonly records: number;
  readonly bytes: Buffer;
}

const MOST_HEADER_BYTES = 16 * MIB;
/** Two integers of up to ten bytes. */
const BLOCK_HEAD_BYTES = 20;
const CHECKSUM_BYTES = 4;

const PACKINGS = new Map<string, Packing>([
  ['deflate', 'deflate'],
  ['snappy', 'snappy'],
  ['zstandard', 'zstd'],
]);

const cutShort = (place: string) =>
  new FormatFault(`is cut short, or is still being written: it ends inside ${place}. Fetch it again.`);
const largeBlock = () =>
  beyondLimit(
    `a block of more than ${inMebibytes(MOST_BLOCK_BYTES)}`,
    'If it is not damaged, export it in smaller ones.',
  );

export class Container {
  private ahead: Buffer = Buffer.alloc(0);

  constructor(private readonly chunks: AsyncIterator<Buffer>) {}

  /** The header does not state its length. */
  async readHeader(): Promise<Header> {
    for (let guess = 4096; guess <= MOST_HEADER_BYTES; guess *= 4) {
      const hasMore = await this.fetch(guess);
      if (this.ahead.toString('latin1', 0, MAGIC.length) !== MAGIC) throw wrongFormat('an Avro file', this.ahead);
      const reader = new ByteReader(this.ahead, MAGIC.length);
      try {
        const header = parseHeader(reader);
        this.ahead = reader.take(reader.left);
        return header;
      } catch (error) {
        if (!(error instanceof Overrun)) throw error;
        if (!hasMore) throw cutShort('its header');
      }
    }
    throw beyondLimit(`a header of more than ${inMebibytes(MOST_HEADER_BYTES)}`, 'Export it with a smaller schema.');
  }

  /** Undefined at the end of the file. */
  async readBlock({ packing, sync }: Header): Promise<Block | undefined> {
    await this.fetch(BLOCK_HEAD_BYTES);
    if (this.ahead.length === 0) return undefined;
    if (this.ahead.length < SYNC_BYTES + 2) throw cutShort('a block');
    const head = new ByteReader(this.ahead);
    const [records, length] = [head.size(), head.size()];
    if (records < 0 || length < 0) throw new Damage('a length is negative');
    if (length > MOST_BLOCK_BYTES) throw largeBlock();
    if (!(await this.fetch(head.at + length + SYNC_BYTES))) throw cutShort('a block');
    const reader = new ByteReader(this.ahead, head.at);
    const packed = reader.take(length);
    if (!reader.take(SYNC_BYTES).equals(sync)) throw new Damage('the sync marker is missing');
    this.ahead = reader.take(reader.left);
    return { records, bytes: packing === undefined ? packed : unpacked(packing, packed) };
  }

  /** Tells whether there are so many bytes. */
  private async fetch(length: number): Promise<boolean> {
    const lacking = length - this.ahead.length;
    if (lacking > 0) this.ahead = (await takeBytes(this.chunks, lacking, this.ahead)).bytes;
    return this.ahead.length >= length;
  }
}

function parseHeader(reader: ByteReader): Header {
  const metadata = new Map<string, string>();
  const text = () => reader.take(reader.size()).toString();
  eachItem(reader, () => metadata.set(text(), text()));
  const sync = reader.take(SYNC_BYTES);
  const codec = metadata.get('avro.codec') ?? 'null';
  if (codec !== 'null' && !PACKINGS.has(codec)) {
    throw unsupported(`the codec ${showValue(codec)}`, 'Export it with deflate, snappy or zstandard.');
  }
  return { metadata, packing: PACKINGS.get(codec), sync };
}

function unpacked(packing: Packing, packed: Buffer): Buffer {
  const bytes = unpack(packing, packing === 'snappy' ? packed.subarray(0, -CHECKSUM_BYTES) : packed, MOST_BLOCK_BYTES);
  if (bytes === undefined) throw largeBlock();
  if (packing === 'snappy' && crc32(bytes) !== packed.readUInt32BE(packed.length - CHECKSUM_BYTES)) {
    throw new Damage('the checksum is wrong');
  }
  return bytes;
}
