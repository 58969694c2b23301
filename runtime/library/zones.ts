/**
 * A zone is a name such as `Europe/Berlin`, an offset such as `+05:30`, or `UTC`. The rules are those of the Node that runs
 * the job, and the machine's own zone plays no part.
 */

import { RowError, showValue } from '../../model/values/row-error.ts';
import { parseOffset, ZONE_ADVICE, zoneRules, type ZoneRules } from '../../model/values/time-zone.ts';
import { cached } from './arguments.ts';
import { datedPoint, shifted, textOfPoint, timestampOfClock, type TimePoint } from './moment.ts';
import type { Repeated, TimestampText } from './types.ts';

const DAY_SECONDS = 86_400;
const MOST_DAYS_KEPT = 50_000;
const zones = new Map<string, ZoneRules>();

/** Asking the engine takes microseconds, so it is asked about midnights, and about other times only on a day of change. */
function rulesOf(zone: string): ZoneRules {
  return cached(zones, zone, () => {
    const rules = zoneRules(zone);
    if (rules === undefined) throw new RowError(`${showValue(zone)} is not a time zone: ${ZONE_ADVICE}`);
    const steady = new Map<number, number>();
    return (seconds) => {
      const day = Math.floor(seconds / DAY_SECONDS);
      const known = steady.get(day);
      if (known !== undefined) return known;
      const first = rules(day * DAY_SECONDS);
      if (first !== rules((day + 1) * DAY_SECONDS)) return rules(seconds);
      if (steady.size >= MOST_DAYS_KEPT) steady.clear();
      steady.set(day, first);
      return first;
    };
  });
}

const secondsOf = ({ days, micros }: TimePoint) => days * DAY_SECONDS + Math.floor(micros / 1e6);
const later = (point: TimePoint, seconds: number) =>
  textOfPoint(shifted({ ...point, kind: 'timestamp' }, 0, seconds * 1e6));

/**
 * What the clocks of a zone show at a time in UTC.
 * @example Zones.fromUtc("2024-07-01 12:00:00", "Europe/Berlin") → "2024-07-01 14:00:00"
 */
export function fromUtc(utc: TimestampText, zone: string): TimestampText {
  const point = datedPoint(utc);
  return later(point, rulesOf(zone)(secondsOf(point)));
}

/**
 * The time in UTC at which the clocks of a zone show this. By default, a time that occurs twice is the first of the two,
 * and one that the clocks skip counts as if they had not yet changed.
 * @example Zones.toUtc("2024-10-27 02:30:00", "Europe/Berlin", "second") → "2024-10-27 01:30:00"
 * @talend TalendDate.parseDateInUTC
 */
export function toUtc(local: TimestampText, zone: string, repeated?: Repeated): TimestampText {
  const [point, offsetAt] = [datedPoint(local), rulesOf(zone)];
  const seconds = secondsOf(point);
  const [before, after] = [offsetAt(seconds - DAY_SECONDS), offsetAt(seconds + DAY_SECONDS)];
  const fitting = (before === after ? [before] : [before, after]).filter((one) => offsetAt(seconds - one) === one);
  if (repeated === 'error' && fitting.length !== 1) {
    throw new RowError(`${local} ${fitting.length === 0 ? 'does not occur' : 'occurs twice'} in ${zone}`);
  }
  return later(point, -(fitting.at(repeated === 'second' ? -1 : 0) ?? before));
}

/**
 * From the clocks of one zone to those of another.
 * @example Zones.convert("2024-03-15 09:00:00", "America/New_York", "Asia/Kolkata") → "2024-03-15 18:30:00"
 */
export function convert(local: TimestampText, from: string, to: string, repeated?: Repeated): TimestampText {
  return fromUtc(toUtc(local, from, repeated), to);
}

/**
 * What the clocks of a zone show now.
 * @example Zones.now("Asia/Tokyo")
 */
export function now(zone: string): TimestampText {
  return fromUtc(textOfPoint(timestampOfClock()), zone);
}

/**
 * The whole minutes by which a zone is ahead of UTC, at a time in UTC.
 * @example Zones.offset("2024-01-15 12:00:00", "America/New_York") → -300
 */
export function offset(utc: TimestampText, zone: string): number {
  return Math.trunc(rulesOf(zone)(secondsOf(datedPoint(utc))) / 60) + 0;
}

/**
 * The time in UTC, of ISO 8601 text that ends in an offset or `Z`. Digits beyond microseconds are dropped.
 * @example Zones.parse("2024-07-01T14:00:00+02:00") → "2024-07-01 12:00:00"
 */
export function parse(text: string): TimestampText {
  const [, local, zone = ''] = /^(.{10}[T ][\d:.]+) ?(Z|[+-][\d:]+)$/.exec(text.trim()) ?? [];
  const ahead = parseOffset(zone);
  if (local === undefined || ahead === undefined) {
    throw new RowError(`${showValue(text)} is not a time with an offset, such as 2024-01-31T08:05:00+01:00`);
  }
  return later(datedPoint(local.replace(/(\.\d{6})\d+$/, '$1')), -ahead);
}

/**
 * A time in UTC as ISO 8601 text, on the clocks of a zone and with its offset.
 * @example Zones.format("2024-07-01 12:00:00", "Europe/Berlin") → "2024-07-01T14:00:00+02:00"
 * @talend TalendDate.formatDateInUTC
 */
export function format(utc: TimestampText, zone: string): string {
  const minutes = offset(utc, zone);
  const parts = [Math.floor(Math.abs(minutes) / 60), Math.abs(minutes) % 60].map((one) => String(one).padStart(2, '0'));
  const ahead = minutes === 0 ? 'Z' : `${minutes < 0 ? '-' : '+'}${parts.join(':')}`;
  return later(datedPoint(utc), minutes * 60).replace(' ', 'T') + ahead;
}
