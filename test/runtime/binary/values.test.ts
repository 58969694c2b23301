import { deflateRawSync } from 'node:zlib';
import fc from 'fast-check';
import { decompressZstd } from 'hyparquet-compressors';
import { describe, expect, it } from 'vitest';
import { ByteReader } from '../../../runtime/binary/byte-reader.ts';
import { ByteWriter } from '../../../runtime/binary/byte-writer.ts';
import { fromFloat16, fromFloat32 } from '../../../runtime/binary/floats.ts';
import { bigEndianAt, bytesNeeded, int64At, narrowed } from '../../../runtime/binary/integer.ts';
import { withinTime } from '../../../runtime/binary/time-limit.ts';
import { unpack } from '../../../runtime/binary/unpack.ts';
import { ROUNDS } from '../../support/rounds.ts';

const SEEDED = { seed: 1, numRuns: 500 * ROUNDS };

describe('an integer', () => {
  it('keeps its value and its one form in each encoding, on both sides of every power of two', () => {
    for (let bits = 0n; bits < 64n; bits++) {
      for (const wide of [2n ** bits - 1n, -(2n ** bits), 1n - 2n ** bits, 2n ** bits / 2n]) {
        const [value, out] = [narrowed(wide), new ByteWriter()];
        out.int64(value);
        out.zigzag(value);
        out.bigEndian(value, bytesNeeded(value));
        const reader = new ByteReader(out.written(), 8);
        const found = [int64At(reader.bytes, 0), reader.zigzag(), bigEndianAt(reader.bytes, reader.at, out.length)];
        expect(found).toEqual([value, value, value]);
      }
    }
  });
});

describe('a narrow float', () => {
  it('of 32 bits is read in the fewest digits that stand for it', () => {
    const digitsOf = (value: number) => value.toExponential().replace(/e.*|\D/g, '').length;
    const floats = fc.oneof(
      fc.float({ noNaN: true }),
      fc.integer().map((cents) => Math.fround(cents / 1e6)),
    );
    fc.assert(
      fc.property(floats, (value) => {
        const read = fromFloat32(value);
        expect(Math.fround(read)).toBe(value);
        if (Number.isSafeInteger(value)) expect(read).toBe(value);
        for (let digits = 1; !Number.isSafeInteger(value) && digits < digitsOf(read); digits++) {
          expect(Math.fround(Number(value.toPrecision(digits)))).not.toBe(value);
        }
      }),
      SEEDED,
    );
  });

  it('of 16 bits is too', () => {
    const bits = [0x0001, 0x3555, 0x3c00, 0x3c01, 0x8000, 0xfc00, 0x7e00];
    expect(bits.map(fromFloat16)).toEqual([6e-8, 0.3333, 1, 1.001, -0, -Infinity, NaN]);
  });
});

describe('unpacking', () => {
  const zstd = (hex: string) => Buffer.from(`28b52ffd${hex}`, 'hex');
  /** The last block of a frame: the letter a, so many times. */
  const run = (length: number) => Buffer.of((length << 3) | 3, 0, 0, 0x61).toString('hex');

  it('stops at its limit', () => {
    expect(unpack('deflate', deflateRawSync(Buffer.alloc(1001)), 1000)).toBeUndefined();
    expect(unpack('zstd', zstd(`2005${run(5)}`), 4)).toBeUndefined();
    expect(unpack('zstd', zstd('0058' + '02001061'.repeat(3000) + run(1)), 1e9)).toBeUndefined();
    expect(unpack('lz4', Buffer.of(0x10, 0x61), 1e8)).toBeUndefined();
  });

  it('does not believe a size or a window that the data cannot fill', () => {
    expect(() => unpack('snappy', Buffer.of(0xff, 0xff, 0xff, 0x3f, 0), 2e8)).toThrow('impossible size');
    expect(() => unpack('zstd', zstd(`a0ffffff07${run(5)}`), 2e8)).toThrow('impossible size');
    expect(() => unpack('zstd', zstd(`00a0${run(5)}`), 100)).toThrow('a window of more than 32 MiB');
  });

  it('ends a decompressor that does not return, and passes on what one gives or throws', () => {
    // Its table of codes has one symbol, which takes no bits, so the library reads it for ever.
    const endless = zstd('2010' + '5d0000' + '020102' + '04f003ffff' + 'ffffff');
    expect(withinTime(20, () => decompressZstd(endless))).toBeUndefined();
    expect(withinTime(1000, () => 7)).toBe(7);
    expect(() => withinTime(1000, () => decompressZstd(zstd('2005')))).toThrow('EOF');
  });

  it('joins zstd frames', () => {
    expect(String(unpack('zstd', Buffer.concat([zstd(`2002${run(2)}`), zstd(`0000${run(3)}`)]), 5))).toBe('aaaaa');
  });

  it("takes off Hadoop's framing of lz4", () => {
    expect(String(unpack('Hadoop lz4', Buffer.from('0000000200000003206869', 'hex'), 2))).toBe('hi');
  });
});
