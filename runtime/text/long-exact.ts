import type { Exact } from '../../model/values/exact.ts';
import { EXACT_DIGITS } from './value-parser.ts';

const ZERO = 0x30;
const MOST_DECIMALS = 22;

/** What `exact.parse` gives, without BigInt. The text is digits with no spare zero before them, and perhaps a sign and decimals. */
export function longExact(text: string): Exact {
  const point = text.indexOf('.');
  let end = text.length;
  while (point >= 0 && text.charCodeAt(end - 1) === ZERO) end--;
  const isWhole = point < 0 || end === point + 1;
  const shortest = point < 0 ? text : text.slice(0, isWhole ? point : end);
  let first = text.startsWith('-') ? 1 : 0;
  if (isWhole) {
    const number = shortest.length - first <= EXACT_DIGITS + 1 ? Number(shortest) : NaN;
    return Number.isSafeInteger(number) ? number + 0 : shortest;
  }
  while (text.charCodeAt(first) === ZERO || first === point) first++;
  const digits = end - first - (first < point ? 1 : 0);
  return digits <= EXACT_DIGITS && end - point - 1 <= MOST_DECIMALS ? Number(shortest) : shortest;
}
