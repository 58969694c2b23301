// Finds at import what would fail on every row.

import { patternParts } from '../../../model/values/java/date-pattern.ts';
import { regexSource } from '../../../model/values/java/regex.ts';
import { RowError } from '../../../model/values/row-error.ts';
import { Unconvertible } from '../unconvertible.ts';
import type { JavaValue } from './values.ts';

function atImport<Result>(read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw error instanceof RowError ? new Unconvertible(`T${error.message.slice(1)}.`) : error;
  }
}

/** The source of a JavaScript regular expression that matches the same, with the flag `u`. */
export function translateRegex(pattern: string): string {
  return atImport(() => regexSource(pattern));
}

export function checkedRegex(pattern: JavaValue): JavaValue {
  if (typeof pattern.constant === 'string') translateRegex(pattern.constant);
  return pattern;
}

/** The letters of a fixed pattern of `SimpleDateFormat`. */
export function patternLetters({ constant }: JavaValue): string[] {
  const parts = typeof constant === 'string' ? atImport(() => patternParts(constant)) : [];
  return parts.flatMap((part) => (typeof part === 'string' ? [] : part.letter));
}

export function checkedDatePattern(pattern: JavaValue): JavaValue {
  patternLetters(pattern);
  return pattern;
}
