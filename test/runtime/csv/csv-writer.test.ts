import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { AnyRow, Column, Value } from '../../../model/values/column.ts';
import * as exact from '../../../model/values/exact.ts';
import type { CsvOutput } from '../../../runtime/csv/write/csv-encoder.ts';
import { csvWriter } from '../../../runtime/csv/csv-writer.ts';
import { ROUNDS } from '../../support/rounds.ts';
import { FakeSubjob } from '../files/fake-subjob.ts';
import { columnsOf, readFrom } from './read-csv.ts';

async function write(columns: Column[], rows: Value[][], settings: CsvOutput & { path?: string } = {}) {
  const subjob = new FakeSubjob();
  const writer = csvWriter<AnyRow>(subjob, { node: 'save', path: 'in.csv', columns, ...settings });
  await subjob.run(async (stage) => {
    for (const [index, values] of rows.entries()) {
      writer.write(Object.fromEntries(columns.map(({ name }, at) => [name, values[at] ?? null])));
      if (index % 1000 === 0) await stage.pause();
    }
  });
  return subjob;
}

test('writes the text form of every type', async () => {
  const columns = columnsOf('i:int d:decimal(30,2) f:double b:boolean day:date x:bytes j:json');
  const subjob = await write(columns, [
    [-42, 3.5, 1e21, true, '2024-01-31', Uint8Array.of(1, 2), '{"a":1}'],
    ['9223372036854775807', '12345678901234567.8', -0, false, '0001-01-01', new Uint8Array(), '1'],
    [0, -0.05, 0.1, true, '2024-01-31', Uint8Array.of(0), 'null'],
  ]);
  expect(subjob.text('in.csv').split('\n')).toEqual([
    'i,d,f,b,day,x,j',
    '-42,3.50,1e+21,true,2024-01-31,AQI=,"{""a"":1}"',
    '9223372036854775807,12345678901234567.80,-0,false,0001-01-01,"",1',
    '0,-0.05,0.1,true,2024-01-31,AA==,null',
    '',
  ]);
  expect(subjob.totals.written).toBe(3);
});

test('quotes only where needed, and tells null from empty text', async () => {
  const subjob = await write(columnsOf('a b?'), [
    ['', ''],
    [' é; ', null],
    ['é,', 'x\ry'],
  ]);
  expect(subjob.text('in.csv')).toBe('a,b\n,""\n é; ,\n"é,","x\ry"\n');
});

test.each(['sep=;', '\ufeffa'])('quotes %j at the start of a file only', async (text) => {
  const subjob = await write(columnsOf('a'), [[text], [text]], { header: false });
  expect(subjob.text('in.csv')).toBe(`"${text}"\n${text}\n`);
});

test('compresses a .gz file', async () => {
  const rows = Array.from({ length: 200_000 }, (_, at) => [at]);
  const subjob = await write(columnsOf('n:int'), rows, { path: 'out.csv.gz' });
  const text = gunzipSync(readFileSync(subjob.resolvePath('out.csv.gz'))).toString();
  expect(text === `n\n${rows.join('\n')}\n`).toBe(true);
});

test('refuses a delimiter that could not be read back', async () => {
  await expect(write(columnsOf('a'), [], { delimiter: '"' })).rejects.toThrow('cannot be a delimiter');
});

test('for Excel, it marks the file, ends lines with CRLF, and lets no text run as a formula', async () => {
  const texts = ['=1+1', '+49 30', '-x', '@a', '\tb', ' =c', '＝d', '-1+2', '-5', 'a=b'];
  const rows = texts.map((text) => [text, -1.5, -2e-7]);
  const subjob = await write(columnsOf('=s n:decimal(3,1) f:double'), rows, { excel: true });
  const cells = [...texts.slice(0, -2).map((text) => `'${text}`), '-5', 'a=b'];
  expect(subjob.text('in.csv')).toBe(`\ufeff'=s,n,f\r\n${cells.map((cell) => `${cell},-1.5,-2e-7\r\n`).join('')}`);
});

test.each<[CsvOutput, string]>([
  [{ quoting: 'all' }, '"NULL","1.50","0.5",\n'],
  [{ quoting: 'text', lineEnd: 'crlf' }, '"NULL",1.50,0.5,\r\n'],
  [{ nullValue: 'NULL' }, '"NULL",1.50,0.5,NULL\n'],
  [{ decimalMark: ',' }, 'NULL,"1,50","0,5",\n'],
  [{ decimalMark: ',', delimiter: ';', byteOrderMark: true }, '\ufeffNULL;1,50;0,5;\n'],
  [{ excel: true, byteOrderMark: false, lineEnd: 'lf' }, 'NULL,1.50,0.5,\n'],
])('writes with %j', async (settings, text) => {
  const columns = columnsOf('s? n:decimal(4,2) f:double t?');
  expect((await write(columns, [['NULL', 1.5, 0.5, null]], { ...settings, header: false })).text('in.csv')).toBe(text);
});

test.each([
  ['windows-1252', '610a80e90a'],
  ['utf-16be', '0061000a20ac00e9000a'],
  ['utf-16', 'fffe61000a00ac20e9000a00'],
])('writes %s', async (encoding, hex) => {
  const subjob = await write(columnsOf('a'), [['€é']], { encoding });
  expect(readFileSync(subjob.resolvePath('in.csv'), 'hex')).toBe(hex);
});

test.each<[CsvOutput, string, string, string]>([
  [{ encoding: 'latin1' }, 'a', '5 €', 'save: column a: "5 €" has "€" (U+20AC), which latin1 lacks'],
  [{ encoding: 'windows-1252' }, 'a', '\ufffd', 'U+FFFD'],
  [{ encoding: 'ascii' }, 'größe', 'x', 'save: "größe" has "ö"'],
  [{ encoding: 'klingon' }, 'a', 'x', 'is not a known encoding'],
  [{ quoting: 'never' }, 'a', 'x,y', 'holds the delimiter or a line end'],
  [{ quoting: 'never', nullValue: 'NA' }, 'a?', 'NA', 'is the null marker'],
])('with %j, it refuses column %s with %j', async (settings, column, text, message) => {
  await expect(write(columnsOf(column), [[text]], settings)).rejects.toThrow(message);
});

test('what it writes, the reader reads back', async () => {
  const unit = fc.constantFrom('a', 'A', 'é', '😀', ' ', '"', ',', ';', '|', '\t', '\n', '\r', '\ufeff', 'sep=', '1');
  const styles = fc.record(
    {
      quoting: fc.constantFrom('text', 'all'),
      lineEnd: fc.constant('crlf'),
      nullValue: fc.constant('a'),
      decimalMark: fc.constant(','),
      encoding: fc.constantFrom('utf-16', 'gb18030'),
    },
    { requiredKeys: [] },
  );
  const text = fc.string({ unit, maxLength: 5 });
  const scaled = (digits: bigint, scale: number) =>
    fc.bigInt(1n - 10n ** digits, 10n ** digits - 1n).map((units) => exact.parse(`${units}e-${scale}`) ?? 0);
  const instants = fc.date({ min: new Date('0001-01-01'), max: new Date('9999-12-31'), noInvalidDate: true });
  const values: Record<string, fc.Arbitrary<Value>> = {
    string: text,
    int: scaled(18n, 0),
    'decimal(6,3)': scaled(6n, 3),
    'decimal(16,2)': scaled(16n, 2),
    'decimal(38,20)': scaled(38n, 20),
    double: fc.double(),
    boolean: fc.boolean(),
    date: instants.map((instant) => instant.toISOString().slice(0, 10)),
    timestamp: instants
      .map((instant) =>
        instant
          .toISOString()
          .replace('T', ' ')
          .replace(/\.?0{0,3}Z/, ''),
      )
      .filter((at) => at.length >= 19),
    time: instants.map((instant) => instant.toISOString().slice(11, 19)),
    json: text.map((one) => JSON.stringify([one])),
    bytes: fc.uint8Array({ maxLength: 4 }),
  };
  const type = fc.oneof(fc.constant('string'), fc.constantFrom(...Object.keys(values)));
  const column = fc.record({ name: text, type, nullable: fc.boolean() });
  const table = fc
    .uniqueArray(column, { minLength: 1, maxLength: 4, selector: ({ name }) => name })
    .chain((columns) => {
      const cells = columns.map(({ type, nullable }) =>
        nullable ? fc.option(values[type] ?? text) : (values[type] ?? text),
      );
      return fc.record({ columns: fc.constant(columns), rows: fc.array(fc.tuple(...cells), { maxLength: 5 }) });
    });
  const delimiters = fc.constantFrom(',', ';', '\t', '||', '¦', ' ', '.');
  const property = fc.asyncProperty(table, delimiters, fc.boolean(), styles, async (one, delimiter, header, style) => {
    const { columns, rows } = one;
    const subjob = await write(columns, rows, { ...style, delimiter, header });
    const { encoding, decimalMark, nullValue } = style;
    const detects = header && delimiter === ',';
    const settings = { header, skipEmpty: false, delimiter: detects ? undefined : delimiter, encoding, decimalMark };
    expect(await readFrom(subjob, columns, { ...settings, nullValues: nullValue && [nullValue] })).toEqual(rows);
  });
  await fc.assert(property, { seed: 3, numRuns: 300 * ROUNDS });
});
