// What rewritten expressions call, beside `exact` and `store`.

import type { Value } from '../../model/values/column.ts';
import { toFixed, toText, type Exact } from '../../model/values/exact.ts';
import { RowError } from '../../model/values/row-error.ts';

export function notNull<Present>(value: Present | null | undefined): Present {
  if (value === null || value === undefined) throw new RowError('a value that must not be null is null');
  return value;
}

/** As `===`, but bytes compare by content and NaN equals itself. */
export function sameValue(a: Value | undefined, b: Value | undefined): boolean {
  return a instanceof Uint8Array && b instanceof Uint8Array ? Buffer.compare(a, b) === 0 : a === b || Object.is(a, b);
}

/** Lets `price?.toFixed(2)` keep its `?.`. */
export function exactMethods(value?: Exact | null): { toFixed(scale?: number): string; toString(): string } | null {
  if (value === null || value === undefined) return null;
  return { toFixed: (scale) => toFixed(value, scale), toString: () => toText(value) };
}
