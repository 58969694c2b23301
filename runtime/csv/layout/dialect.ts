// How a file's records are cut into fields.

import type { GivenFormat, Quote } from '../csv-settings.ts';

export interface Dialect {
  /** Empty in a file of one column, where a line is a field. */
  readonly delimiter: string;
  /** Whether CR alone ends a line. LF and CRLF always do. */
  readonly crEndsLines: boolean;
  /** By default the double quote. */
  readonly quote?: Quote;
  /** Whether a backslash takes the special meaning from the next character, or gives it one. */
  readonly backslashes?: boolean;
  /** What starts a line that is no record. */
  readonly comment?: string;
  /** How many fields a record has, once that is known. */
  readonly width?: number;
}

/** The sequences that MySQL's and PostgreSQL's dumps have. */
const SEQUENCES: Readonly<Record<string, string>> = {
  0: '\0',
  b: '\b',
  f: '\f',
  n: '\n',
  r: '\r',
  t: '\t',
  v: '\v',
  Z: '\x1a',
};

export function dialectOf(format: GivenFormat, delimiter: string, crEndsLines: boolean): Dialect {
  const backslashes = format.escape === 'backslash';
  // A database's dump with tabs quotes nothing, so a quote that starts a value is part of it.
  const quote = format.quote ?? (backslashes && delimiter === '\t' ? 'none' : '"');
  return { delimiter, crEndsLines, quote, backslashes, comment: format.comment };
}

/** The text of a field that has escapes. `quote` is the one that it stood in, if any. */
export function unescaped(text: string, quote: string, backslashes: boolean): string {
  if (!backslashes) return text.replaceAll(quote + quote, quote);
  return text.replace(/\\(.)|""|''/gs, (all, escaped?: string) => {
    if (escaped !== undefined) return SEQUENCES[escaped] ?? escaped;
    return all === quote + quote ? quote : all;
  });
}
