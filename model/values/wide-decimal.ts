// Decimals of any size, on BigInt: the slow, simple way behind `exact.ts`.

/** The number `units / 10^scale`, with `scale >= 0`. */
export interface WideDecimal {
  readonly units: bigint;
  readonly scale: number;
}

export type Rounding = 'floor' | 'ceil' | 'trunc' | 'half-up' | 'half-away';

/** An exponent beyond this is no number that a column or a double can hold. */
const MAX_EXPONENT = 400;

const POWERS_OF_TEN = Array.from({ length: 81 }, (_, exponent) => 10n ** BigInt(exponent));
const tenTo = (exponent: number) => POWERS_OF_TEN[exponent] ?? 10n ** BigInt(exponent);
export const magnitude = (units: bigint) => (units < 0n ? -units : units);

/** Reads `-12.50`, `+.5` or `1e-7`. */
export function parseWide(text: string): WideDecimal | undefined {
  const match = /^([+-]?)(\d*)(?:\.(\d*))?(?:[eE]([+-]?\d+))?$/.exec(text);
  if (match === null) return undefined;
  const [, sign = '', whole = '', fraction = '', exponent = '0'] = match;
  if (whole + fraction === '' || Math.abs(Number(exponent)) > MAX_EXPONENT) return undefined;
  const units = BigInt(sign + whole + fraction);
  const scale = fraction.length - Number(exponent);
  return scale < 0 ? { units: units * tenTo(-scale), scale: 0 } : { units, scale };
}

/** Writes all `scale` decimals, and no exponent. */
export function formatWide({ units, scale }: WideDecimal): string {
  const digits = String(magnitude(units)).padStart(scale + 1, '0');
  const point = digits.length - scale;
  return `${units < 0n ? '-' : ''}${digits.slice(0, point)}${scale > 0 ? '.' : ''}${digits.slice(point)}`;
}

export function withoutTrailingZeros({ units, scale }: WideDecimal): WideDecimal {
  while (scale > 0 && units % 10n === 0n) {
    units /= 10n;
    scale--;
  }
  return { units, scale };
}

/** The units of both numbers at their common scale. */
export function align(a: WideDecimal, b: WideDecimal): [a: bigint, b: bigint, scale: number] {
  const scale = Math.max(a.scale, b.scale);
  return [a.units * tenTo(scale - a.scale), b.units * tenTo(scale - b.scale), scale];
}

export function rescale(value: WideDecimal, scale: number, rounding: Rounding): WideDecimal {
  return scale >= value.scale
    ? { units: value.units * tenTo(scale - value.scale), scale }
    : { units: roundedQuotient(value.units, tenTo(value.scale - scale), rounding), scale };
}

export function divideWide(a: WideDecimal, b: WideDecimal, scale: number): WideDecimal {
  const [dividend, divisor] = align(a, b);
  const signed = divisor < 0n ? -dividend : dividend;
  return { units: roundedQuotient(signed * tenTo(scale), magnitude(divisor), 'half-away'), scale };
}

function roundedQuotient(dividend: bigint, positiveDivisor: bigint, rounding: Rounding): bigint {
  const quotient = dividend / positiveDivisor;
  const twiceRest = 2n * magnitude(dividend % positiveDivisor);
  if (twiceRest === 0n) return quotient;
  const negative = dividend < 0n;
  const awayFromZero = {
    floor: negative,
    ceil: !negative,
    trunc: false,
    'half-up': negative ? twiceRest > positiveDivisor : twiceRest >= positiveDivisor,
    'half-away': twiceRest >= positiveDivisor,
  }[rounding];
  return awayFromZero ? quotient + (negative ? -1n : 1n) : quotient;
}
