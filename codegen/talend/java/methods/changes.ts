// The methods that change their object. Each gives the object as it is afterwards.

import { Unconvertible } from '../../unconvertible.ts';
import { joined, operated } from '../operators.ts';
import { called, computed, isWhole, objectOf, present, text, typeName, whole, type JavaValue } from '../values.ts';
import { calendarField } from './dates.ts';
import { callMethod } from './index.ts';

/** The unit of `Talend.addDate`, and how many of it make one. */
const STEPS: Record<string, readonly [string, number] | undefined> = {
  YEAR: ['yyyy', 1],
  MONTH: ['MM', 1],
  WEEK_OF_YEAR: ['dd', 7],
  WEEK_OF_MONTH: ['dd', 7],
  DAY_OF_MONTH: ['dd', 1],
  DAY_OF_YEAR: ['dd', 1],
  DAY_OF_WEEK: ['dd', 1],
  HOUR: ['HH', 1],
  HOUR_OF_DAY: ['HH', 1],
  MINUTE: ['mm', 1],
  SECOND: ['ss', 1],
  MILLISECOND: ['SSS', 1],
};

/** Java weighs the other fields against each other only when the date is read. */
const SETTABLE = /^(DAY_OF_MONTH|HOUR_OF_DAY|MINUTE|SECOND|MILLISECOND)$/;

function changedCalendar(
  calendar: JavaValue,
  method: string,
  [first, second, third]: JavaValue[],
): JavaValue | undefined {
  if (first === undefined || third) return undefined;
  if (method === 'setTime' && first.type === 'Date') return present(first);
  if (method === 'setTimeInMillis' && isWhole(first)) return called('Java.dateAt', 'Date', present(first));
  const field = second && isWhole(second) ? calendarField(first) : '';
  const [unit, size = 1] = STEPS[field] ?? [];
  if (!second || !unit || !(method === 'add' || (method === 'set' && SETTABLE.test(field)))) return undefined;
  const amount = method === 'add' ? present(second) : operated(second, '-', callMethod(calendar, 'get', [first]));
  return called(
    'Talend.addDate',
    'Date',
    calendar,
    size === 1 ? amount : operated(amount, '*', whole(size)),
    text(unit),
  );
}

export function changedObject(owner: JavaValue, method: string, given: JavaValue[]): JavaValue {
  const className = typeName(owner);
  const isAppend = className === 'StringBuilder' && method === 'append' && given.length === 1;
  const changed = className === 'Calendar' ? changedCalendar(present(owner), method, given) : undefined;
  const value = isAppend ? joined([computed(present(owner).code, 'String'), ...given]) : changed;
  if (value === undefined) throw new Unconvertible(`\`${className}.${method}\` has no equal here.`);
  return objectOf(className, value);
}
