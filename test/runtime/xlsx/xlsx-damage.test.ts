import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { WHOLE_SHEET } from '../../../model/values/cell-range.ts';
import { XLSX } from '../../../runtime/infer/xlsx/xlsx-format.ts';
import { JobError } from '../../../runtime/run/job-error.ts';
import { SharedStrings } from '../../../runtime/xlsx/shared-strings.ts';
import { SheetParser } from '../../../runtime/xlsx/sheet-parser.ts';
import { openZip } from '../../../runtime/xlsx/zip-archive.ts';
import { ROUNDS } from '../../support/rounds.ts';
import { mutated } from '../xml/random-rows.ts';
import { memoryFile } from '../records/read-records.ts';
import { fileOf, formula, partsOf, raw, readXlsx, relations, sheet, shown, zipOf } from './make-workbook.ts';

const SPECS = 's string; d date; n int';
const SHEET = sheet([
  ['s', 'd', 'n'],
  [raw(' t="s"><v>0</v>'), shown('yyyy-mm-dd', 45322), formula('1+1', 2)],
]);
const PARTS = partsOf({ Data: SHEET }, '<calcPr fullCalcOnLoad="1"/>', '<si><t>é😀\r\n€</t></si>');
const ROWS = [['é😀\n€', '2024-01-31', 2]];
const isMessage = (error: unknown) => expect(error).toBeInstanceOf(JobError);

/** With a field of a part's entry in the zip's directory changed. */
async function withEntry(part: string, offset: number, value: number) {
  const zip = await zipOf(PARTS, true);
  zip.writeUInt32LE(value, zip.lastIndexOf(part) - 46 + offset);
  return zip;
}

function compoundFile(stream: string): Buffer {
  const bytes = Buffer.alloc(1024);
  bytes.write('d0cf11e0a1b11ae1', 'hex');
  bytes.writeUInt16LE(9, 0x1e);
  bytes.write(stream, 640, 'utf16le');
  return bytes;
}

it.each([
  ['Excel 97-2003 workbook (.xls), which', compoundFile('Workbook')],
  ['is encrypted', compoundFile('EncryptedPackage')],
  ['(.xlsb)', { '_rels/.rels': relations(['officeDocument', 'xl/workbook.bin']) }],
  ['(.ods)', { mimetype: '', 'content.xml': '' }],
  ['has no workbook in it', { '_rels/.rels': relations(['officeDocument', 'word.xml']), 'word.xml': '<document/>' }],
  ['is HTML or XML', Buffer.from('\ufeff<html>')],
  ['read it with read-csv', Buffer.from('a,b\n')],
  ['is empty', Buffer.alloc(0)],
  ['its part xl/s0.xml is missing', Object.fromEntries(Object.entries(PARTS).slice(0, -1))],
  ['row "1" follows row 1', SHEET.replace('<row r="2"', '<row r="1"')],
  ['beyond the last that a sheet can have', SHEET.replace('<row r="2"', '<row r="1048577"')],
  ['"A2" is out of place', SHEET.replace('B2', 'A2')],
  ['"XFE2" is out of place', SHEET.replace('C2', 'XFE2')],
  ['a cell has more than 1,048,576 characters', sheet([['x'.repeat(1024 * 1024 + 1)]])],
])('refuses a file, saying: %s', async (message, book) => {
  await expect(readXlsx(book, SPECS)).rejects.toThrow(message);
});

describe('the archive', () => {
  it.each([
    ['45322', '45323'],
    ['€', '₭'],
  ])('fails its checksum if %s becomes %s', async (from, to) => {
    const zip = await zipOf(PARTS);
    zip.write(to, zip.indexOf(from));
    await expect(readXlsx(zip, SPECS)).rejects.toThrow('does not unpack to what was packed');
  });

  it.each([
    ['xl/s0.xml', 100 * 2 ** 20, 'refused as a zip bomb'],
    ['xl/s0.xml', 10, 'does not unpack to what was packed'],
    ['xl/strings.xml', 2 ** 31, 'The limit is 1,024 MiB'],
    ['xl/styles.xml', 2 ** 28, 'The limit is 128 MiB'],
  ])('is refused if it says that %s has %i bytes', async (part, size, message) => {
    await expect(readXlsx(await withEntry(part, 24, size), SPECS)).rejects.toThrow(message);
  });

  it('is refused if a part is encrypted', async () => {
    await expect(readXlsx(await withEntry('xl/s0.xml', 8, 0x80001), SPECS)).rejects.toThrow('is encrypted');
  });

  it('fails wherever it is cut short', async () => {
    const zip = await zipOf({ 'xl/s0.xml': SHEET }, true);
    for (let at = 1; at < zip.length; at++)
      await expect(readXlsx(zip.subarray(0, at), SPECS)).rejects.toThrow('damaged or cut short');
  });

  it('gives the right rows or a message if any byte is changed', { timeout: 600_000 }, async () => {
    const zip = await zipOf(PARTS, true);
    const property = fc.asyncProperty(fc.noBias(fc.nat(zip.length - 1)), fc.nat(255), async (at, byte) => {
      const changed = Buffer.from(zip).fill(byte, at, at + 1);
      await readXlsx(changed, SPECS).then(({ rows }) => expect(rows).toEqual(ROWS), isMessage);
    });
    await fc.assert(property, { seed: 1, numRuns: 30 * ROUNDS });
  });
});

describe('a part', () => {
  it('may not have more than 20 million texts', async () => {
    const zip = await openZip(await fileOf(PARTS));
    const strings = new SharedStrings(zip, 'xl/strings.xml');
    strings.texts.length = 20_000_000;
    await expect(strings.readTowards(Infinity).finally(() => zip.close())).rejects.toThrow('has too much text');
  });

  it('may not have a row of more than 32 Mi characters', () => {
    const parser = new SheetParser(WHOLE_SHEET);
    const text = 'x'.repeat(1024 * 1024);
    const addCell = () => {
      for (const name of ['c', 'v']) parser.open(name, {});
      parser.text(text);
      parser.close();
      parser.close();
    };
    for (const name of ['worksheet', 'sheetData', 'row']) parser.open(name, {});
    for (let cell = 0; cell < 32; cell++) addCell();
    expect(addCell).toThrow('row 1 has over 32 Mi characters');
  });

  it('gives the same texts wherever a chunk ends', async () => {
    const bytes = Buffer.from(`<sst>${' '.repeat(1024)}<si><t>é😀\r\n€_x000D_&amp;</t></si></sst>`);
    for (let at = 1024; at < bytes.length; at++) {
      const file = memoryFile('in.xlsx', bytes.subarray(0, at), bytes.subarray(at));
      const zip = {
        file,
        has: () => true,
        bytes: async function* () {
          yield* file.bytes();
        },
        close: async () => undefined,
      };
      const strings = new SharedStrings(zip, 'strings.xml');
      while (await strings.readTowards(Infinity));
      expect(strings.texts).toEqual(['é😀\n€\r&']);
    }
  });

  it('keeps characters that span the chunks of a large sheet, in UTF-8 or UTF-16', async () => {
    const rows = Array.from({ length: 300 }, (_, at) => [`${at}${'😀€é'.repeat(200)}`]);
    for (const xml of [sheet(rows), Buffer.from(`\ufeff${sheet(rows)}`, 'utf16le')]) {
      const zip = await zipOf({ ...PARTS, 'xl/s0.xml': xml }, true);
      expect((await readXlsx(zip, 's string', { header: false })).rows).toEqual(rows);
    }
  });

  it('gives only rows, rejects and messages if it is mutated', { timeout: 600_000 }, async () => {
    const pieces = [
      '0',
      '-1',
      '1e999',
      '99999999999',
      '.',
      'Z',
      '"',
      '<c/>',
      '<row/>',
      '<v/>',
      '<f/>',
      '<si/>',
      ' t="d"',
      ' t="s"',
      ' s="2"',
      '_x',
    ];
    const changes = Object.entries(PARTS).map(([name, xml]) =>
      mutated(String(xml), pieces).map((text) => ({ [name]: text })),
    );
    const property = fc.asyncProperty(fc.oneof(...changes), async (change) => {
      await readXlsx({ ...PARTS, ...change }, SPECS).catch(isMessage);
      await XLSX.infer(await fileOf({ ...PARTS, ...change }), {}).catch(isMessage);
    });
    await fc.assert(property, { seed: 1, numRuns: 30 * ROUNDS });
  });
});
