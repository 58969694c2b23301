// The patterns of Java's `SimpleDateFormat`.

import { RowError, showValue } from '../row-error.ts';

/** As `Date.toString()` has it. */
export const PRINTED_DATE = "EEE MMM dd HH:mm:ss 'UTC' yyyy";

export interface PatternField {
  readonly letter: string;
  readonly count: number;
}

/** Text is to be taken as it is. */
export function patternParts(pattern: string): (string | PatternField)[] {
  return (pattern.match(/''|'(?:[^']|'')*'|([a-zA-Z])\1*|[^]/g) ?? []).map((part) => {
    if (part === "'" || /^([ABCIJNOPQRTUVbcefgijlnopqrtvx]|XXXX)/.test(part)) {
      throw new RowError(`the date pattern ${showValue(pattern)} cannot have ${part}`);
    }
    if (/^[a-zA-Z]/.test(part)) return { letter: part.charAt(0), count: part.length };
    return (part.length > 2 ? part.slice(1, -1) : part).replaceAll("''", "'");
  });
}
