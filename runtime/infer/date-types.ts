// Whether a column's texts are dates, and in which order their parts stand.

import type { Answer } from '../../model/inference.ts';
import { patternParser } from '../../model/values/date-pattern.ts';
import type { Choice } from '../text/convention.ts';
import { DATE_ORDER } from '../text/date-spelling.ts';

export interface Dates {
  readonly type: 'date' | 'timestamp';
  /** The orders that read every text: day first, month first, or both. */
  readonly orders: readonly Choice[];
  /** A text that the two orders read differently. */
  readonly doubtful?: string;
}

const CLOCKS = ['', ' HH:mm', ' HH:mm:ss', ' HH:mm:ss.SSS', ' h:mm a', ' h:mm:ss a', ', HH:mm', ', HH:mm:ss'];

export function datesIn(texts: readonly string[]): Dates | undefined {
  let orders: Choice[] = [0, 1];
  let doubtful: string | undefined;
  let hasTime = false;
  for (const text of texts) {
    const readings = DATE_ORDER.read(text);
    orders = orders.filter((order) => readings[order] !== undefined);
    if (orders.length === 0) return undefined;
    if (readings[0] !== readings[1]) doubtful ??= text;
    hasTime ||= text.includes(':') || readings.some((reading) => reading?.endsWith(' 00:00:00') === false);
  }
  return { type: hasTime ? 'timestamp' : 'date', orders, doubtful };
}

/** The one pattern that reads all these dates in an order, if they are written alike. */
export function patternOf(texts: readonly string[], order: Choice): Answer['column'] | undefined {
  return fitting(texts, [order === 0 ? ['dd', 'MM', 'yyyy'] : ['MM', 'dd', 'yyyy']])[0];
}

/** The patterns that read dates whose year has two digits, which a reader takes only with a `format`. */
export function shortYearPatterns(texts: readonly string[]): Answer['column'][] {
  if (!/^\d\d?([-/. ])(\d\d?|[a-z]{3})\1\d\d\b/i.test(texts[0] ?? '')) return [];
  return fitting(texts, [
    ['dd', 'MM', 'yy'],
    ['MM', 'dd', 'yy'],
    ['yy', 'MM', 'dd'],
    ['dd', 'MMM', 'yy'],
  ]);
}

function fitting(texts: readonly string[], orders: readonly (readonly string[])[]): Answer['column'][] {
  const separator = /\d([-/.] ?| )/.exec(texts[0] ?? '')?.[1] ?? '/';
  return orders.flatMap((parts) =>
    CLOCKS.map(
      (clock) => ({ type: clock ? 'timestamp' : 'date', format: parts.join(separator) + clock }) as const,
    ).filter(({ type, format }) => {
      const parse = patternParser(format, type);
      return texts.every((text) => parse(text) !== undefined);
    }),
  );
}
