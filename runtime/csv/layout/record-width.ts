// Some programs end each record with a delimiter and not the header, or the other way round.

import type { RecordScanner } from '../read/record-scanner.ts';

export interface Width {
  /** How many fields a record has. */
  readonly width: number;
  /** Whether the last of them is only the nothing after a trailing delimiter. */
  readonly endsEmpty: boolean;
  /** Whether only the records say so, against the header or the columns. */
  readonly guessesTrailing?: boolean;
  /** Whether more of the file would not be looked at. */
  readonly isFinal: boolean;
}

export interface Named {
  /** The header's fields, or without one the declared columns. */
  readonly width: number;
  /** Whether the header ends with a delimiter, after which no column is declared. */
  readonly endsEmpty: boolean;
}

const SAMPLE = 20;

/**
 * One record with an odd last field may be damaged, so it takes the first two. A later one refutes them if it has the
 * named width, or a value in the field too many: that is how an unquoted delimiter inside a value shows.
 */
export function recordWidth(named: Named, records: RecordScanner, trailingDelimiter: boolean | undefined): Width {
  const usual = { width: named.width, endsEmpty: false };
  const other = { width: named.endsEmpty ? named.width - 1 : named.width + 1, endsEmpty: !named.endsEmpty };
  if (trailingDelimiter !== undefined)
    return { ...(trailingDelimiter === named.endsEmpty ? usual : other), isFinal: true };
  let seen = 0;
  while (seen < SAMPLE && records.next()) {
    if (records.isEmpty()) continue;
    const isOther = records.count === other.width && (named.endsEmpty || records.endsEmpty());
    const refutes = records.count === named.width || (!isOther && (seen < 2 || records.count === other.width));
    if (refutes) return { ...usual, isFinal: true };
    seen++;
  }
  return { ...(seen >= 2 ? { ...other, guessesTrailing: other.endsEmpty } : usual), isFinal: seen === SAMPLE };
}
