// A spreadsheet's dates as it keeps them: days since its epoch, with the time as a fraction.

import { DAY_MS } from '../../model/values/calendar.ts';
import type { TemporalKind } from '../../model/values/date-pattern.ts';
import { timeOfMicros, timestampAt } from '../../model/values/temporal.ts';

export type DateSystem = '1900' | '1904';

/** The serial of 1970-01-01. */
export const UNIX_SERIAL = { 1900: 25_569, 1904: 24_107 };
/** The 1900 system has a 29 February 1900, which there never was. Days before it are one off. */
export const PHANTOM_SERIAL = 60;
/** With fewer decimals than this, milliseconds would only be the rounding's noise. */
const MILLISECOND_DECIMALS = 8;
/** `45,322` is likelier a grouped day of 2024 than a moment of 1900. */
const GROUPED = /^[1-9]\d{0,2}[.,]\d{3}$/;

/** The days from 1970-01-01 to a whole serial. Undefined for one that is before the first day, or is no day. */
export function daysOfSerial(serial: number, system: DateSystem): number | undefined {
  if (system === '1904') return serial < 0 ? undefined : serial - UNIX_SERIAL[system];
  if (serial < 1 || serial === PHANTOM_SERIAL) return undefined;
  return serial - UNIX_SERIAL[system] + (serial < PHANTOM_SERIAL ? 1 : 0);
}

/** A time's text form, and for the other kinds a timestamp's. */
export function readSerial(text: string, system: DateSystem, kind: TemporalKind): string | undefined {
  const [, whole, fraction = ''] = /^(\d{1,7})(?:[.,](\d+))?$/.exec(text) ?? [];
  if (whole === undefined || GROUPED.test(text)) return undefined;
  const serial = Number(whole);
  const step = fraction.length >= MILLISECOND_DECIMALS ? 1 : 1000;
  const ms = Math.round((Number(`0.${fraction}`) * DAY_MS) / step) * step;
  if (kind === 'time') return serial === 0 && ms < DAY_MS ? timeOfMicros(ms * 1000) : undefined;
  const days = daysOfSerial(serial, system);
  return days === undefined ? undefined : timestampAt(days * DAY_MS + ms);
}
