import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { AnyRow } from '../../../model/values/column.ts';
import * as exact from '../../../model/values/exact.ts';
import { fixedWidthSource, type RecordType } from '../../../runtime/fixed-width/fixed-width-source.ts';
import { fixedWidthWriter } from '../../../runtime/fixed-width/fixed-width-writer.ts';
import { FIXED_WIDTH } from '../../../runtime/infer/fixed-width/fixed-width-format.ts';
import { recordOutput, RecordPass, type RecordReject } from '../../../runtime/records/record-pass.ts';
import { JobError } from '../../../runtime/run/job-error.ts';
import { columns } from '../../support/job-parts.ts';
import { ROUNDS } from '../../support/rounds.ts';
import { FakeSubjob } from '../files/fake-subjob.ts';

const fileOf = (...pieces: (string | Buffer)[]) => ({
  node: 'load',
  name: 'in.txt',
  async *bytes() {
    yield* pieces.map((piece) => Buffer.from(piece));
  },
});

/** Each field is `name type width`. */
function layout(specs: string[], more: object = {}): RecordType {
  const fields = specs.map((spec) => ({ width: Number(spec.split(' ')[2]) }));
  return { columns: columns(...specs.map((spec) => spec.replace(/ \d+$/, ''))), fields, ...more };
}

async function read(file: ReturnType<typeof fileOf>, types: RecordType[], format: object = {}) {
  const [rows, rejects, notes]: [AnyRow[], RecordReject[], string[]] = [[], [], []];
  const subjob = { totals: { read: 0, rejected: 0 }, note: (_: string, note: string) => notes.push(note) };
  const outputs = types.map((type) => recordOutput<AnyRow>(type.columns, (row) => rows.push(row)));
  const pass = new RecordPass(subjob, { node: 'load' }, outputs, (reject) => rejects.push(reject));
  await pass.read({ pause: async () => {} }, file, fixedWidthSource(types, format));
  return { rows, errors: rejects.map(({ line, error }) => `${line}: ${error}`), notes };
}

describe('reading', () => {
  const NAMED = layout(['name string 4', 'n int? 4']);

  it('takes a line whose trailing blanks were trimmed, but not one that ends inside a number', async () => {
    const { rows, errors } = await read(fileOf('ab\nab  12\n\nab    1\nab  001\n'), [NAMED]);
    expect(rows).toEqual([
      { name: 'ab', n: null },
      { name: 'ab', n: 12 },
    ]);
    expect(errors).toEqual([
      '4: the line ends at position 7, inside the number "  1" at positions 5 to 8',
      '5: the line ends at position 7, inside the number "001" at positions 5 to 8',
    ]);
  });

  it.each([
    ['characters', 'utf8', 'é😀ab  12'],
    ['bytes', 'utf8', 'éab  12'],
    ['bytes', 'latin1', 'Zoé   12'],
  ] as const)('counts %s in %s', async (count, encoding, line) => {
    const { rows } = await read(fileOf(Buffer.from(`${line}\n`, encoding)), [NAMED], { count, recordLength: 8 });
    expect(rows).toEqual([{ name: line.slice(0, -4).trim(), n: 12 }]);
  });

  it('rejects a line that is shifted because its widths count bytes, and names the setting', async () => {
    const shifted = fileOf('abcd1234\néab1234\n');
    expect((await read(shifted, [NAMED], { recordLength: 8 })).errors).toEqual([expect.stringContaining('"count"')]);
    const { rows, errors } = await read(shifted, [NAMED]);
    expect(rows).toEqual([{ name: 'abcd', n: 1234 }]);
    expect(errors).toEqual([expect.stringContaining('"count"')]);
  });

  it('rejects a field that ends inside a character', async () => {
    const { errors } = await read(fileOf('abcé 12\n'), [NAMED], { count: 'bytes' });
    expect(errors).toEqual([expect.stringContaining('inside a character')]);
  });

  it('cuts a file without line ends by its record length', async () => {
    const { rows, errors } = await read(fileOf('a      1b      2c   '), [NAMED], { recordLength: 8 });
    expect(rows.map(({ n }) => n)).toEqual([1, 2]);
    expect(errors).toEqual(['3: the record has 4 characters, but should have 8']);
  });

  it('loses no record that shares its line with another', async () => {
    await expect(read(fileOf('a      1b      2\n'), [NAMED])).rejects.toThrow('Set "recordLength" to 8');
    const { rows, errors } = await read(fileOf('a      1\nb      2\rc      3\n'), [NAMED]);
    expect([rows, errors]).toEqual([[{ name: 'a', n: 1 }], [expect.stringContaining('2: a CR stands inside')]]);
  });

  it('tells of text after the last column, unless a length is set', async () => {
    const file = fileOf('a      1 \nb   12345\nc      3x\n');
    expect((await read(file, [NAMED])).notes).toEqual([expect.stringContaining('position 9 of line 2 and in 1 more')]);
    expect((await read(file, [NAMED], { recordLength: 9 })).notes).toEqual([]);
  });

  it('reads implied decimals with a sign on either side', async () => {
    const type = { columns: columns('p decimal(6,2)'), fields: [{ width: 6, impliedDecimals: 2 }] };
    const { rows, errors } = await read(fileOf('001250\n-00005\n01250-\n 12.50\n'), [type]);
    expect(rows.map(({ p }) => p)).toEqual([12.5, -0.05, -12.5]);
    expect(errors).toEqual([expect.stringContaining('"impliedDecimals"')]);
  });

  it('tells record types apart by the longest code, and rejects an unknown one', async () => {
    const types = [layout(['h string 3'], { code: 'H' }), layout(['hd string 3'], { code: 'HD' })];
    const { rows, errors } = await read(fileOf('1HD\n2H\n3X\n'), types, { codeStart: 2 });
    expect(rows).toEqual([{ hd: '1HD' }, { h: '2H' }]);
    expect(errors).toEqual(['3: position 2 has "X ", but the record types are "H", "HD"']);
  });
});

describe('any rows', () => {
  const SPECS = [
    's string 24',
    'i int? 20',
    'd decimal(38,4)? 41',
    'f double 26',
    'b boolean 5',
    't timestamp? 26',
    'y bytes 8',
  ];
  const TYPE = layout(SPECS);
  const row = fc.record({
    s: fc.string({ unit: fc.constantFrom('a', ' ', 'é', '😀', '"'), maxLength: 6 }).map((text) => text.trim()),
    i: fc.option(fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n).map((n) => exact.parse(`${n}`))),
    d: fc.option(fc.bigInt(-(10n ** 38n) + 1n, 10n ** 38n - 1n).map((n) => exact.parse(`${n}e-4`))),
    f: fc.double().filter((value) => !/^-?\d{1,3}\.\d{3}$/.test(String(value))),
    b: fc.boolean(),
    t: fc.option(fc.constantFrom('0001-01-01 00:00:00', '9999-12-31 23:59:59.999999')),
    y: fc.uint8Array({ maxLength: 6 }),
  });
  const style = fc.record({
    count: fc.constantFrom('characters', 'bytes'),
    lineEnd: fc.constantFrom('lf', 'crlf'),
    align: fc.constantFrom(undefined, 'left', 'right', 'zeros'),
  });

  async function written(rows: AnyRow[], { align, ...settings }: Record<string, unknown>): Promise<Buffer> {
    const subjob = new FakeSubjob();
    const fields = TYPE.columns.map(({ name }, at) => ({
      column: name,
      ...TYPE.fields[at],
      ...('idf'.includes(name) && { align }),
    }));
    const writer = fixedWidthWriter(subjob, { node: 'save', path: 'out', columns: TYPE.columns, fields, ...settings });
    await subjob.run(() => rows.forEach(writer.write));
    return readFileSync(subjob.resolvePath('out'));
  }

  it('come back as they were written', async () => {
    const property = fc.asyncProperty(fc.array(row, { maxLength: 8 }), style, async (rows, settings) => {
      expect(await read(fileOf(await written(rows, settings)), [TYPE], settings)).toMatchObject({ rows, errors: [] });
    });
    await fc.assert(property, { seed: 5, numRuns: 60 * ROUNDS });
  });

  it('are the same wherever the input is cut, and with a record length never wrong where it ends early', async () => {
    const rows = fc.sample(row, { seed: 7, numRuns: 3 * ROUNDS });
    const bytes = await written(rows, { count: 'bytes', lineEnd: 'crlf' });
    const format = { count: 'bytes', recordLength: 150, encoding: 'utf-8' };
    for (let at = 0; at <= bytes.length; at++) {
      const start = bytes.subarray(0, at);
      expect((await read(fileOf(start, bytes.subarray(at)), [TYPE], format)).rows).toEqual(rows);
      const cut = await read(fileOf(start), [TYPE], format).catch(
        (error) => expect(error).toBeInstanceOf(JobError) && undefined,
      );
      if (cut) expect(cut.rows).toEqual(rows.slice(0, Math.floor((at + 2) / 152)));
    }
  });

  it('give rows, rejects or a clear error when damaged', async () => {
    const sound = await written(fc.sample(row, { seed: 9, numRuns: 3 }), {});
    const damage = fc.array(fc.tuple(fc.nat(sound.length - 1), fc.oneof(fc.nat(255), fc.constantFrom(10, 13, 32))), {
      maxLength: 6,
    });
    const format = fc.record(
      { count: fc.constant('bytes'), recordLength: fc.integer({ min: 1, max: 200 }) },
      { requiredKeys: [] },
    );
    const property = fc.asyncProperty(damage, format, async (changes, settings) => {
      const bytes = Buffer.from(sound);
      for (const [at, byte] of changes) bytes[at] = byte;
      for (const attempt of [
        () => read(fileOf(bytes), [TYPE], settings),
        () => FIXED_WIDTH.infer(fileOf(bytes), settings),
      ]) {
        await attempt().catch((error) => expect(error).toBeInstanceOf(JobError));
      }
    });
    await fc.assert(property, { seed: 5, numRuns: 200 * ROUNDS });
  });
});

describe('inference', () => {
  const shown = async (text: string, settings: object = {}) => {
    const inference = await FIXED_WIDTH.infer(fileOf(text), settings);
    return [inference.columns.map((column) => Object.values(column).join(' ')), inference.settings];
  };

  it('finds columns by the blanks between them, with words kept together under one name', async () => {
    expect(await shown('id  city       price  qty\n1   Le Mans     2.50    4\n22  La Paz     12.00  100\n')).toEqual([
      ['id int 1 4', 'city string 5 11', 'price decimal(12,2) 16 5', 'qty int 21 5'],
      { skipLines: 1 },
    ]);
  });

  it('goes by the dashes under a header', async () => {
    expect(await shown('Report\nfirst name day\n---------- ----------\nAl B       2024-01-31\n')).toEqual([
      ['first name string 1 10', 'day date 12 10'],
      { skipLines: 3 },
    ]);
  });

  it('keeps a layout that is given, and types and previews each record type', async () => {
    const recordTypes = ['A', 'B'].map((code) => ({ name: code, code, columns: [{ name: 'v', width: 4 }] }));
    const settings = { columns: [{ name: 'kind', width: 1 }], recordTypes };
    const text = 'A1234\nBtrue\n';
    expect(await shown(text, settings)).toMatchObject([
      ['kind string 1'],
      { recordTypes: [{ columns: [{ type: 'int', width: 4 }] }, { columns: [{ type: 'boolean' }] }] },
    ]);
    const { rows } = await FIXED_WIDTH.preview(fileOf(text), settings, columns('v boolean'), 1);
    expect(rows).toEqual([{ line: 2, cells: [{ text: 'true' }] }]);
  });
});
