import { readDate, timeOfFields } from '../java/date-reading.ts';

const BY_POSITION = /^yyyy-MM-dd( HH:mm:ss)?$/;

/** Talend reads two patterns by position alone: any mark may stand between the fields, and any text after them. */
export function readTalendDate(text: string, pattern: string, isLenient: boolean): ReturnType<typeof readDate> {
  if (!BY_POSITION.test(pattern)) return readDate(text, pattern, isLenient);
  if (text.length < pattern.length) return undefined;
  const fields = new Map<string, number>();
  for (const { 0: letters, index } of pattern.matchAll(/\w+/g)) {
    const digits = text.slice(index, index + letters.length);
    if (!/^[+-]?\d+$/.test(digits)) return undefined;
    fields.set(letters.charAt(0), Number(digits));
  }
  const time = timeOfFields(fields, isLenient);
  return time === undefined ? undefined : [time, text.length];
}
