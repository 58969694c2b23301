import fc from 'fast-check';
import type { AnyRow, Column, Value } from '../../../model/values/column.ts';
import * as exact from '../../../model/values/exact.ts';
import { makeTime } from '../../../model/values/temporal.ts';

const number = (limit: bigint, scale: number) =>
  fc
    .oneof(
      fc.bigInt(-limit, limit),
      fc.nat(130).chain((bits) => fc.bigInt(-(2n ** BigInt(bits)), 2n ** BigInt(bits))),
    )
    .map((units) => exact.parse(`${units % (limit + 1n)}e-${scale}`) ?? 0);
const decimal = (precision: number, scale: number) => number(10n ** BigInt(precision) - 1n, scale);
const date = fc
  .integer({ min: -719_162, max: 2_932_896 })
  .map((day) => new Date(day * 864e5).toISOString().slice(0, 10));
const time = fc
  .tuple(fc.nat(23), fc.nat(59), fc.nat(59), fc.oneof(fc.constant(0), fc.nat(999_999)))
  .map(([hour, minute, second, micros]) => makeTime(hour, minute, second, String(micros).padStart(6, '0')) ?? '');

const VALUES: Record<string, fc.Arbitrary<Value>> = {
  int: fc.oneof(number(2n ** 63n - 1n, 0), fc.constant('-9223372036854775808')),
  'decimal(9,2)': decimal(9, 2),
  'decimal(18,18)': decimal(18, 18),
  'decimal(19,0)': decimal(19, 0),
  'decimal(38,10)': decimal(38, 10),
  'decimal(38,38)': decimal(38, 38),
  double: fc.double(),
  string: fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('', '\ufeff', '\ufffd', '😀', 'NULL', ' ')),
  boolean: fc.boolean(),
  date,
  time,
  timestamp: fc.tuple(date, time).map((parts) => parts.join(' ')),
  bytes: fc.uint8Array(),
  json: fc.json({ maxDepth: 2 }),
};

/** Every type, nullable and not. */
export const ALL_COLUMNS: Column[] = Object.keys(VALUES).flatMap((type) => [
  { name: type, type },
  { name: `${type} or null`, type, nullable: true },
]);

const row = fc.record(
  Object.fromEntries(
    Object.entries(VALUES).flatMap(([type, value]) => [
      [type, value],
      [`${type} or null`, fc.option(value)],
    ]),
  ),
  { noNullPrototype: true },
);

/** Half of the sets repeat their rows, which calls for dictionaries. */
export function randomRows(seed: number, count: number): AnyRow[] {
  const rows: AnyRow[] = fc.sample(row, { seed, numRuns: seed % 2 === 0 ? count : Math.ceil(count / 5) });
  return Array.from({ length: count }, (_, at) => rows[at % rows.length] ?? {});
}
