// The Zstandard library allocates whatever a frame asks for, so frames are measured before it sees them (RFC 8878).

import { MIB } from '../../model/values/byte-units.ts';
import { ByteReader } from './byte-reader.ts';
import { Damage, unsupported } from './format-fault.ts';
import { inMebibytes, MOST_BLOCK_BYTES } from './limits.ts';

const MAGIC = 0xfd2fb528;
const SKIPPABLE_MAGIC = 0x184d2a5;
const BLOCK_BYTES = 128 * 1024;
const [RUN_BLOCK, PACKED_BLOCK] = [1, 2];
/** The library misreads a match that lies further back. */
const MOST_DISTANCE = 32 * MIB;
const MOST_WINDOW = 128 * MIB;

/** Undefined if they would unpack to more than `most` bytes. */
export function zstdFrames(packed: Buffer, most: number): Buffer[] | undefined {
  const reader = new ByteReader(packed);
  const frames: Buffer[] = [];
  let [stated, possible] = [0, 0];
  while (reader.left > 0) {
    const start = reader.at;
    const magic = littleEndian(reader, 4);
    if (magic >>> 4 === SKIPPABLE_MAGIC) {
      reader.pass(littleEndian(reader, 4));
      continue;
    }
    if (magic !== MAGIC) throw new Damage('its zstd data has no frame');
    const { size, window, hasChecksum } = readHeader(reader);
    const room = passBlocks(reader);
    reader.pass(hasChecksum ? 4 : 0);
    if (size > room) throw new Damage('its zstd data claims an impossible size');
    stated += size;
    possible += size > 0 && size === window ? size : room;
    if (stated > most || possible > MOST_BLOCK_BYTES + BLOCK_BYTES) return undefined;
    if (window > MOST_WINDOW || Math.min(window, room) > MOST_DISTANCE) {
      throw unsupported(`zstd with a window of more than ${inMebibytes(MOST_DISTANCE)}`, 'Export it at a lower level.');
    }
    frames.push(packed.subarray(start, reader.at));
  }
  return frames;
}

function littleEndian(reader: ByteReader, length: number): number {
  return reader.take(length).reduceRight((value, byte) => value * 256 + byte, 0);
}

/** The size is 0 if the frame does not state it. */
function readHeader(reader: ByteReader) {
  const flags = reader.byte();
  const windowByte = flags & 0x20 ? undefined : reader.byte();
  if (littleEndian(reader, (1 << (flags & 3)) >> 1) !== 0) throw unsupported('zstd with a dictionary');
  const sizeLength = flags >> 6 > 0 ? 1 << (flags >> 6) : windowByte === undefined ? 1 : 0;
  const size = littleEndian(reader, sizeLength) + (sizeLength === 2 ? 256 : 0);
  const window = windowByte === undefined ? size : 2 ** (7 + (windowByte >> 3)) * (8 + (windowByte & 7));
  return { size, window, hasChecksum: (flags & 4) !== 0 };
}

/** Gives the most that they can hold. */
function passBlocks(reader: ByteReader): number {
  for (let room = 0; ;) {
    const header = littleEndian(reader, 3);
    const [type, size] = [(header >> 1) & 3, header >> 3];
    reader.pass(type === RUN_BLOCK ? 1 : size);
    room += type === PACKED_BLOCK ? BLOCK_BYTES : size;
    if (header & 1) return room;
  }
}
