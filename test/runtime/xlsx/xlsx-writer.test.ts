import { readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import type { AnyRow, Column } from '../../../model/values/column.ts';
import { SheetEncoder, type SheetLayout } from '../../../runtime/xlsx/write/sheet-encoder.ts';
import { xlsxSource } from '../../../runtime/xlsx/xlsx-source.ts';
import { xlsxWriter } from '../../../runtime/xlsx/xlsx-writer.ts';
import { openZip } from '../../../runtime/xlsx/zip-archive.ts';
import { columns } from '../../support/job-parts.ts';
import { ROUNDS } from '../../support/rounds.ts';
import { FakeSubjob } from '../files/fake-subjob.ts';
import { EVERY_TYPE, randomRows } from '../xml/random-rows.ts';
import { readRecords } from '../records/read-records.ts';
import { fileOf, readXlsx } from './make-workbook.ts';

type Options = SheetLayout & { pauseEvery?: number };

async function write(declared: readonly Column[], rows: readonly AnyRow[], options: Options = {}) {
  const { pauseEvery = Infinity, ...layout } = options;
  const subjob = new FakeSubjob();
  const errors: string[] = [];
  const writer = xlsxWriter<AnyRow>(
    subjob,
    { node: 'save', path: 'out.xlsx', columns: declared, ...layout },
    (_, error) => errors.push(error),
  );
  await subjob.run(async (stage) => {
    for (const [at, row] of rows.entries()) {
      writer.write(row);
      if (at % pauseEvery === 0) await stage.pause();
    }
  });
  return { bytes: readFileSync(subjob.resolvePath('out.xlsx')), errors, notes: subjob.notes };
}

async function sheetXml(bytes: Buffer): Promise<string> {
  const zip = await openZip(await fileOf(bytes));
  return text(zip.bytes('xl/worksheets/sheet1.xml', Infinity)).finally(() => zip.close());
}

it.each([
  ['string', '=1+1', 't="inlineStr"><is><t>=1+1</t>'],
  ['string', '007', 't="inlineStr"><is><t>007</t>'],
  ['string', ' \x01\r_x0041_', '<t xml:space="preserve"> _x0001_&#13;_x005F_x0041_</t>'],
  ['int', 999_999_999_999_999, '<v>999999999999999</v>'],
  ['decimal(30,20)', 0.000_000_123, '<v>0.000000123</v>'],
  ['date', '1900-02-28', '<v>59</v>'],
  ['date', '1900-03-01', '<v>61</v>'],
  ['timestamp', '2024-01-31 12:00:00', '<v>45322.5</v>'],
  ['time', '06:00:00', '<v>0.25</v>'],
  ['boolean', false, 't="b"><v>0</v>'],
])('writes the %s %j as such', async (type, v, xml) => {
  const { bytes, notes } = await write(columns(`v ${type}`), [{ v }]);
  expect(await sheetXml(bytes)).toContain(xml);
  expect(notes).toEqual([]);
});

it.each([
  ['int', 1_000_000_000_000_001, '15 digits'],
  ['decimal(20,2)', '12345678901234.56', '15 digits'],
  ['double', NaN, 'no number in Excel'],
  ['date', '1899-12-31', 'before 1900'],
  ['time', '08:05:00.000001', 'milliseconds'],
  ['timestamp', '2024-01-31 08:05:00.0001', 'milliseconds'],
])('writes the %s %j as text and says so, or rejects it', async (type, v, reason) => {
  const { bytes, notes } = await write(columns(`v ${type}`), [{ v }]);
  expect(await sheetXml(bytes)).toContain(`<t>${v}</t>`);
  expect(notes).toEqual([expect.stringMatching(`in column v, 1 value is written as text.*${reason}`)]);
  expect(await write(columns(`v ${type}`), [{ v }], { inexact: 'reject' })).toMatchObject({
    errors: [expect.stringContaining(reason)],
    notes: [],
  });
});

it('names the sheet, freezes the header, and fits the widths', async () => {
  const rows = [{ a: 'x'.repeat(20), b: 'x'.repeat(500) }];
  const { bytes } = await write(columns('a string', 'b string'), rows, { sheet: 'R&D "1"' });
  expect(await sheetXml(bytes)).toMatch(/state="frozen".*width="22".*width="62".*<c r="A1" s="1"/);
  expect((await readXlsx(bytes, 'a string', { sheet: 'R&D "1"' })).rows).toHaveLength(1);
  expect(await sheetXml((await write(columns('a string'), rows, { header: false })).bytes)).not.toMatch(/frozen|r="2"/);
});

it('rejects a text that no cell holds, and leaves no gap', async () => {
  const rows = [
    { n: 1, s: 'x'.repeat(32_768) },
    { n: 2, s: 'x'.repeat(32_767) },
  ];
  const { bytes, errors } = await write(columns('n int', 's string'), rows);
  expect(errors).toEqual([expect.stringContaining('has 32,768 characters, but a cell holds 32,767')]);
  expect(await readXlsx(bytes, 'n int')).toMatchObject({ rows: [[2]], notes: [] });
});

it('fails at the row that a sheet has no room for', () => {
  const encoder = new SheetEncoder({ node: 'save', name: 'out.xlsx' }, [], {}, () => undefined);
  for (let row = 1; row < 1_048_576; row++) encoder.write([]);
  expect(() => encoder.write([])).toThrow('more than the 1,048,576 rows that a sheet holds');
});

it('gives the same bytes however often it is flushed', async () => {
  const rows = Array.from({ length: 4000 }, (_, n) => ({ s: String(n * n).repeat(n % 90) }));
  const [once, often] = [
    await write(columns('s string'), rows),
    await write(columns('s string'), rows, { pauseEvery: 70 }),
  ];
  expect(once.bytes.equals(often.bytes)).toBe(true);
});

it('writes rows of every type so that they read back', { timeout: 600_000 }, async () => {
  const property = fc.asyncProperty(randomRows(['\0', '\x1b', '\uffff']), async (rows) => {
    const { bytes } = await write(EVERY_TYPE, rows);
    const back = await readRecords(await fileOf(bytes), xlsxSource({}), EVERY_TYPE);
    expect(back).toMatchObject({ errors: [], rows: rows.map((row) => EVERY_TYPE.map(({ name }) => row[name])) });
  });
  await fc.assert(property, { seed: 1, numRuns: 8 * ROUNDS });
});

it('refuses a name that a variable gave the sheet, if Excel would', async () => {
  await expect(write(columns('n int'), [], { sheet: '2024/01' })).rejects.toThrow('a sheet called "2024/01"');
});
