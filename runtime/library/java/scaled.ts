// Java's BigDecimal: `units / 10^scale`, where the scale is part of the value, and may be negative.

import { RowError, showValue } from '../../../model/values/row-error.ts';
import { formatWide, magnitude, type WideDecimal } from '../../../model/values/wide-decimal.ts';
import { exception } from './exceptions.ts';

const MOST_DECIMALS = 10_000;

export const precisionOf = ({ units }: WideDecimal) => String(magnitude(units)).length;

function tenTo(exponent: number): bigint {
  if (exponent > MOST_DECIMALS) throw new RowError(`a number cannot have ${exponent} digits`);
  return 10n ** BigInt(exponent);
}

export function scaledOf(text: string): WideDecimal {
  const [, sign = '', whole = '', fraction = '', exponent = 0] =
    /^([+-]?)(\d*)(?:\.(\d*))?(?:[eE]([+-]?\d{1,4}))?$/.exec(text) ?? [];
  if (whole + fraction === '') throw exception('NumberFormatException', `${showValue(text)} is not a decimal number`);
  return { units: BigInt(sign + whole + fraction), scale: fraction.length - Number(exponent) };
}

/** Plain text, unless only an exponent can tell the scale. */
export function heldText(value: WideDecimal): string {
  return value.scale < 0 ? withExponent(value) : formatWide(value);
}

export function withExponent(value: WideDecimal): string {
  const [decimals, exponent] = [precisionOf(value) - 1, precisionOf(value) - 1 - value.scale];
  return `${formatWide({ units: value.units, scale: decimals })}E${exponent < 0 ? '' : '+'}${exponent}`;
}

/** `mode` is the name of a `RoundingMode`. */
export function quotientAt(a: WideDecimal, b: WideDecimal, scale: number, mode: string): WideDecimal {
  if (b.units === 0n) throw new RowError(`cannot divide ${heldText(a)} by zero`);
  const shift = scale + b.scale - a.scale;
  const dividend = magnitude(a.units) * tenTo(Math.max(shift, 0));
  const divisor = magnitude(b.units) * tenTo(Math.max(-shift, 0));
  const [whole, twiceRest, isNegative] = [dividend / divisor, 2n * (dividend % divisor), a.units < 0n !== b.units < 0n];
  const goesUp: Record<string, boolean | undefined> = {
    UP: true,
    DOWN: false,
    CEILING: !isNegative,
    FLOOR: isNegative,
    HALF_UP: twiceRest >= divisor,
    HALF_DOWN: twiceRest > divisor,
    HALF_EVEN: twiceRest > divisor || (twiceRest === divisor && whole % 2n === 1n),
  };
  const step = twiceRest === 0n ? false : goesUp[mode];
  if (typeof step !== 'boolean') throw new RowError(`${heldText(a)} needs a way of rounding, such as HALF_UP`);
  const size = step ? whole + 1n : whole;
  return { units: isNegative ? -size : size, scale };
}

export function atScale(value: WideDecimal, scale: number, mode = 'UNNECESSARY'): WideDecimal {
  return quotientAt(value, { units: 1n, scale: 0 }, scale, mode);
}

/** Without trailing zeros, down to a scale. */
export function stripped({ units, scale }: WideDecimal, least: number): WideDecimal {
  if (units === 0n) return { units, scale: Number.isFinite(least) ? least : 0 };
  while (scale > least && units % 10n === 0n) [units, scale] = [units / 10n, scale - 1];
  return { units, scale };
}

export function atPrecision(value: WideDecimal, digits: number, mode: string): WideDecimal {
  const spare = precisionOf(value) - digits;
  return spare > 0 && digits > 0 ? atPrecision(atScale(value, value.scale - spare, mode), digits, mode) : value;
}
