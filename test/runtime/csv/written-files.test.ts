// What a writer does with files that are there, and with none or many rows.

import { readdirSync, readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { csvWriter } from '../../../runtime/csv/csv-writer.ts';
import { FakeSubjob } from '../files/fake-subjob.ts';
import { columnsOf } from './read-csv.ts';

function writing(files, values, settings) {
  const subjob = new FakeSubjob(files);
  const writer = csvWriter(subjob, { node: 'save', path: 'out.csv', columns: columnsOf('s'), ...settings });
  const done = subjob.run(async (stage) => {
    for (const s of values) {
      if (s instanceof Error) throw s;
      writer.write({ s });
      if (s !== 'b') await stage.pause();
    }
  });
  const bytes = (name) => readFileSync(subjob.resolvePath(name));
  const left = () =>
    Object.fromEntries(readdirSync(subjob.resolvePath('.')).map((name) => [name, bytes(name).toString('latin1')]));
  return { done, left, bytes };
}

const OLD = { 'out.csv': 'old\n' };
const APPEND = { ifExists: 'append' };

test.each([
  ['appends without the header or the mark', OLD, ['a'], { ...APPEND, byteOrderMark: true }, { 'out.csv': 'old\na\n' }],
  ['gives an empty file its header', { 'out.csv': '' }, ['a'], APPEND, { 'out.csv': 's\na\n' }],
  ['makes a file to append to', {}, ['a'], APPEND, { 'out.csv': 's\na\n' }],
  ['ends a last line before it appends', { 'out.csv': 's\nold' }, ['a'], APPEND, { 'out.csv': 's\nold\na\n' }],
  ['leaves a last line open if no row follows', { 'out.csv': 's\nold' }, [], APPEND, { 'out.csv': 's\nold' }],
  ['takes either line end for one', OLD, ['a'], { ...APPEND, lineEnd: 'crlf' }, { 'out.csv': 'old\na\r\n' }],
  [
    'ends a last record by its own mark',
    { 'out.csv': 's|x' },
    ['a'],
    { ...APPEND, recordEnd: '|' },
    { 'out.csv': 's|x|a|' },
  ],
  [
    'ends a last line in its encoding',
    { 'out.csv': 's\0' },
    ['a'],
    { ...APPEND, encoding: 'utf-16le' },
    { 'out.csv': 's\0\n\0a\0\n\0' },
  ],
  ['takes a lone mark for no line', { 'out.csv': '\ufeff' }, ['a'], APPEND, { 'out.csv': '\xef\xbb\xbfa\n' }],
  ['lets raw text go on in a line', { 'out.csv': 'x' }, ['a'], { ...APPEND, quoting: 'raw' }, { 'out.csv': 'xa\n' }],
  [
    'looks for no header if it has none',
    { 'out.csv': 'x,s\n' },
    ['a'],
    { ...APPEND, header: false },
    { 'out.csv': 'x,s\na\n' },
  ],
  ['removes the file that no rows would replace', OLD, [], { ifEmpty: 'no-file' }, {}],
  ['keeps the file that no rows are added to', OLD, [], { ...APPEND, ifEmpty: 'no-file' }, OLD],
  [
    'writes one mark for each missing character',
    {},
    ['é😀'],
    { encoding: 'latin1', unencodable: 'replace' },
    { 'out.csv': 's\né?\n' },
  ],
  [
    'numbers its files, and leaves none empty',
    {},
    ['a', 'b', 'b', 'b', 'b', 'é'],
    { rowsPerFile: 2, encoding: 'latin1' },
    { 'out0.csv': 's\na\nb\n', 'out1.csv': 's\nb\nb\n', 'out2.csv': 's\nb\né\n' },
  ],
])('%s', async (_name, files, values, settings, wanted) => {
  const { done, left } = writing(files, values, settings);
  await done;
  expect(left()).toEqual(wanted);
});

test.each([APPEND, { rowsPerFile: 1 }, { ifEmpty: 'no-file' }])(
  'a failure changes nothing with %j',
  async (settings) => {
    const { done, left } = writing(OLD, ['a', 'c', 'd', new Error('broken')], settings);
    await expect(done).rejects.toThrow('broken');
    expect(left()).toEqual(OLD);
  },
);

test('may refuse a file that exists', async () => {
  const { done, left } = writing(OLD, ['a'], { ifExists: 'fail' });
  await expect(done).rejects.toThrow('exists already');
  expect(left()).toEqual(OLD);
});

test.each([
  ['t,s\n1,2\n', {}],
  ['\ufeff"t";"S"\r\n', { delimiter: ';' }],
  [Buffer.from('t,s\n', 'utf16le'), { encoding: 'utf-16le' }],
])('refuses to append under %j, which has a column elsewhere', async (content, settings) => {
  const { done, left } = writing({ 'out.csv': content }, ['a'], { ...APPEND, ...settings });
  await expect(done).rejects.toThrow('out.csv has "s" as column 2, but the rows to append have it as column 1.');
  expect(left()).toEqual({ 'out.csv': Buffer.from(content).toString('latin1') });
});

test('appends to gzip', async () => {
  const settings = { ...APPEND, path: 'out.gz' };
  const first = writing({}, ['a'], settings);
  await first.done;
  const second = writing({ 'out.gz': first.bytes('out.gz') }, ['c'], settings);
  await second.done;
  expect(gunzipSync(second.bytes('out.gz')).toString()).toBe('s\na\nc\n');
});
