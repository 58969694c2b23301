import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Dialect } from '../../../runtime/csv/layout/dialect.ts';
import { RecordScanner } from '../../../runtime/csv/read/record-scanner.ts';

function scan(pieces: Buffer[], dialect: Dialect) {
  const scanner = new RecordScanner(dialect);
  const records = [];
  for (const [at, piece] of [...pieces, Buffer.alloc(0)].entries()) {
    scanner.feed(Buffer.concat([scanner.rest(), piece]), at === pieces.length);
    while (scanner.next())
      records.push({ line: scanner.line, fields: scanner.fieldTexts(), stray: scanner.strayQuote });
  }
  return { records, unclosed: scanner.rest().length > 0 };
}

const text = fc.string({ unit: fc.constantFrom('a', 'é', '😀', ' ', '"', ',', '|', '¦', '\n', '\r'), maxLength: 30 });
const delimiters = fc.constantFrom(',', '¦', '||');

test('agrees with csv-parse on well-formed files', () => {
  const field = fc.oneof(
    text.map((value) => `"${value.replaceAll('"', '""')}"`),
    text.map((value) => value.replace(/[",|¦\r\n]/g, '')),
  );
  const records = fc.array(fc.array(field, { minLength: 1, maxLength: 80 }), { maxLength: 5 });
  const property = fc.property(records, delimiters, fc.constantFrom('\n', '\r\n', '\r'), (all, delimiter, end) => {
    const bytes = Buffer.from(all.map((fields) => fields.join(delimiter) + end).join(''));
    expect(scan([bytes], { delimiter, crEndsLines: end === '\r' }).records.map(({ fields }) => fields)).toEqual(
      parse(bytes, { delimiter, record_delimiter: end, relax_column_count: true }),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('gives the same records wherever its input is cut, well-formed or not', () => {
  const property = fc.property(text, delimiters, fc.boolean(), (content, delimiter, crEndsLines) => {
    const bytes = Buffer.from(content);
    const dialect = { delimiter, crEndsLines };
    const whole = scan([bytes], dialect);
    const singleBytes = Array.from(bytes, (byte) => Buffer.of(byte));
    expect(scan(singleBytes, dialect)).toEqual(whole);
    for (let cut = 0; cut < bytes.length; cut++) {
      expect(scan([bytes.subarray(0, cut), bytes.subarray(cut)], dialect)).toEqual(whole);
    }
  });
  fc.assert(property, { seed: 2, numRuns: 2000 });
});

test('keeps every field of a wide record', () => {
  const fields = Array.from({ length: 300 }, (_, at) => String(at));
  expect(scan([Buffer.from(fields.join())], { delimiter: ',', crEndsLines: false }).records[0]?.fields).toEqual(fields);
});
