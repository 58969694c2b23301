import fc from 'fast-check';
import { expect, it } from 'vitest';

import * as exact from '../../../../model/values/exact.ts';
import { LineBuffer, type LoadField } from '../../../../runtime/db/mysql/line-buffer.ts';
import { ROUNDS } from '../../../support/rounds.ts';

function simpleField(field: LoadField): string {
  if (field === null) return '\\N';
  if (typeof field === 'number') return exact.toText(field);
  if (typeof field !== 'string') return Buffer.from(field).toString('hex');
  return field.replaceAll('\\', '\\\\').replaceAll('\t', '\\t').replaceAll('\n', '\\n');
}

const nearPower = fc
  .tuple(fc.constantFrom(0, 10, 1e3, 1e9, 2 ** 31, 1e15), fc.integer({ min: -1, max: 1 }), fc.constantFrom(1, -1))
  .map(([power, step, sign]) => sign * (power + step));
const decimal = fc
  .tuple(fc.oneof(nearPower, fc.integer(), fc.integer({ min: -999, max: 999 })), fc.nat(9))
  .map(([units, scale]) => exact.parse(`${units}e-${scale}`) ?? null);
const field = fc.oneof(
  fc.constant(null),
  fc.integer(),
  fc.maxSafeInteger(),
  nearPower,
  decimal,
  fc.uint8Array(),
  fc.string(),
  fc.string({ unit: 'binary' }),
  fc.string({ unit: fc.constantFrom('a', '\\', '\t', '\n', '\r', '\0', 'é', '€', '😀') }),
);

it('gives the bytes of the joined and escaped fields, which later lines leave alone', () => {
  const pieces = fc.array(fc.array(fc.array(field, { minLength: 1 })), { maxLength: 3 });
  fc.assert(
    fc.property(pieces, fc.nat(200), (drawn, capacity) => {
      const lines = new LineBuffer(capacity);
      const taken = drawn.map((rows) => {
        for (const row of rows) lines.add(row);
        return lines.take();
      });
      const expected = drawn.map((rows) => rows.map((row) => `${row.map(simpleField).join('\t')}\n`).join(''));
      expect(taken.map(String)).toEqual(expected);
    }),
    { numRuns: 300 * ROUNDS },
  );
});
