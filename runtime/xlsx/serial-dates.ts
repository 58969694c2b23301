// Excel counts days from 1900 or 1904, and times as fractions of a day, to the millisecond.

import { DAY_MS } from '../../model/values/calendar.ts';
import { dateOfDays, parseDate, parseTime } from '../../model/values/temporal.ts';
import type { FaultyCell, TypedCell } from '../records/record.ts';
import { daysOfSerial, PHANTOM_SERIAL, UNIX_SERIAL, type DateSystem } from '../text/serial-date.ts';
import type { ClockKind } from './number-formats.ts';

/** `text` is like `36:30:00`. */
export interface Duration {
  readonly kind: 'duration';
  readonly text: string;
  readonly days: number;
}

/** A time format on more days than this hides a date. On fewer it shows a sum of hours. */
const LONGEST_DURATION = 1461;

export function fromSerial(serial: number, kind: ClockKind, system: DateSystem): TypedCell | FaultyCell | Duration {
  const total = Math.round(serial * DAY_MS);
  const day = Math.floor(total / DAY_MS);
  if (!Number.isSafeInteger(total)) return misfit(serial, kind, 'but is far too large for one');
  if (kind === 'duration' || (kind === 'time' && day !== 0 && day < LONGEST_DURATION)) {
    return { kind: 'duration', text: (total < 0 ? '-' : '') + clock(Math.abs(total)), days: serial };
  }
  const time = clock(total - day * DAY_MS);
  if (day === 0 && (kind === 'time' || (system === '1900' && kind === 'timestamp')))
    return { kind: 'time', text: time };
  if (system === '1900' && day === PHANTOM_SERIAL) {
    return misfit(serial, kind, 'and stands for 29 February 1900, a day that there never was');
  }
  const days = daysOfSerial(day, system);
  const date = days === undefined ? undefined : dateOfDays(days);
  return date === undefined ? misfit(serial, kind, `but is none from ${system} to 9999`) : moment(date, time, kind);
}

/** LibreOffice has no phantom day, so an earlier serial's date depends on the program in which it was entered. */
export function fromCalcSerial(serial: number, kind: ClockKind, system: DateSystem): TypedCell | FaultyCell | Duration {
  const cell = fromSerial(serial, kind, system);
  if ((cell.kind !== 'date' && cell.kind !== 'timestamp') || cell.text >= '1900-03') return cell;
  const advice = `Store it as text, or list "${serial}" in "nullValues"`;
  return misfit(
    serial,
    kind,
    `and is ${cell.text} in Excel, but a day earlier in LibreOffice, which saved it. ${advice}`,
  );
}

function misfit(serial: number, kind: ClockKind, rest: string): FaultyCell {
  return { kind: 'fault', text: String(serial), reason: `${serial} is formatted as a ${kind}, ${rest}` };
}

/** A cell of the type `d`, as strict workbooks have. Undefined if the text is no such value. */
export function fromIso(text: string, kind: ClockKind | 'number'): TypedCell | FaultyCell | Duration | undefined {
  const [span, days = 0, hours = 0, minutes = 0, seconds = 0] =
    /^P(?:(\d+)D)?T(?:(\d+)H)?(?:(\d+)M)?(?:(\d+(?:\.\d+)?)S)?$/.exec(text) ?? [];
  if (span !== undefined) {
    return fromSerial(
      Number(days) + Number(hours) / 24 + Number(minutes) / 1440 + Number(seconds) / 86_400,
      'duration',
      '1900',
    );
  }
  const [, dayText, clockText, fraction = ''] =
    /^(\d{4}-\d\d-\d\d)?T?(?:(\d\d:\d\d(?::\d\d)?)(\.\d+)?)?Z?$/.exec(text) ?? [];
  let date = dayText && parseDate(dayText);
  let time = parseTime((clockText ?? '00:00') + fraction.slice(0, 7));
  if (time === undefined || date !== dayText || (date ?? clockText) === undefined) return undefined;
  if (fraction.length > 7) {
    // So many digits are the noise of a serial that was turned into text.
    const whole = Date.parse(`${date ?? '1970-01-01'}T${clockText ?? ''}Z`);
    const rounded = new Date(whole + Math.round(Number(fraction) * 1000)).toISOString();
    [date, time] = [date && rounded.slice(0, 10), parseTime(rounded.slice(11, 23)) ?? time];
  }
  if (date === undefined || (kind === 'time' && /^(1899-12-3[01]|1904-01-01)$/.test(date)))
    return { kind: 'time', text: time };
  return moment(date, time, kind === 'number' && clockText === undefined ? 'date' : kind);
}

function moment(date: string, time: string, kind: ClockKind | 'number'): TypedCell {
  return kind === 'date' && time === '00:00:00' ? { kind, text: date } : { kind: 'timestamp', text: `${date} ${time}` };
}

const twoDigits = (part: number) => (part < 10 ? `0${Math.floor(part)}` : `${Math.floor(part)}`);

function clock(ms: number): string {
  const whole = `${twoDigits(ms / 3_600_000)}:${twoDigits((ms / 60_000) % 60)}:${twoDigits((ms / 1000) % 60)}`;
  return ms % 1000 === 0 ? whole : whole + String((ms % 1000) / 1000).slice(1);
}

/** In the 1900 system. `date` is undefined for a time alone. Undefined if Excel cannot hold the value exactly. */
export function toSerial(date: string | undefined, time = '00:00:00'): number | undefined {
  if (time.length > '00:00:00.000'.length || (date !== undefined && date < '1900')) return undefined;
  const ms = Date.parse(`${date ?? '1970-01-01'}T${time}Z`);
  const offset = date === undefined ? 0 : UNIX_SERIAL[1900] - (date < '1900-03' ? 1 : 0);
  return (ms + offset * DAY_MS) / DAY_MS;
}
