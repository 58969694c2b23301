// Writes the values of a column by a date pattern.

import { daysOf } from './calendar.ts';
import { dateFormat } from './date-format.ts';
import type { TemporalKind } from './date-pattern.ts';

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
  return (value) => {
    const text = kind === 'time' ? `1970-01-01 ${value}` : value;
    const part = (start: number, end = start + 2) => Number(text.slice(start, end));
    const seconds = (part(11) * 60 + part(14)) * 60 + part(17);
    return format.write(daysOf(part(0, 4), part(5), part(8)), seconds * 1e6 + Number(text.slice(20).padEnd(6, '0')));
  };
}
