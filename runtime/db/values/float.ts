const FLOAT_DIGITS = 9;

/** The number that a FLOAT column means by a value: 1.1, though it holds 1.100000023841858. */
export function shortestFloat(value: number): number {
  const held = Math.fround(value);
  for (let digits = 1; digits <= FLOAT_DIGITS; digits++) {
    const candidate = Number(held.toPrecision(digits));
    if (Math.fround(candidate) === held) return candidate;
  }
  return held;
}
