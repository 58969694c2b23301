// Decompression that allocates no more than it is allowed, whatever the data claims.

import { brotliDecompressSync, gunzipSync, inflateRawSync } from 'node:zlib';
import { compressors, decompressLz4, decompressLz4Raw, decompressSnappy, decompressZstd } from 'hyparquet-compressors';
import { MIB } from '../../model/values/byte-units.ts';
import { codeOf } from '../run/system-cause.ts';
import { ByteReader } from './byte-reader.ts';
import { Damage, FormatFault } from './format-fault.ts';
import { withinTime } from './time-limit.ts';
import { zstdFrames } from './zstd-frames.ts';

/** Undefined if there would be more than `most` bytes. LZ4 does not know its size, so there `most` is the size. */
type Unpacker = (packed: Buffer, most: number) => Uint8Array | undefined;

/** The most that a byte of each can stand for. */
const [SNAPPY_RATIO, LZ4_RATIO, ZSTD_RATIO] = [32, 255, 32_768];
/** Many times what sound data takes. */
const [ZSTD_MS, ZSTD_MS_PER_MIB] = [3000, 200];

const UNPACKERS = {
  snappy(packed, most) {
    const size = new ByteReader(packed).varint();
    if (size > packed.length * SNAPPY_RATIO) throw new Damage('its snappy data claims an impossible size');
    return size > most ? undefined : (compressors.SNAPPY ?? decompressSnappy)(packed, size);
  },
  gzip: (packed, most) => gunzipSync(packed, { maxOutputLength: most }),
  deflate: (packed, most) => inflateRawSync(packed, { maxOutputLength: most }),
  brotli: (packed, most) => brotliDecompressSync(packed, { maxOutputLength: most }),
  lz4: (packed, size) => (size > packed.length * LZ4_RATIO ? undefined : decompressLz4Raw(packed, size)),
  'Hadoop lz4': (packed, size) => (size > packed.length * LZ4_RATIO ? undefined : decompressLz4(packed, size)),
  zstd(packed, most) {
    const frames = zstdFrames(packed, most);
    if (frames === undefined) return undefined;
    // The library never returns from some damaged tables of codes, and takes hours over some lists of matches.
    const time = ZSTD_MS + (Math.min(most, packed.length * ZSTD_RATIO) / MIB) * ZSTD_MS_PER_MIB;
    const pieces = withinTime(time, () => frames.map((frame) => decompressZstd(frame)));
    if (pieces === undefined) throw new Damage('its zstd data does not come to an end');
    return pieces.length === 1 ? pieces[0] : Buffer.concat(pieces);
  },
} satisfies Record<string, Unpacker>;

export type Packing = keyof typeof UNPACKERS;

/** Undefined if there would be more than `most` bytes. */
export function unpack(packing: Packing, packed: Buffer, most: number): Buffer | undefined {
  try {
    const bytes = UNPACKERS[packing](packed, most);
    return bytes && bytes.length <= most ? Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length) : undefined;
  } catch (error) {
    if (codeOf(error) === 'ERR_BUFFER_TOO_LARGE') return undefined;
    throw error instanceof FormatFault ? error : new Damage(`its ${packing} data cannot be unpacked`);
  }
}
