// The offsets of time zones, from the rules that come with the JavaScript engine.

/** The seconds by which a zone is ahead of UTC, at so many seconds since 1970 began. */
export type ZoneRules = (epochSeconds: number) => number;

export const ZONE_ADVICE = 'use a name such as Europe/Berlin, an offset such as +05:30, or UTC';

/** For `+05:30`, `-0800`, `+01` or `Z`. */
export function parseOffset(text: string): number | undefined {
  if (/^(Z|UTC|GMT)$/i.test(text)) return 0;
  const [, sign, hours, minutes = 0, seconds = 0] = /^([+-])([01]\d)(?::?([0-5]\d)(?::([0-5]\d))?)?$/.exec(text) ?? [];
  if (sign === undefined) return undefined;
  const size = Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds);
  return sign === '-' ? 0 - size : size;
}

/** Undefined for a zone that is not known. So is a short name such as IST or BST, since several zones go by each. */
export function zoneRules(zone: string): ZoneRules | undefined {
  const fixed = parseOffset(zone);
  if (fixed !== undefined) return () => fixed;
  if (!zone.includes('/')) return undefined;
  try {
    const format = new Intl.DateTimeFormat('en-US', { timeZone: zone, timeZoneName: 'longOffset' });
    return (epochSeconds) => {
      const [, offset = ''] = format.format(epochSeconds * 1000).split('GMT');
      const seconds = parseOffset(offset.replace('−', '-') || 'Z');
      if (seconds === undefined) throw new TypeError(`The offset ${offset} of ${zone} cannot be read`);
      return seconds;
    };
  } catch {
    return undefined;
  }
}
