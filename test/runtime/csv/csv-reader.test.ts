import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import type { AnyRow } from '../../../model/values/column.ts';
import { RowError } from '../../../model/values/row-error.ts';
import { csvReader, type CsvReject } from '../../../runtime/csv/csv-reader.ts';
import { FakeSubjob } from '../files/fake-subjob.ts';
import { columnsOf, read, readFrom } from './read-csv.ts';

describe('layout', () => {
  test.each([
    ['commas', 'id,name\n1,Al\n'],
    ['semicolons and CRLF', 'id;name\r\n1;Al\r\n'],
    ['tabs and CR', 'id\tname\r1\tAl\r'],
    ['bars and no last line end', 'id|name\n1|Al'],
    ['doubled CRs', 'id,name\r\r\n1,Al\r\r\n'],
    ['a sep= line', 'sep=¦\nid¦name\n1¦Al\n'],
    ['a byte order mark before a quote', '\ufeff"id",name\n1,Al\n'],
    ['other order, case and columns', ' NAME ,x,x,Id\nAl,,,1\n'],
    ['a title with another delimiter', 'Staff, March, 5" disks\n\nid;name\n1;Al\n'],
    ['spaces around quotes', 'id, "name"\n1, "Al" \n'],
    ['a space after each delimiter', 'id, name\n1, Al\n'],
    ['a DOS end mark', 'id,name\r\n1,Al\r\n\x1a'],
  ])('reads a file with %s', async (_, content) => {
    expect(await read(content, 'id:int name')).toEqual([[1, 'Al']]);
  });

  test('takes a repeated name in order, but only if it is declared as often as the header has it', async () => {
    const columns = ['first', 'second'].map((name) => ({ name, type: 'int', from: 'n' }));
    const readTwins = (content: string) => readFrom(new FakeSubjob({ 'in.csv': content }), columns);
    expect(await readTwins('n,x,n\n1,2,3\n')).toEqual([[1, 3]]);
    await expect(readTwins('n,n,n\n1,2,3\n')).rejects.toThrow('the header has "n" more than once');
    await expect(readTwins('n,x\n1,2\n')).rejects.toThrow('does not have "n" 2 times');
  });

  test('takes a delimiter of several characters', async () => {
    expect(await read('a||b\nx|y||z\n', 'a b', { delimiter: '||' })).toEqual([['x|y', 'z']]);
  });

  test('keeps spaces in text, unless the header shows that they belong to the delimiter', async () => {
    expect(await read('a,b\n x , y \n', 'a b')).toEqual([[' x ', ' y ']]);
    expect(await read('a, b, c\n x,  y, \n', 'a b c?')).toEqual([[' x', ' y', null]]);
  });

  test('tells names apart by case when it has to', async () => {
    expect(await read('A,a\n1,2\n', 'a A')).toEqual([['2', '1']]);
  });

  test('keeps a lone CR, and a quote inside a plain field, as text', async () => {
    expect(await read('a,b\n5" disk,x\ry\n', 'a b')).toEqual([['5" disk', 'x\ry']]);
  });

  test('finds the delimiter of a file with no header by its types', async () => {
    expect(await read('7;1,5\n', 'id:int n:double', { header: false })).toEqual([[7, 1.5]]);
    await expect(read('a;b,c\n', 'x y', { header: false })).rejects.toThrow('Set "delimiter"');
    expect(await read('', 'x y', { header: false })).toEqual([]);
  });

  test('reads whole lines under a header of one name', async () => {
    expect(await read('price\n1,5\n', 'price:double')).toEqual([[1.5]]);
  });

  test('counts the lines and records that it skips', async () => {
    const subjob = new FakeSubjob({ 'in.csv': 'Title\n\na,b\n,\n1,2\n\n"",\n' });
    expect(await readFrom(subjob, columnsOf('a? b?'))).toEqual([
      ['1', '2'],
      ['', null],
    ]);
    expect(subjob.notes).toEqual([
      'load: in.csv: skipped 2 lines above the header.',
      'load: in.csv: skipped 2 empty records.',
    ]);
  });

  test('keeps empty records when told to, or when the one column can hold them', async () => {
    expect(await read('a,b\n,\n', 'a b:int?', { skipEmpty: false })).toEqual([['', null]]);
    expect(await read('a\n\n1\n\n', 'a:int?')).toEqual([[null], [1], [null]]);
    expect(await read('a\n\n1\n\n', 'a:int')).toEqual([[1]]);
  });

  test('reads a record that is longer than many chunks', async () => {
    const long = 'é\n'.repeat(1_500_000);
    const rows = await read(`a,b\n"${long}",1\nx,2\n`, 'a b:int');
    expect(rows.map(([a, b]) => [a === long, b])).toEqual([
      [true, 1],
      [false, 2],
    ]);
  });
});

describe('faults of a file', () => {
  test.each<[string | Uint8Array, string]>([
    ['', 'load: in.csv is empty: it has no header.'],
    ['id;nom\n', 'load: in.csv has no column "name". Line 1 has "id", "nom".'],
    ['1,Al\n', 'set "header" to false'],
    ['id,name,name\n', 'in.csv, line 1: the header has "name" more than once.'],
    ['id,name\n1,Al\n2,"Bo\n3,Cy\n', 'in.csv, line 3: a quote opens in this record and is never closed.'],
    ['PK\x03\x04\x14\0', 'in.csv is an Excel workbook'],
    [Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0, 1), 'in.csv is a binary file'],
    [gzipSync('id,name\n1,Al\n').subarray(0, -6), 'its gzip data is cut short'],
  ])('fail the job even with a reject link: %#', async (content, message) => {
    await expect(read(content, 'id:int name', { rejects: [] })).rejects.toThrow(message);
  });

  test('a record has a limit', async () => {
    const content = Buffer.concat([Buffer.from('a\n"'), Buffer.alloc(66 * 1024 * 1024, 'x')]);
    await expect(read(content, 'a')).rejects.toThrow('line 2: this record is longer than 64 MiB');
  });
});

describe('row errors', () => {
  const content = 'id,name\n1,"two\nlines"\n12x,Bo\n3\n,Cy\n5,"D"i"\n6,Ed,\n7,Flo\n';

  test('name the node, file, line, column and value', async () => {
    await expect(read(content, 'id:int name')).rejects.toThrow(
      'load: in.csv, line 4, column id: "12x" is not a number',
    );
  });

  test('go to the reject port, and the rest loads', async () => {
    const subjob = new FakeSubjob({ 'in.csv': content });
    const rejects: CsvReject[] = [];
    expect(await readFrom(subjob, columnsOf('id:int name'), { rejects })).toEqual([
      [1, 'two\nlines'],
      [7, 'Flo'],
    ]);
    expect(rejects.map(({ line, column, text }) => [line, column, text])).toEqual([
      [4, 'id', '12x,Bo'],
      [5, null, '3'],
      [6, 'id', ',Cy'],
      [7, 'name', '5,"D"i"'],
      [8, null, '6,Ed,'],
    ]);
    expect(rejects[1]).toMatchObject({ file: 'in.csv', error: '"3" has 1 field, but the header has 2' });
    expect(subjob.totals).toEqual({ read: 7, rejected: 5, written: 0 });
  });

  test('do not include what a later node throws', async () => {
    const subjob = new FakeSubjob({ 'in.csv': 'a\n1\n' });
    const error = new RowError('downstream');
    const reader = csvReader<AnyRow>(subjob, { node: 'load', path: 'in.csv', columns: columnsOf('a') });
    const fail = () => {
      throw error;
    };
    await expect(subjob.run((stage) => reader.each(stage, fail, () => undefined))).rejects.toBe(error);
  });
});

test('each file of a glob has its own layout, and positions keep rising', async () => {
  const subjob = new FakeSubjob({ 'p2.csv.gz': gzipSync('b;a\n\nx;2\n'), 'p1.csv': 'a,b\n1,y\n' });
  const reader = csvReader<AnyRow>(subjob, { node: 'load', path: 'p*', columns: columnsOf('a:int b') });
  const seen: unknown[] = [];
  await subjob.run((stage) => reader.each(stage, (row) => seen.push([row.a, subjob.position, reader.where()])));
  expect(seen).toEqual([
    [1, 0, 'p1.csv, line 2'],
    [2, 5, 'p2.csv.gz, line 3'],
  ]);
});
