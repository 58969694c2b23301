import fc from 'fast-check';
import { expect, test } from 'vitest';
import { csvWriter } from '../../../runtime/csv/csv-writer.ts';
import { literalSource } from '../../../runtime/csv/literal/literal-source.ts';
import { FakeSubjob } from '../files/fake-subjob.ts';
import { columnsOf, read } from './read-csv.ts';
import { fileOfPieces } from './read-pieces.ts';

const literal = (content, schema, options = {}) => read(content, schema, { literal: true, ...options });

test('detects no header, separator line, footer or empty record', async () => {
  expect(await literal('sep=;,\na,b\n,\n(2 rows),\n', 'a b?')).toEqual([
    ['sep=;', ''],
    ['a', 'b'],
    ['', ''],
    ['(2 rows)', ''],
  ]);
});

test('counts records, not lines, at the top and at the end', async () => {
  expect(await literal('"a\nb"\n\n1\n2\n\n"c\nd"\n\n', 'n:int', { skipLines: 2, footerLines: 1 })).toEqual([[1], [2]]);
});

test('rejects a wrong number of fields and stray text, unless records are ragged', async () => {
  const [text, rejects] = ['"x\ny",2,3\na\n"b"c,d,e,f\n', []];
  expect(await literal(text, 'a b? c', { rejects })).toEqual([['x\ny', '2', '3']]);
  expect(rejects.map(({ line, error }) => [line, error])).toEqual([
    [3, '"a" has 1 field, but "columns" has 3'],
    [4, expect.stringContaining('goes on after its closing quote')],
  ]);
  expect((await literal(text, 'a b? c', { ragged: true })).slice(1)).toEqual([
    ['a', null, ''],
    ['b', 'd', 'e'],
  ]);
});

test.each([
  ['a\n"b\nc', {}, /line 2.*never closed/],
  ['a', { skipLines: '-1' }, /"skipLines" is "-1"/],
])('%j with %j fails the job', async (text, options, message) => {
  await expect(literal(text, 'a', options)).rejects.toThrow(message);
});

test('reads back what was written with any marks, however the bytes arrive', async () => {
  const columns = columnsOf('a b');
  const marks = fc.record({
    delimiter: fc.constantFrom(';', '||', '$'),
    recordEnd: fc.constantFrom(undefined, '\t', '#!', '\r\n'),
    quote: fc.constantFrom('"', "'", '\\'),
    escape: fc.constantFrom('doubled', 'backslash'),
    quoting: fc.constantFrom('needed', 'all'),
  });
  const text = fc.string({ unit: fc.constantFrom(...';|$\t#!\r\n"\'\\né '), maxLength: 5 });
  const property = fc.asyncProperty(
    marks,
    fc.array(fc.tuple(text, text)),
    fc.integer({ min: 1, max: 9 }),
    async (format, rows, size) => {
      const subjob = new FakeSubjob();
      const writer = csvWriter(subjob, { node: 'save', path: 'out', columns, ...format });
      await subjob.run(async () => rows.forEach(([a, b]) => writer.write({ a, b })));
      const bytes = Buffer.from(subjob.text('out'));
      const pieces = Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) =>
        bytes.subarray(at * size, (at + 1) * size),
      );
      const found = [];
      const source = literalSource({ ...format, encoding: 'utf-8', skipLines: 1 });
      for await (const records of source.chunks({ file: fileOfPieces(...pieces), columns, note() {} }))
        found.push(...records);
      expect(found.map(({ cells }) => cells)).toEqual(rows);
    },
  );
  await fc.assert(property, { numRuns: 60 });
});
