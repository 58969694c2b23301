import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { JobError } from '../../../runtime/run/job-error.ts';
import { ROUNDS } from '../../support/rounds.ts';
import { cellsOf, fixture, infer } from './formats.ts';

async function load(name: string) {
  const [bytes, { columns }] = [fixture(name), await infer(name)];
  return { bytes, columns, cells: await cellsOf(name, [bytes], columns) };
}

function failure(error: unknown): string {
  if (error instanceof JobError) return error.message;
  throw error;
}

describe('cut at every byte', () => {
  it('a Parquet file is refused', async () => {
    const { bytes, columns } = await load('nested.parquet');
    for (let at = 0; at < bytes.length; at++) {
      const outcome = await cellsOf('in.parquet', [bytes.subarray(0, at)], columns).catch(failure);
      expect(outcome).toMatch(/is cut short|is empty|not a Parquet file/);
    }
  });

  it('an Avro file is refused, unless it ends between blocks', async () => {
    const { bytes, columns, cells } = await load('rows-deflate.avro');
    const sync = bytes.subarray(-16);
    for (let at = 0; at < bytes.length; at++) {
      const start = bytes.subarray(0, at);
      const outcome = await cellsOf('in.avro', [start], columns).catch(failure);
      if (start.subarray(-16).equals(sync)) expect(outcome).toEqual(cells.slice(0, outcome.length));
      else expect(outcome).toMatch(/is cut short|is empty|not an Avro file/);
    }
  });

  it('an Avro file that arrives in pieces gives the same rows', async () => {
    const { bytes, columns, cells } = await load('nested.avro');
    const block = bytes.subarray(bytes.indexOf(bytes.subarray(-16)) + 16);
    for (let at = 0; at <= bytes.length; at++) {
      expect(await cellsOf('in.avro', [bytes.subarray(0, at), bytes.subarray(at)], columns)).toEqual(cells);
    }
    // Far more blocks than are fetched with the header.
    const long = Buffer.concat([bytes, ...Array.from({ length: 199 }, () => block)]);
    const singleBytes = Array.from(long, (byte) => Buffer.of(byte));
    expect(await cellsOf('in.avro', singleBytes, columns)).toEqual(Array.from({ length: 200 }, () => cells).flat());
  });
});

const TRICKY = [[0], [0x7f], [0x80], [0xff], [0xff, 0xff, 0xff, 0x7f], [0xfe, 0xff, 0xff, 0xff, 0x0f]];
const edits = fc.array(
  fc.tuple(fc.noBias(fc.nat()), fc.oneof(fc.uint8Array({ minLength: 1, maxLength: 1 }), fc.constantFrom(...TRICKY))),
  { minLength: 1, maxLength: 3 },
);

describe('seeded damage gives rows or a message, and nothing else', () => {
  it.each([
    ...[
      'types',
      'nested',
      'variants',
      'rows-gzip',
      'rows-brotli',
      'rows-lz4',
      'rows-zstd',
      'rows-delta',
      'rows-split',
    ].map((name) => `${name}.parquet`),
    ...['types', 'nested', 'rows-deflate', 'rows-snappy', 'rows-zstandard'].map((name) => `${name}.avro`),
  ])('in %s', async (name) => {
    const { bytes, columns } = await load(name);
    let refusals = 0;
    for (const changes of fc.sample(edits, { seed: 5, numRuns: 60 * ROUNDS })) {
      const damaged = Buffer.from(bytes);
      for (const [place, patch] of changes) Buffer.from(patch).copy(damaged, place % bytes.length);
      if (typeof (await cellsOf(name, [damaged], columns).catch(failure)) === 'string') refusals++;
    }
    expect(refusals).toBeGreaterThan(0);
  });
});

describe('a changed byte is noticed', () => {
  it.each([
    ['rows-snappy.parquet', 100, 'in row group 1, in column "n", a page fails its checksum'],
    ['rows-snappy.avro', -17, 'the checksum is wrong'],
    ['rows-deflate.avro', -1, 'in block 3, the sync marker is missing'],
  ])('in %s at %i', async (name, place, message) => {
    const { bytes, columns } = await load(name);
    const at = place < 0 ? bytes.length + place : place;
    bytes.writeUInt8(bytes.readUInt8(at) ^ 1, at);
    await expect(cellsOf(name, [bytes], columns)).rejects.toThrow(message);
  });
});
