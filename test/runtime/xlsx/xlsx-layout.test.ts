import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { parseArea } from '../../../model/values/cell-range.ts';
import { xlsxSource } from '../../../runtime/xlsx/xlsx-source.ts';
import { memoryFile, readRecords } from '../records/read-records.ts';
import { formula, partsOf, readXlsx, relations, sheet } from './make-workbook.ts';

const REPORT = readFileSync(new URL('fixtures/xlsxwriter.xlsx', import.meta.url));
const of = (n: number) =>
  sheet([
    ['a', 'b'],
    [n, n],
  ]);

describe('the sheet', () => {
  const BOOK = partsOf({ '.Old': of(1), Cover: sheet([['Report']]), Now: of(2), Then: of(3) });

  it('is the first visible one with the columns, and a note says so', async () => {
    expect(await readXlsx(BOOK, 'a int')).toMatchObject({
      rows: [[2]],
      notes: ['in.xlsx: read the sheet "Now", and not "Cover", "Then". Set "sheet" to choose.'],
    });
  });

  it('is never a later one because a column was renamed', async () => {
    const book = partsOf({ Now: sheet([['Title'], ['a', 'c']]), Then: of(3) });
    await expect(readXlsx(book, 'a int; b int')).rejects.toThrow(
      'has no column "b" on sheet "Now". Row 2 has "a", "c".',
    );
  });

  it('is chosen by name or position', async () => {
    expect(await readXlsx(BOOK, 'a int', { sheet: 'then' })).toMatchObject({ rows: [[3]], notes: [] });
    expect(await readXlsx(BOOK, 'a int', { sheet: 1 })).toMatchObject({
      rows: [[1]],
      notes: [expect.stringContaining('hidden')],
    });
    await expect(readXlsx(BOOK, 'a int', { sheet: 5 })).rejects.toThrow(
      'has no sheet 5. Its sheets are ".Old", "Cover"',
    );
  });
});

describe('the range', () => {
  const GRID = sheet([
    [1, 2, 3],
    [4, 5, 6],
    [7, 8, 9],
  ]);

  it.each([
    ['B2:C3', '5,6 8,9'],
    ['a2:b', '4,5 7,8'],
    ['A:B', '1,2 4,5 7,8'],
    ['B3', '8,9'],
    ['Data!$B$1:$C$1', '2,3'],
  ])('%s has %s', async (range, rows) => {
    expect((await readXlsx(GRID, 'x int; y int', { header: false, range })).rows.join(' ')).toBe(rows);
  });

  it.each(['', ':', 'A', 'C1:A5', 'A5:B1', 'A0', 'XFE1', 'A1048577', 'A1:B2,C3', 'Table1'])('%j is no area', (text) => {
    expect(parseArea(text)).toBeUndefined();
  });

  it('must agree with the columns, if there is no header', async () => {
    expect((await readXlsx(GRID, 'x int; y int', { header: false, range: '3:3' })).errors).toEqual([
      'the cell C3 lies beyond the declared columns, A:B. Set "range" to the columns to read',
    ]);
    await expect(readXlsx(GRID, 'x int; y int?', { header: false, range: 'A:A' })).rejects.toThrow(
      '1 column in that range, but 2',
    );
  });

  it('may be a table or a defined name', async () => {
    expect((await readXlsx(REPORT, 'id int', { range: 'sales' })).rows).toEqual([[1], [2]]);
    expect((await readXlsx(REPORT, 'n int', { range: 'Sales', header: false })).rows).toEqual([[1], [2]]);
    expect((await readXlsx(REPORT, 'id int', { range: 'Firsts' })).rows).toEqual([[1]]);
    await expect(readXlsx(REPORT, 'id int', { range: 'Sale' })).rejects.toThrow('It has "Firsts", "Sales"');
    await expect(readXlsx(REPORT, 'id int', { range: 'Sales', sheet: 1 })).rejects.toThrow('not on "Cover"');
  });

  it('may be a table whose header is not shown', async () => {
    const book = {
      ...partsOf({ Data: GRID }),
      'xl/_rels/s0.xml.rels': relations(['table', 't.xml']),
      'xl/t.xml':
        '<table displayName="Grid" ref="B1:C2" headerRowCount="0"><tableColumns><tableColumn name="p"/><tableColumn name="q"/></tableColumns></table>',
    };
    expect((await readXlsx(book, 'q int', { range: 'Grid' })).rows).toEqual([[3], [6]]);
    expect((await readXlsx(book, 'x int', { range: 'Grid', header: false })).rows).toEqual([[2], [5]]);
  });

  it("prefers a sheet's own name, and refuses one that is no block of cells", async () => {
    const names = `<definedNames><definedName name="Own" localSheetId="0">One!$A:$B</definedName>
      <definedName name="Own" localSheetId="1">Two!$A:$B</definedName><definedName name="Gone">#REF!</definedName></definedNames>`;
    const book = partsOf({ One: of(1), Two: of(2) }, names);
    expect((await readXlsx(book, 'a int', { range: 'Own', sheet: 'Two' })).rows).toEqual([[2]]);
    await expect(readXlsx(book, 'a int', { range: 'Own' })).rejects.toThrow('on several sheets');
    await expect(readXlsx(book, 'a int', { range: 'Gone' })).rejects.toThrow('not one block of cells');
  });
});

describe('rows', () => {
  it('start below titles, and end above a footer', async () => {
    const rows = [
      ['Prices'],
      [],
      [null, ' ID', 'Unit\nprice', 2024],
      [null, 1, 2, 3],
      [null, ' ', null, null, 'aside'],
      [null, 4, 5, 6],
      [],
      [null, 'Source: us'],
    ];
    expect(await readXlsx(sheet(rows), '2024 int; id int; unit price int', { footerRows: 1 })).toMatchObject({
      rows: [
        [3, 1, 2],
        [6, 4, 5],
      ],
      notes: ['in.xlsx: skipped 1 row above the header, 1 empty row, a footer of 1 row.'],
    });
    expect((await readXlsx(sheet(rows), 'id string')).notes[1]).toContain('row 8 was read as data');
    expect((await readXlsx(sheet(rows), 'id int?', { skipEmpty: false, range: 'A1:D7' })).rows).toEqual([
      [1],
      [null],
      [4],
    ]);
  });

  it('need a header that names each column once, within the first thousand', async () => {
    await expect(readXlsx(sheet([['a', 'A ', 'a']]), 'a int')).rejects.toThrow('"a" more than once in row 1');
    await expect(readXlsx(sheet([]), 'a int')).rejects.toThrow('has no header');
    await expect(readXlsx(sheet([...new Array(1001).fill([1]), ['a']]), 'a int')).rejects.toThrow('has no column "a"');
  });

  it.each([
    ['a formula', ['Total 2024', formula('SUM(B2:B3)', 3)]],
    ['a formula with room above', ['Gesamtergebnis', formula('SUM(B1:B3)', 3)]],
    ['a subtotal', [null, formula('SUBTOTAL(9,$B$2:$B$3)', 3)]],
  ])('of totals are known by %s', async (_, totals) => {
    const book = sheet([['k', 'n'], ['x', 1], ['y', 2], totals]);
    expect(await readXlsx(book, 'n int')).toMatchObject({
      rows: [[1], [2]],
      notes: [expect.stringContaining('1 row of totals (row 4)')],
    });
    expect((await readXlsx(book, 'n int', { skipTotals: false })).rows).toEqual([[1], [2], [3]]);
  });

  it('of subtotals are skipped, and so is their total', async () => {
    const book = sheet([
      ['k', 'n'],
      ['x', 1],
      ['x', 2],
      ['x total', formula('SUM(B2:B3)', 3)],
      ['y', 4],
      ['y total', formula('SUM(B5:B5)', 4)],
      ['Total', formula('B4+B6', 7)],
    ]);
    expect((await readXlsx(book, 'n int')).rows).toEqual([[1], [2], [4]]);
  });

  it.each([
    ['a customer named Total', ['Total', 3, 'Paris'], true],
    ['one with nothing but the sum', ['Total', 3], true],
    ['a bundle of the rows above', ['Both', formula('SUM(B2:B3)', 3)], true],
    ['a sum beside a typed number', ['Total', formula('SUM(B2:B3)', 3), 7], true],
    ['a sum of only some', [null, formula('SUM(B3:B3)', 3)], true],
    ['the next of a series', [null, formula('B2+B3', 3)], false],
    ['a running total', ['z', 3, formula('SUM(B2:B3)', 3)], false],
  ])('that resemble totals are data: %s', async (_, row, isNamed) => {
    const book = sheet([['k', 'n', 'more'], ['x', 1], ['y', 2], row, ['last', 4]]);
    expect(await readXlsx(book, 'n int')).toMatchObject({
      rows: [[1], [2], [3], [4]],
      notes: isNamed ? [expect.stringContaining('may be totals as data (row 4)')] : [],
    });
  });

  it('that a footer takes are named if they look like data', async () => {
    const { notes } = await readXlsx(
      sheet([
        ['k', 'n'],
        ['x', 1],
        ['y', 2],
      ]),
      'n int',
      { footerRows: 1 },
    );
    expect(notes.at(-1)).toContain('row 3 was skipped as a footer, but looks like data');
  });

  it('are read when hidden or merged, with a note', async () => {
    const xml = sheet(
      [
        ['k', 'n'],
        ['x', 1],
        [null, 2],
      ],
      '<mergeCells><mergeCell ref="A2:A3"/></mergeCells>',
    );
    expect(await readXlsx(xml.replace('<row r="3"', '$& hidden="1"'), 'k string?; n int')).toMatchObject({
      rows: [
        ['x', 1],
        [null, 2],
      ],
      notes: [expect.stringContaining('1 hidden row'), expect.stringContaining('such as A2,')],
    });
  });

  it('repeat the values of merged cells on request, even from above the range', async () => {
    const merges = '<mergeCells><mergeCell ref="A4:A5"/><mergeCell ref="A1:B3"/></mergeCells>';
    const xml = sheet(
      [
        ['x', null, 1],
        [null, null, 2],
        [null, null, 3],
        ['y', null, 4],
        [null, null, 5],
        [null, null, 6],
      ],
      merges,
    );
    const { rows, notes } = await readXlsx(xml, 'k string?; l string?; n int', {
      fillMerged: true,
      header: false,
      range: 'A2',
    });
    expect([rows.map(([k]) => k), rows[0], notes]).toEqual([['x', 'x', 'y', 'y', null], ['x', null, 2], []]);
  });

  it('may have prefixes, a strict namespace, gaps and no references', async () => {
    const xml = `<x:worksheet xmlns:x="http://purl.oclc.org/ooxml/spreadsheetml/main"><x:sheetData>
      <x:row><x:c><x:v>1</x:v></x:c><x:c/><x:c><x:v>2</x:v></x:c></x:row>
      <x:row r="1048575"><x:c r="B1048575"><x:v>3</x:v></x:c><x:c><x:v>4</x:v></x:c></x:row>
      <x:row><x:c t="inlineStr"><x:is><x:t>x</x:t></x:is></x:c></x:row></x:sheetData></x:worksheet>`;
    expect(await readXlsx(xml, 'a int?; b int?; c int?', { header: false })).toMatchObject({
      rows: [
        [1, null, 2],
        [null, 3, 4],
      ],
      rejects: [{ line: 1048576 }],
    });
  });
});

it('skips the file that marks a workbook as open', async () => {
  const { rows, notes } = await readRecords(memoryFile('in/~$book.xlsx', 'owner'), xlsxSource({}), []);
  expect([rows, notes]).toEqual([[], [expect.stringContaining('open workbook')]]);
});
