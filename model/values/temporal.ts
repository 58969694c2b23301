// Dates, times and timestamps have no time zone. Each is held as its text, which sorts in time order.

const DAYS_IN_MONTH = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
const MIDNIGHT = '00:00:00';

/** Most text is already in its written form, and on a day that every month has. */
const PLAIN_DATE = /^(?!0000)\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8])$/;
const PLAIN_TIMESTAMP = /^(?!0000)\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8]) (?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d$/;

const pad = (part: number, width: number) => String(part).padStart(width, '0');
const isLeap = (year: number) => year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);

/** `2024-01-31`, or undefined for a day that does not exist. */
export function makeDate(year: number, month: number, day: number): string | undefined {
  const days = month === 2 && isLeap(year) ? 29 : (DAYS_IN_MONTH[month - 1] ?? 0);
  if (!(year >= 1 && year <= 9999 && day >= 1 && day <= days)) return undefined;
  return `${pad(year, 4)}-${pad(month, 2)}-${pad(day, 2)}`;
}

/** `08:05:00.25`, or undefined for a time that does not exist or is finer than microseconds. */
export function makeTime(hour: number, minute: number, second: number, fractionDigits = ''): string | undefined {
  if (!(hour <= 23 && minute <= 59 && second <= 59) || /[^0]/.test(fractionDigits.slice(6))) return undefined;
  const fraction = fractionDigits.slice(0, 6).replace(/0+$/, '');
  return `${pad(hour, 2)}:${pad(minute, 2)}:${pad(second, 2)}${fraction && '.'}${fraction}`;
}

export function parseDate(text: string): string | undefined {
  if (PLAIN_DATE.test(text)) return text;
  const match = /^(\d{4})-(\d\d)-(\d\d)$/.exec(text);
  return match ? makeDate(Number(match[1]), Number(match[2]), Number(match[3])) : undefined;
}

export function parseTime(text: string): string | undefined {
  const match = /^(\d\d):(\d\d)(?::(\d\d)(?:\.(\d+))?)?$/.exec(text);
  return match ? makeTime(Number(match[1]), Number(match[2]), Number(match[3] ?? 0), match[4]) : undefined;
}

/** Takes a space or a `T` before the time. A date alone is its midnight. */
export function parseTimestamp(text: string): string | undefined {
  if (PLAIN_TIMESTAMP.test(text)) return text;
  const date = parseDate(text.slice(0, 10));
  if (text.length === 10) return date && `${date} ${MIDNIGHT}`;
  const time = text[10] === ' ' || text[10] === 'T' ? parseTime(text.slice(11)) : undefined;
  return date && time && `${date} ${time}`;
}
