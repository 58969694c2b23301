import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as exact from '../../../model/values/exact.ts';
import { longExact } from '../../../runtime/text/long-exact.ts';

const zeros = fc.nat(24).map((count) => '0'.repeat(count));
const digits = fc.oneof(
  fc.nat(20).chain((count) => fc.bigInt(0n, 10n ** BigInt(count))),
  fc.bigInt(2n ** 53n - 2n, 2n ** 53n + 2n),
);
const decimals = fc.oneof(
  fc.constant(''),
  fc.tuple(zeros, digits, zeros).map((parts) => `.${parts.join('')}`),
);

test('it gives what exact.parse does', () => {
  fc.assert(
    fc.property(fc.constantFrom('', '-'), digits, decimals, (...parts) => {
      expect(longExact(parts.join(''))).toBe(exact.parse(parts.join('')));
    }),
    { seed: 3, numRuns: 20_000 },
  );
});
