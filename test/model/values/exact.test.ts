import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import * as exact from '../../../model/values/exact.ts';
import * as simple from '../../support/fraction.ts';

const SEEDED = { seed: 20_240_229, numRuns: 4000 };
const texts = simple.decimalTexts(26);

/** The one form that `Exact` promises for a value. */
function canonical(value: simple.Fraction): exact.Exact {
  const text = simple.shortest(value);
  const [whole, decimals = ''] = text.replace('-', '').split('.');
  const digits = (whole + decimals).replace(/^0+/, '');
  const isNumber = decimals === '' ? Number.isSafeInteger(Number(text)) : digits.length <= 15 && decimals.length <= 22;
  return isNumber ? Number(text) : text;
}

const exactOf = (text: string) => canonical(simple.fraction(text));

describe('exact arithmetic agrees with fractions, and gives the canonical form', () => {
  it.each(['plus', 'minus', 'times', 'divide', 'remainder', 'min', 'max'] as const)('in %s', (name) => {
    const agrees = fc.property(texts, texts, (a, b) => {
      fc.pre(exactOf(b) !== 0);
      expect(exact[name](exactOf(a), exactOf(b))).toBe(canonical(simple[name](simple.fraction(a), simple.fraction(b))));
    });
    fc.assert(agrees, SEEDED);
  });

  it('in a division to some decimals', () => {
    const small = fc
      .tuple(fc.integer({ min: -999, max: 999 }), fc.nat(3))
      .map(([units, scale]) => `${units}e-${scale}`);
    const operand = fc.oneof(texts.map(exactOf), small.map(exact.parse));
    const agrees = fc.property(operand, operand, fc.nat(25), (a, b, scale) => {
      fc.pre(b !== 0);
      for (const decimals of [scale, scale % 3])
        expect(exact.divideToScale(a, b, decimals)).toBe(exact.toScale(exact.divide(a, b), decimals));
    });
    fc.assert(agrees, SEEDED);
    expect([exact.divideToScale(-1, 8, 2), exact.divideToScale(-1, 1000, 2)]).toEqual([-0.13, 0]);
  });

  it.each(['negate', 'abs', 'round', 'floor', 'ceil', 'trunc'] as const)('in %s', (name) => {
    const agrees = fc.property(texts, (a) => {
      expect(exact[name](exactOf(a))).toBe(canonical(simple[name](simple.fraction(a))));
    });
    fc.assert(agrees, SEEDED);
  });

  it('in comparing', () => {
    const agrees = fc.property(texts, texts, (a, b) => {
      const wanted = simple.sign(simple.minus(simple.fraction(a), simple.fraction(b)));
      expect(Math.sign(exact.compare(exactOf(a), exactOf(b)))).toBe(wanted);
    });
    fc.assert(agrees, SEEDED);
  });

  it('in reading, writing and rounding to a scale', () => {
    const agrees = fc.property(texts, fc.integer({ min: 0, max: 28 }), (a, scale) => {
      const fixed = simple.fixed(simple.fraction(a), scale);
      expect(exact.parse(a)).toBe(exactOf(a));
      expect(exact.toText(exactOf(a))).toBe(simple.shortest(simple.fraction(a)));
      expect(exact.toFixed(exactOf(a), scale)).toBe(fixed);
      expect(exact.toScale(exactOf(a), scale)).toBe(exactOf(fixed));
      expect(exact.hasWholeDigits(exactOf(a), scale)).toBe(a.replace(/^-?0*/, '').split('.')[0].length <= scale);
    });
    fc.assert(agrees, SEEDED);
  });
});

describe('between exact numbers and doubles', () => {
  it('every finite double comes back as itself', () => {
    const returns = fc.property(fc.double({ noNaN: true, noDefaultInfinity: true }), (value) => {
      expect(exact.toNumber(exact.fromDouble(value))).toBe(value + 0);
    });
    fc.assert(returns, SEEDED);
  });

  it('a plain function may lose decimals, but no digit of the whole part', () => {
    expect(exact.toNumber('0.12345678901234567890')).toBe(0.12345678901234568);
    expect(exact.toNumber('1000000000000000000')).toBe(1e18);
    expect(() => exact.toNumber('-9007199254740993')).toThrow('-9007199254740993 would lose digits');
  });
});

it.each(['', '.', '-', '1e', '1,5', ' 1', '0x10', 'NaN', '1e999'])('%j is no exact number', (text) => {
  expect(exact.parse(text)).toBeUndefined();
});

it('a power that would fill the memory is a row error', () => {
  expect(() => exact.power(10, 1e9)).toThrow('has too many digits');
});
