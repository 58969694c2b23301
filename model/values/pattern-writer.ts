// Writes the values of a column by a date pattern.

import { dateFormat } from './date-format.ts';
import type { TemporalKind } from './date-pattern.ts';
import { daysOfDate, microsOfTime } from './temporal.ts';

/** A `fault` is the rest of a sentence about the pattern. */
export function patternWriter(pattern: string, kind: TemporalKind): ((value: string) => string) | { fault: string } {
  if (/%[A-Za-z]/.test(pattern)) return { fault: 'uses % codes: write letters instead, as in dd.MM.yyyy HH:mm:ss' };
  const format = dateFormat(pattern);
  if ('fault' in format) return format;
  const foreign = { date: format.timeField, time: format.dateField, timestamp: undefined }[kind];
  if (foreign !== undefined) {
    const hint = /m/i.test(foreign) ? ' (MM is the month, and mm the minute)' : '';
    return { fault: `has ${foreign}, which a ${kind} does not hold${hint}` };
  }
  if (kind === 'time') return (value) => format.write(0, microsOfTime(value));
  return (value) => format.write(daysOfDate(value), microsOfTime(value, 11));
}
