// Checks and readings of arguments that several parts of the library share.

import { RowError, showValue } from '../../model/values/row-error.ts';
import { toBase64 } from '../../model/values/text-form.ts';
import type { Scalar } from './types.ts';

const MOST_KEPT = 500;

export function wholeNumber(value: number, name: string, least = -Infinity, most = Infinity): number {
  if (Number.isSafeInteger(value) && value >= least && value <= most) return value;
  const range = most < Infinity ? ` from ${least} to ${most}` : least > -Infinity ? ` of at least ${least}` : '';
  throw new RowError(`the ${name} is ${showValue(value)}, but must be a whole number${range}`);
}

export function notEmpty(text: string, name: string): string {
  if (text === '') throw new RowError(`the ${name} is empty`);
  return text;
}

export function textOf(value: NonNullable<Scalar>): string {
  return value instanceof Uint8Array ? toBase64(value) : String(value);
}

/** Patterns and zones are mostly literals, but may differ with every row. */
export function cached<Key, Made>(cache: Map<Key, Made>, key: Key, make: (key: Key) => Made): Made {
  const known = cache.get(key);
  if (known !== undefined) return known;
  if (cache.size >= MOST_KEPT) cache.clear();
  const made = make(key);
  cache.set(key, made);
  return made;
}
