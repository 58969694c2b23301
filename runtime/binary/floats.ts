// A narrow float is read as the shortest decimal that stands for it: 0.1, and not 0.10000000149011612.

import { POWERS_OF_TEN } from '../../model/values/exact.ts';

function shortest(value: number, standsFor: (candidate: number) => boolean): number {
  // A whole number keeps its digits, as it may be a count or a key.
  if (Number.isSafeInteger(value) || !Number.isFinite(value)) return value;
  for (let digits = 1; digits <= 9; digits++) {
    const candidate = Number(value.toPrecision(digits));
    if (standsFor(candidate)) return candidate;
  }
  return value;
}

export function fromFloat32(value: number): number {
  // Usual magnitudes need no text. Rounding to six digits finds any shorter form too.
  const sixth = 5 - Math.floor(Math.log10(Math.abs(value)));
  for (let decimals = Math.max(sixth, 0); sixth >= -1 && decimals <= sixth + 3; decimals++) {
    const power = POWERS_OF_TEN[decimals];
    if (power === undefined) break;
    const candidate = Math.round(value * power) / power;
    if (Math.fround(candidate) === value) return candidate;
  }
  return shortest(value, (candidate) => Math.fround(candidate) === value);
}

export function fromFloat16(bits: number): number {
  const sign = bits & 0x8000 ? -1 : 1;
  const [exponent, fraction] = [(bits >> 10) & 0x1f, bits & 0x3ff];
  if (exponent === 0x1f) return fraction === 0 ? sign * Infinity : NaN;
  const step = 2 ** (Math.max(exponent, 1) - 25);
  const size = (exponent === 0 ? fraction : 0x400 + fraction) * step;
  const stepBelow = fraction === 0 && exponent > 1 ? step / 2 : step;
  return sign * shortest(size, (candidate) => candidate > size - stepBelow / 2 && candidate < size + step / 2);
}
