/** SQL's `coalesce` and `nvl` are `a ?? b`, and a test for null is `a === null`. */

import type { Exact } from '../../model/values/exact.ts';
import type { Scalar } from './types.ts';

/**
 * Null for text that is empty or only white space.
 * @example Nulls.ifBlank("  ") → null
 */
export function ifBlank(text: string | null | undefined): string | null {
  return firstText(text);
}

/**
 * Null for text that is one of the markers.
 * @example Nulls.ifText("n/a", "-", "n/a") → null
 */
export function ifText(text: string | null | undefined, ...markers: string[]): string | null {
  return text === null || text === undefined || markers.includes(text) ? null : text;
}

/**
 * Null for a number that is one of the markers. Any other comes back exact.
 * @example Nulls.ifNumber(-999, 0, -999) → null
 */
export function ifNumber(value: Exact | null | undefined, ...markers: Exact[]): Exact | null {
  return value === null || value === undefined || markers.includes(value) ? null : value;
}

/**
 * The first that is neither null nor blank, or else null.
 * @example Nulls.firstText(null, " ", "home") → "home"
 */
export function firstText(...texts: (string | null | undefined)[]): string | null {
  return texts.find((text) => text?.trim()) ?? null;
}

/**
 * How many of the values are null.
 * @example Nulls.count(1, null, "", null) → 2
 */
export function count(...values: Scalar[]): number {
  return values.filter((value) => value === null || value === undefined).length;
}
