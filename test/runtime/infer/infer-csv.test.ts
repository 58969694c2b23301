import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { Inference } from '../../../model/inference.ts';
import type { Column } from '../../../model/values/column.ts';
import type { CsvReject } from '../../../runtime/csv/csv-reader.ts';
import type { GivenFormat } from '../../../runtime/csv/csv-settings.ts';
import { localFile, type SourceFile } from '../../../runtime/files/source-file.ts';
import { inferCsv } from '../../../runtime/infer/csv/infer-csv.ts';
import { previewCsv } from '../../../runtime/infer/csv/preview-csv.ts';
import { columnsOf, readFrom } from '../csv/read-csv.ts';
import { FakeSubjob } from '../files/fake-subjob.ts';

type Content = string | Uint8Array;

const NAMED = { node: 'load', name: 'in.csv' };

function fileOf(content: Content): SourceFile {
  return localFile(NAMED, new FakeSubjob({ 'in.csv': content }).resolvePath('in.csv'));
}

/** Infers a reader, and runs the real one with it. */
async function inferAndRead(content: Content, given: GivenFormat = {}) {
  const inference = await inferCsv(fileOf(content), given);
  const rejects: CsvReject[] = [];
  const rows = await readFrom(new FakeSubjob({ 'in.csv': content }), inference.columns, {
    ...inference.settings,
    rejects,
  });
  return { ...inference, rows, rejects };
}

const brief = ({ name, type, nullable, format }: Column) =>
  `${name}:${type}${nullable ? '?' : ''}${format ? `@${format}` : ''}`;
const doubtsOf = ({ notes }: Inference) => notes.filter(({ kind }) => kind === 'doubt').map(({ message }) => message);
const oneColumn = (values: readonly string[]) => `id,v\n${values.map((value, at) => `${at},"${value}"\n`).join('')}`;

describe('a column with a stray value', () => {
  it.each([
    [
      ['13.03.2024', '31.02.2024', '01.03.2024', '04.03.2024'],
      [{ label: 'Read as dates', column: { type: 'date', format: 'dd.MM.yyyy' } }],
    ],
    [['1.5', 'broken', '2.25', '3'], [{ label: 'Read as numbers', column: { type: 'decimal(12,2)' } }]],
    [
      ['01.03.2024', 'soon', '02.03.2024', '04.03.2024'],
      [
        { label: 'Day first', column: { type: 'date', format: 'dd.MM.yyyy' } },
        { label: 'Month first', column: { type: 'date', format: 'MM.dd.yyyy' } },
      ],
    ],
    [
      ['1,5', 'broken', '2,25', '3'],
      [{ label: 'Decimal comma', column: { type: 'decimal(12,2)' }, settings: { decimalMark: ',' } }],
    ],
    [['007', 'broken', '12', '13'], undefined],
  ])('stays text, and is offered the type of its other values: %j', async (values, answers) => {
    const { columns, notes } = await inferCsv(fileOf(oneColumn(values)));
    expect(columns[1]?.type).toBe('string');
    expect(notes.filter(({ column }) => column === 'v').map((note) => note.answers)).toEqual([answers]);
  });
});

describe('a column’s type', () => {
  it.each([
    [['1', '-20'], 'int', [1, -20]],
    [['1', ''], 'int?', [1, null]],
    [['1', 'n/a', 'NULL'], 'int?', [1, null, null]],
    [['2024-01-31', '-'], 'date?', ['2024-01-31', null]],
    [['$1,200.50', '($3.00)'], 'decimal(12,2)', [1200.5, -3]],
    [['12,50-', '3,00'], 'decimal(12,2)', [-12.5, 3]],
    [['1,23,456', '1,000'], 'int', [123456, 1000]],
    [['1.50', '20.25'], 'decimal(12,2)', [1.5, 20.25]],
    [['1,234.50', '3'], 'decimal(12,2)', [1234.5, 3]],
    [['1.234,5', '2.000'], 'decimal(12,1)', [1234.5, 2000]],
    [['0.30000000000000004'], 'decimal(28,17)', ['0.30000000000000004']],
    [['1.5e-7', 'NaN'], 'double', [1.5e-7, NaN]],
    [['123456789012345678'], 'int', ['123456789012345678']],
    [['TRUE', 'false'], 'boolean', [true, false]],
    [['2024-01-31', '5 Feb 2024'], 'date', ['2024-01-31', '2024-02-05']],
    [['31.01.2024', '01.02.2024'], 'date@dd.MM.yyyy', ['2024-01-31', '2024-02-01']],
    [['1/31/2024 8:05 PM'], 'timestamp@MM/dd/yyyy h:mm a', ['2024-01-31 20:05:00']],
    [['2024-01-31T08:05:00Z'], 'timestamp', ['2024-01-31 08:05:00']],
    [['08:05', '23:59:59'], 'time', ['08:05:00', '23:59:59']],
  ])('of %j is %s', async (values, type, read) => {
    const found = await inferAndRead(oneColumn(values));
    expect(found.columns.map(brief)).toEqual(['id:int', `v:${type}`]);
    expect(found.rows.map(([, value]) => value)).toEqual(read);
    expect(doubtsOf(found)).toEqual([]);
  });

  it.each([
    [['01067', '80331']],
    [['+4917012345', '4930123']],
    [['1234567890123456789012']],
    [['12E3', '14E5']],
    [['123 456 789']],
    [['NO']],
    [['Y', 'N']],
    [['1', '2', '3', '4', 'tbd']],
    [['DE', 'NA']],
    [['$1', '€2']],
    [['(1)', '(2)']],
    [['10-', '20-']],
    [['2024-01-31T08:05:00+02:00']],
  ])('of %j stays text, as it is written', async (values) => {
    const { columns, rows } = await inferAndRead(oneColumn(values));
    expect(columns[1]?.type).toBe('string');
    expect(rows.map(([, value]) => value)).toEqual(values);
  });

  it.each([
    [['01/02/2024'], '"format"', ['2024-02-01', '2024-01-02']],
    [['1,234'], '"decimalMark"', [1234, 1.234]],
    [['1.234'], '"decimalMark"', [1.234, 1234]],
    [['31/12/24'], '"format"', ['2024-12-31', '2031-12-24']],
  ])('of %j is a doubt that names %s, with an answer for each reading', async (values, setting, readings) => {
    const content = oneColumn(values);
    const { notes } = await inferCsv(fileOf(content));
    expect(notes).toMatchObject([{ kind: 'doubt', column: 'v', message: expect.stringContaining(setting) }]);
    const read = (notes[0]?.answers ?? []).map(({ column, settings }) =>
      readFrom(new FakeSubjob({ 'in.csv': content }), [{ name: 'v', ...column }], settings),
    );
    expect((await Promise.all(read)).flat(2)).toEqual(readings);
  });

  it('follows the decimal mark that another column or the user gives', async () => {
    expect((await inferAndRead('a;b\n1.234;2,5\n')).rows).toEqual([[1234, 2.5]]);
    expect((await inferAndRead('a;b\n1.234;2\n', { decimalMark: ',' })).rows).toEqual([[1234, 2]]);
    expect((await inferAndRead('a;b\n1.234;2\n')).rows).toEqual([['1.234', 2]]);
  });
});

describe('a file’s shape', () => {
  it.each<[string, Content, string, unknown[]]>([
    ['semicolons and decimal commas', 'a;b\r\n1,5;2,5\r\n', 'a b', [1.5, 2.5]],
    ['a sep= line', 'sep=|\na|b,c\n1|x\n', 'a b,c', [1, 'x']],
    ['titles', 'Sales, 2024\n\nid,name,qty\n1,x,2\n2,y,3\n', 'id name qty', [1, 'x', 2]],
    ['padded titles', 'Sales;;\n;;\nid;name;qty\n1;x;2\n', 'id name qty', [1, 'x', 2]],
    ['a row of group names', 'Who,,,Sum\nid,a,b,qty\n1,x,y,2\n', 'id a b qty', [1, 'x', 'y', 2]],
    ['spaces after commas', 'id, name\n1, Ada\n', 'id name', [1, 'Ada']],
    ['no header', '1\tAda\n2\tBen\n', 'column1 column2', [1, 'Ada']],
    ['years as names', 'land,2020,2021\nDE,5,6\n', 'land 2020 2021', ['DE', 5, 6]],
    ['one column with commas', 'name\nNg, Li\nDoe, Jo\n', 'name', ['Ng, Li']],
    ['one column of decimal commas', 'price\n1,5\n2,5\n', 'price', [1.5]],
    ['a blank name', ',name\n0,Ada\n', 'column1 name', [0, 'Ada']],
    ['a delimiter that ends each line', 'a,b,\n1,2,\n', 'a b', [1, 2]],
    ['names that differ by a space', 'a,a \n1,2\n', 'a a_2', [1, 2]],
    ['a repeated name', 'a,b,a,a_2,a\n1,2,3,4,5\n', 'a b a_3 a_2 a_4', [1, 2, 3, 4, 5]],
    ['a repeated name after spaces', 'n, a, a\n1, x, y\n', 'n a a_2', [1, 'x', 'y']],
    ['several blank names', ',a, ,b,c\n1,2,3,4,5\n', 'column1 a column3 b c', [1, 2, 3, 4, 5]],
    ['Windows-1252', Buffer.from('Stra\xdfe,n\nK\xf6ln,1\n', 'latin1'), 'Straße n', ['Köln', 1]],
    ['UTF-16', Buffer.from('\ufeffa\tb\n1\tü\n', 'utf16le'), 'a b', [1, 'ü']],
    ['gzip', gzipSync('a,b\n1,x\n'), 'a b', [1, 'x']],
  ])('is found with %s', async (_, content, names, firstRow) => {
    const { columns, rows, rejects } = await inferAndRead(content);
    expect(columns.map(({ name }) => name).join(' ')).toBe(names);
    expect([rows[0], rejects]).toEqual([firstRow, []]);
  });

  it.each([
    ['a,b\n1,2\n3\n4,5\n', '1 record will be rejected, first on line 3'],
    ['1,2\n3,4\n', 'Line 1 looks like a row'],
    ['x,y\nu,v\n', 'Line 1 is taken as the header'],
  ])('of %j raises a doubt', async (content, words) => {
    expect(doubtsOf(await inferAndRead(content))).toEqual([expect.stringContaining(words)]);
  });

  it.each([
    ['', 'is empty'],
    ['PK\x03\x04rest', 'Excel workbook'],
    ['[{"a":1,"b":2}]', 'looks like JSON'],
    ['a,b\n1,"x\n', 'line 2: a quote opens'],
  ])('of %j is refused', async (content, words) => {
    await expect(inferCsv(fileOf(content))).rejects.toThrow(words);
  });
});

it('makes no rows of the empty lines that end a column of numbers', async () => {
  expect((await inferAndRead('n\n1\n2\n\n\n')).rows).toEqual([[1], [2]]);
});

it('reads only the start of a file that never ends, and says so', async () => {
  const rows = Buffer.from('1,2.5,é\n2,2.25,x\n'.repeat(10_000));
  const endless: SourceFile = {
    ...NAMED,
    async *bytes() {
      for (yield Buffer.from('id,price,name\n'); ;) yield rows;
    },
  };
  const { columns, sample } = await inferCsv(endless);
  expect(columns.map(brief)).toEqual(['id:int', 'price:decimal(12,4)', 'name:string']);
  expect(sample).toEqual({ rows: 20_000, isWhole: false });
  expect((await previewCsv(endless, { columns })).rows[0]?.cells[2]).toEqual({ text: 'é' });
});

it('infers what the real reader reads without a reject, and keeps every text', async () => {
  const pools = [
    ['1', '22', '-3', '0', '007', '+5', '99999999999999999999', '20240131'],
    [
      '1.5',
      '1.234',
      '12',
      '1,234',
      '1,5',
      '1.234,5',
      '1,234.5',
      '1 234',
      '1e3',
      '2.5E-3',
      'NaN',
      '.5',
      '5.',
      '-0',
      '1e999',
    ],
    ['01/02/2024', '13/02/2024', '02/13/2024', '2024-01-31', '1.2.2024', '31.01.2024 08:05', '5 Feb 2024', '01/02/24'],
    ['true', 'no', 'yes', '08:05', '8:05 pm', 'a "b"', 'x,y;z', 'two\nlines', ' pad ', 'é'],
  ];
  const column = fc
    .constantFrom(...pools, pools.flat())
    .chain((pool) => fc.subarray([...pool, '', ' '], { minLength: 1, maxLength: 3 }))
    .chain((values) => fc.array(fc.constantFrom(...values), { minLength: 4, maxLength: 4 }));
  const table = fc.array(column, { minLength: 1, maxLength: 4 });
  await fc.assert(
    fc.asyncProperty(table, fc.constantFrom(',', ';', '\t', '|'), async (cells, delimiter) => {
      const quoted = (text = '') =>
        /["\n]/.test(text) || text.includes(delimiter) ? `"${text.replaceAll('"', '""')}"` : text;
      const lines = [0, 1, 2, 3].map((row) => [row, ...cells.map((values) => quoted(values[row]))]);
      const content = [['id', ...cells.map((_, at) => `c${at}`)], ...lines]
        .map((line) => line.join(delimiter))
        .join('\n');
      const { columns, settings, rows, rejects } = await inferAndRead(content);
      expect([rejects, rows.length, columns.length]).toEqual([[], 4, cells.length + 1]);
      cells.forEach((values, at) => {
        if (columns[at + 1]?.type === 'string') expect(rows.map((row) => row[at + 1] ?? '')).toEqual(values);
      });
      const preview = await previewCsv(fileOf(content), { ...settings, columns });
      expect([preview.rejected, Math.max(...preview.rounded)]).toEqual([0, 0]);
    }),
    { numRuns: 400, seed: 4 },
  );
});

describe('a preview', () => {
  it('marks each value that the reader would reject or round, also beyond the rows that it shows', async () => {
    const content = `a,b,c\nx,,1.239\n1\n${'1,2,3\n'.repeat(50)}y,2,3\n`;
    const columns = columnsOf('a:int b:int c:decimal(5,2)');
    const preview = await previewCsv(fileOf(content), { columns });
    const rejects: CsvReject[] = [];
    await readFrom(new FakeSubjob({ 'in.csv': content }), columns, { rejects });
    const marked = preview.rows.filter(({ fault, cells }) => fault ?? cells.some((cell) => cell.fault));
    expect(marked.map(({ line }) => line)).toEqual(rejects.map(({ line }) => line));
    expect(preview).toMatchObject({ rejected: 3, faults: [2, 1, 0], rounded: [0, 0, 1] });
    expect(preview.rows[0]?.cells.map(({ text }) => text)).toEqual(['x', '', '1.24']);
  });

  it('settles a date by later rows, as the reader does', async () => {
    const { rows } = await previewCsv(fileOf('d\n01/02/2024\n02/13/2024\n'), { columns: columnsOf('d:date') });
    expect(rows[0]?.cells).toEqual([{ text: '2024-01-02' }]);
  });
});
