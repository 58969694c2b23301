// Seeded rows of every type, and seeded damage, for the tests of XML and of workbooks.

import fc from 'fast-check';
import { typeOf, type AnyRow, type Value } from '../../../model/values/column.ts';
import { parseValue } from '../../../model/values/text-form.ts';
import { columns } from '../../support/job-parts.ts';

export const EVERY_TYPE = columns(
  'id int',
  ...[
    'int',
    'decimal(38,10)',
    'decimal(9,3)',
    'double',
    'string',
    'boolean',
    'date',
    'time',
    'timestamp',
    'bytes',
    'json',
  ].map((type) => `a ${type} ${type}?`),
);

const moment = (min: string) =>
  fc
    .date({ min: new Date(min), max: new Date('9999-12-31T23:59:59Z'), noInvalidDate: true })
    .map((date) => date.toISOString().slice(0, 23));
const stamp = fc
  .tuple(fc.oneof(moment('0001-01-01'), moment('1899-12-01')), fc.constantFrom('', '', '001'))
  .map((parts) => parts.join(''));
const units = (digits: number) => fc.bigInt(1n - 10n ** BigInt(digits), 10n ** BigInt(digits) - 1n);

const AWKWARD = [...' \t\r\n&<>"\'=0é😀\u0085\u2028', ']]>', '_x0041_', '_x0041', '&amp;', 'NULL'];

/** `more` are further pieces for texts. */
export function randomRows(more: readonly string[] = []): fc.Arbitrary<AnyRow[]> {
  const text = fc.string({ unit: fc.constantFrom(...AWKWARD, ...more) });
  const texts: Record<string, fc.Arbitrary<string>> = {
    int: fc.oneof(units(15), fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n)).map(String),
    'decimal(38,10)': fc.oneof(units(15), units(38)).map((n) => `${n}e-10`),
    'decimal(9,3)': units(9).map((n) => `${n}e-3`),
    double: fc.double().map((n) => (Object.is(n, -0) ? '-0' : String(n))),
    string: text,
    boolean: fc.boolean().map(String),
    date: stamp.map((at) => at.slice(0, 10)),
    time: stamp.map((at) => at.slice(11)),
    timestamp: stamp,
    bytes: fc.uint8Array().map((bytes) => Buffer.from(bytes).toString('base64')),
    json: text.map((one) => JSON.stringify({ one })),
  };
  const fields = EVERY_TYPE.map((column): [string, fc.Arbitrary<Value>] => {
    const value = (texts[column.type] ?? text).map((one) => parseValue(one, typeOf(column)));
    return [column.name, column.nullable ? fc.option(value) : value];
  });
  return fc.array(fc.record(Object.fromEntries(fields), { noNullPrototype: true }), { maxLength: 30, size: 'max' });
}

/** Text with a few stretches replaced: by nothing, by one of `pieces`, or by another stretch of itself. */
export function mutated(text: string, pieces: readonly string[]): fc.Arbitrary<string> {
  const place = fc.noBias(fc.nat(text.length));
  const copy = fc.tuple(place, fc.nat(60)).map(([at, size]) => text.slice(at, at + size));
  const edit = fc.tuple(place, fc.nat(4), fc.oneof(fc.constantFrom('', ...pieces), copy));
  return fc
    .array(edit, { minLength: 1, maxLength: 3 })
    .map((edits) => edits.reduce((all, [at, size, piece]) => all.slice(0, at) + piece + all.slice(at + size), text));
}
