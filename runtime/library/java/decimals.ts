import { binaryOf, floatingText } from '../../../model/values/java/float-text.ts';
import { RowError } from '../../../model/values/row-error.ts';
import { formatWide } from '../../../model/values/wide-decimal.ts';
import { wholeNumber } from '../arguments.ts';
import type { Double } from '../types.ts';
import { atPrecision, atScale, heldText, precisionOf, quotientAt, scaledOf, stripped, withExponent } from './scaled.ts';

/**
 * `new BigDecimal(text)`. Text that is no number is a row error.
 * @example Java.decimal("+01.50") → "1.50"
 */
export function decimal(text: string): string {
  return heldText(scaledOf(text));
}

/**
 * `new BigDecimal(double)`, which has every digit of the binary fraction.
 * @example Java.decimalOfDouble(0.1) → "0.1000000000000000055511151231257827021181583404541015625"
 */
export function decimalOfDouble(value: Double): string {
  if (!Number.isFinite(value)) throw new RowError(`${value} is not a finite number`);
  if (Number.isInteger(value)) return String(BigInt(value));
  const { units, power } = binaryOf(Math.abs(value), 53);
  return heldText(stripped({ units: (value < 0 ? -units : units) * 5n ** BigInt(-power), scale: -power }, 0));
}

/**
 * `toString`, which gives very small numbers an exponent.
 * @example Java.decimalText("0.00000010") → "1.0E-7"
 */
export function decimalText(value: string): string {
  const scaled = scaledOf(value);
  return precisionOf(scaled) - 1 - scaled.scale < -6 ? withExponent(scaled) : heldText(scaled);
}

/**
 * `toPlainString`.
 * @example Java.plainText("1.2E+3") → "1200"
 */
export function plainText(value: string): string {
  if (!/e/i.test(value)) return value;
  const scaled = scaledOf(value);
  return formatWide(atScale(scaled, Math.max(scaled.scale, 0)));
}

/**
 * The sum, with the decimals of the one that has more.
 * @example Java.add("1.50", "2.5") → "4.00"
 */
export function add(a: string, b: string): string {
  const [x, y] = [scaledOf(a), scaledOf(b)];
  const scale = Math.max(x.scale, y.scale);
  return heldText({ units: atScale(x, scale).units + atScale(y, scale).units, scale });
}

/**
 * The difference.
 * @example Java.subtract("1.50", "2.5") → "-1.00"
 */
export function subtract(a: string, b: string): string {
  return add(a, multiply(b, '-1'));
}

/**
 * The product, with the decimals of both together.
 * @example Java.multiply("1.50", "2.0") → "3.000"
 */
export function multiply(a: string, b: string): string {
  const [x, y] = [scaledOf(a), scaledOf(b)];
  return heldText({ units: x.units * y.units, scale: x.scale + y.scale });
}

/**
 * The quotient, rounded by a `RoundingMode` to so many decimals: by default those of `a`. With no mode it is exact, and
 * one that never ends is a row error.
 * @example Java.divide("10", "3", "HALF_UP", 2) → "3.33"
 */
export function divide(a: string, b: string, mode?: string, decimals?: number): string {
  const [x, y] = [scaledOf(a), scaledOf(b)];
  if (mode !== undefined) return heldText(quotientAt(x, y, decimals ?? x.scale, mode));
  const preferred = x.scale - y.scale;
  return heldText(stripped(quotientAt(x, y, preferred + 4 * precisionOf(y), 'UNNECESSARY'), preferred));
}

/**
 * The quotient in at most so many digits, as with a `MathContext`.
 * @example Java.divideToDigits("200", "3", 4, "HALF_UP") → "66.67"
 */
export function divideToDigits(a: string, b: string, digits: number, mode: string): string {
  if (wholeNumber(digits, 'count of digits', 0) === 0) return divide(a, b);
  const [x, y] = [scaledOf(a), scaledOf(b)];
  const preferred = x.scale - y.scale;
  const scale = preferred + Math.max(0, digits + precisionOf(y) - precisionOf(x) + 1);
  const [down, up] = [quotientAt(x, y, scale, 'DOWN'), quotientAt(x, y, scale, 'UP')];
  if (down.units === up.units) return heldText(atPrecision(stripped(down, preferred), digits, mode));
  // One more digit, which is neither 0 nor 5, stands for the rest.
  return heldText(atPrecision({ units: down.units * 9n + up.units, scale: scale + 1 }, digits, mode));
}

/**
 * Rounded to so many digits, as by a `MathContext`.
 * @example Java.roundToDigits("12.345", 3, "HALF_UP") → "12.3"
 */
export function roundToDigits(value: string, digits: number, mode: string): string {
  return heldText(atPrecision(scaledOf(value), wholeNumber(digits, 'count of digits', 0), mode));
}

/**
 * With so many decimals. With no `RoundingMode`, losing a digit is a row error.
 * @example Java.setScale("2.5", 2) → "2.50"
 */
export function setScale(value: string, decimals: number, mode?: string): string {
  return heldText(atScale(scaledOf(value), wholeNumber(decimals, 'count of decimals'), mode));
}

/**
 * The count of decimals.
 * @example Java.scale("1.50") → 2
 */
export function scale(value: string): number {
  return scaledOf(value).scale;
}

/**
 * The count of digits.
 * @example Java.precision("0.0150") → 3
 */
export function precision(value: string): number {
  return precisionOf(scaledOf(value));
}

/**
 * Without its last zeros, even those before the point.
 * @example Java.stripTrailingZeros("1200.0") → "1.2E+3"
 */
export function stripTrailingZeros(value: string): string {
  return heldText(stripped(scaledOf(value), -Infinity));
}

/**
 * `%.2f` of `String.format`, which rounds the digits that the double prints as.
 * @example Java.fixed(1.005, 2) → "1.01"
 */
export function fixed(value: Double, decimals: number): string {
  if (!Number.isFinite(value)) return String(value);
  const sign = value < 0 || Object.is(value, -0) ? '-' : '';
  return sign + setScale(floatingText(Math.abs(value), 53), wholeNumber(decimals, 'count of decimals', 0), 'HALF_UP');
}

/**
 * Text by a pattern of `DecimalFormat` that has only `#`, `0`, a point and a comma for thousands. A half goes to the even neighbour.
 * @example Java.formatDecimal("1234.125", "#,##0.0#") → "1,234.12"
 */
export function formatDecimal(value: string, pattern: string): string {
  const [before = '', after = ''] = pattern.split('.');
  const zeros = (part: string) => part.replace(/[^0]/g, '').length;
  const [whole = '', fraction = ''] = setScale(value.replace(/^-/, ''), after.length, 'HALF_EVEN').split('.');
  // With no zero at all, Java takes the digit next to the point for one.
  const isBare = pattern.includes('.') && !pattern.includes('0');
  const [leastWhole, leastDecimals] = isBare
    ? [Number(before !== ''), Number(before === '')]
    : [zeros(before), zeros(after)];
  const digits = whole.replace(/^0/, '').padStart(leastWhole, '0');
  const decimals = fraction.replace(/0+$/, '').padEnd(leastDecimals, '0');
  const grouped = before.includes(',') ? digits.replace(/\B(?=(?:\d{3})+$)/g, ',') : digits;
  return (value.startsWith('-') ? '-' : '') + (decimals ? `${grouped}.${decimals}` : grouped || '0');
}

/**
 * As `formatDecimal`, for a double. Its binary fraction decides what seems to be a half.
 * @example Java.formatDouble(1.015, "0.00") → "1.01"
 */
export function formatDouble(value: Double, pattern: string): string {
  if (!Number.isFinite(value)) return String(value).replace('Infinity', '∞');
  const printed = floatingText(value, 53);
  const isRounded = scale(printed) > (pattern.split('.')[1] ?? '').length && value !== 0;
  // Java takes a lone 5 far behind the point for an exact half.
  return formatDecimal(isRounded && !printed.includes('5.0E-') ? decimalOfDouble(value) : printed, pattern);
}
