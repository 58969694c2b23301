import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { AnyRow, Column, Value } from '../../../model/values/column.ts';
import * as exact from '../../../model/values/exact.ts';
import { csvWriter } from '../../../runtime/csv/csv-writer.ts';
import { FakeSubjob } from '../files/fake-subjob.ts';
import { columnsOf, readFrom } from './read-csv.ts';

async function write(
  columns: Column[],
  rows: Value[][],
  settings: { path?: string; header?: boolean; delimiter?: string } = {},
) {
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

test('what it writes, the reader reads back', async () => {
  const unit = fc.constantFrom('a', 'A', 'é', '😀', ' ', '"', ',', ';', '|', '\t', '\n', '\r', '\ufeff', 'sep=', '1');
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
  const property = fc.asyncProperty(table, delimiters, fc.boolean(), async ({ columns, rows }, delimiter, header) => {
    const subjob = await write(columns, rows, { delimiter, header });
    const detects = header && delimiter === ',';
    const settings = { header, skipEmpty: false, delimiter: detects ? undefined : delimiter };
    expect(await readFrom(subjob, columns, settings)).toEqual(rows);
  });
  await fc.assert(property, { seed: 3, numRuns: 300 });
});
