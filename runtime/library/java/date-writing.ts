// How `SimpleDateFormat` writes a date, in English and in UTC.

import type { PatternField } from '../../../model/values/java/date-pattern.ts';
import { FIELDS, MONTHS, WEEKDAYS, type Instant } from './calendar.ts';
import { partsOf } from './date-reading.ts';

function fieldText(instant: Instant, { letter, count }: PatternField): string {
  const value = FIELDS[letter]?.(instant) ?? 0;
  const named = (name = '') => (count >= 4 ? name : name.slice(0, 3));
  if (letter === 'G') return value ? 'AD' : 'BC';
  if (letter === 'a') return value ? 'PM' : 'AM';
  if (letter === 'E') return named(WEEKDAYS[value]);
  if (letter === 'z') return count >= 4 ? 'Coordinated Universal Time' : 'UTC';
  if (letter === 'Z') return '+0000';
  if (letter === 'X') return 'Z';
  if ((letter === 'M' || letter === 'L') && count >= 3) return named(MONTHS[value - 1]);
  if (letter !== 'y' && letter !== 'Y') return String(value).padStart(count, '0');
  const ofEra = value > 0 ? value : 1 - value;
  return String(count === 2 ? ofEra % 100 : ofEra).padStart(count, '0');
}

export function writeDate(instant: Instant, pattern: string): string {
  return partsOf(pattern).reduce<string>(
    (text, part) => text + (typeof part === 'string' ? part : fieldText(instant, part)),
    '',
  );
}
