/**
 * What Java's own classes do, where that differs from JavaScript and from [the everyday functions](functions.md). Lengths
 * and positions count UTF-16 units. A `float` is held as the double that it prints as. A `BigDecimal` whose count of
 * decimals matters is held as text, such as `"1.50"`.
 */

export * from './java/numbers.ts';
export * from './java/decimals.ts';
export * from './java/strings.ts';
export * from './java/dates.ts';
