// Rational numbers on BigInt: the simple version that exact arithmetic is tested against.

import fc from 'fast-check';

/** The denominator is positive. */
export type Fraction = readonly [numerator: bigint, denominator: bigint];

export function fraction(text: string): Fraction {
  const [whole, decimals = ''] = text.split('.');
  return [BigInt(whole + decimals), 10n ** BigInt(decimals.length)];
}

export const negate = ([n, d]: Fraction): Fraction => [-n, d];
export const plus = ([a, b]: Fraction, [c, d]: Fraction): Fraction => [a * d + c * b, b * d];
export const minus = (a: Fraction, b: Fraction) => plus(a, negate(b));
export const times = ([a, b]: Fraction, [c, d]: Fraction): Fraction => [a * c, b * d];
export const over = ([a, b]: Fraction, [c, d]: Fraction): Fraction => (c < 0n ? [-a * d, -b * c] : [a * d, b * c]);
export const sign = ([n]: Fraction) => Number(n > 0n) - Number(n < 0n);
export const abs = (a: Fraction) => (sign(a) < 0 ? negate(a) : a);
export const trunc = ([n, d]: Fraction): Fraction => [n / d, 1n];
export const floor = ([n, d]: Fraction): Fraction => [n / d - (n % d < 0n ? 1n : 0n), 1n];
export const ceil = (a: Fraction) => negate(floor(negate(a)));
export const round = (a: Fraction) => floor(plus(a, [1n, 2n]));
export const remainder = (a: Fraction, b: Fraction) => minus(a, times(trunc(over(a, b)), b));
export const min = (a: Fraction, b: Fraction) => (sign(minus(a, b)) <= 0 ? a : b);
export const max = (a: Fraction, b: Fraction) => (sign(minus(a, b)) >= 0 ? a : b);
export const divide = (a: Fraction, b: Fraction) => fraction(fixed(over(a, b), 40));

/** With `scale` decimals, rounded half away from zero. */
export function fixed(value: Fraction, scale: number): string {
  const [units] = round(times(abs(value), [10n ** BigInt(scale), 1n]));
  const digits = String(units).padStart(scale + 1, '0');
  const text = scale === 0 ? digits : `${digits.slice(0, -scale)}.${digits.slice(-scale)}`;
  return sign(value) < 0 && units > 0n ? `-${text}` : text;
}

/** With no spare zeros. The denominator must divide a power of ten. */
export function shortest(value: Fraction): string {
  return fixed(value, String(value[1]).length * 4).replace(/\.?0*$/, '');
}

/** Decimals as text, crowded around the places where a double stops being exact. */
export function decimalTexts(mostScale: number): fc.Arbitrary<string> {
  const edges = [0n, 5n * 10n ** 14n, 10n ** 15n, 2n ** 53n, 2n ** 63n, 94_906_266n];
  const units = fc.oneof(
    fc.bigInt(-2000n, 2000n),
    fc.tuple(fc.constantFrom(...edges), fc.bigInt(-6n, 6n)).map(([edge, offset]) => edge + offset),
    fc.integer({ min: 1, max: 20 }).chain((digits) => fc.bigInt(0n, 10n ** BigInt(digits) - 1n)),
  );
  const scales = fc.oneof(fc.integer({ min: 0, max: 3 }), fc.integer({ min: 0, max: mostScale }));
  return fc
    .tuple(units, scales, fc.constantFrom(1n, -1n))
    .map(([count, scale, direction]) => fixed([count * direction, 10n ** BigInt(scale)], scale));
}
