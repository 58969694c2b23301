// Date, SimpleDateFormat and Calendar. A format is held as its pattern, and a calendar as its timestamp.

import { Unconvertible } from '../../unconvertible.ts';
import { joined, operated } from '../operators.ts';
import { checkedDatePattern } from '../patterns.ts';
import { binary } from '../typescript.ts';
import { called, computed, objectOf, text, whole, type JavaValue } from '../values.ts';
import { CALENDAR_FIELDS } from './constants.ts';
import { calls, type Method, type Methods } from './method.ts';

export const NOW = computed('Dates.now()', 'Date');

const NUMBERED_BY_PATTERN = new Map([
  ['HOUR_OF_DAY', 'H'],
  ['MILLISECOND', 'S'],
]);

export function calendarField({ constant }: JavaValue): string {
  const name = typeof constant === 'number' ? CALENDAR_FIELDS[constant] : undefined;
  if (name === undefined || name === 'ERA' || name === 'AM_PM') {
    throw new Unconvertible('That field of a `Calendar` has no equal here.');
  }
  return name;
}

function fieldOf(date: JavaValue, name: string): JavaValue {
  const letter = NUMBERED_BY_PATTERN.get(name);
  if (letter === undefined) return called('Talend.partOfDate', 'Integer', date, text(name));
  return called('Java.parseInt', 'Integer', called('Java.formatDate', 'String', date, text(letter)));
}

const ordered =
  (operator: string): Method =>
  (a, b) =>
    computed(binary(a.code, operator, b.code), 'Boolean');
const dateFormat: Method = (pattern) => objectOf('SimpleDateFormat', checkedDatePattern(pattern));

/** Months count from 0, and a field beyond its range runs on into the next. */
function ofFields(firstYear: number, given: readonly JavaValue[]): JavaValue {
  const offsets = [firstYear, 1];
  const fields = given.flatMap((field, at) => {
    const offset = offsets[at];
    return [text(at === 0 ? '' : ' '), offset ? operated(field, '+', whole(offset)) : field];
  });
  return called('Java.parseDate', 'Date', joined(fields), text('yyyy M d H m s'.split(' ', given.length).join(' ')));
}

const FIELD_LISTS = [3, 5, 6].map((count) => Array<string>(count).fill('int').join(', '));

export const DATE_METHODS: Methods = {
  'Date.new()': () => NOW,
  'Date.new(long)': calls('Java.dateAt', 'Date'),
  ...Object.fromEntries(
    FIELD_LISTS.flatMap((list): [string, Method][] => [
      [`Date.new(${list})`, (...fields) => ofFields(1900, fields)],
      [`GregorianCalendar.new(${list})`, (...fields) => objectOf('Calendar', ofFields(0, fields))],
    ]),
  ),
  'Date#getTime()': calls('Java.millis', 'Long'),
  'Date#before(Date)': ordered('<'),
  'Date#after(Date)': ordered('>'),
  'Date#compareTo(Date)': calls('Talend.compareDate', 'Integer'),
  'Date#getYear()': ({ code }) => computed(`Dates.year(${code}) - 1900`, 'Integer'),
  'Date#getMonth()': (date) => fieldOf(date, 'MONTH'),
  'Date#getDate()': calls('Dates.day', 'Integer'),
  'Date#getDay()': (date) => computed(`${fieldOf(date, 'DAY_OF_WEEK').code} - 1`, 'Integer'),
  'Date#getHours()': calls('Dates.hour', 'Integer'),
  'Date#getMinutes()': calls('Dates.minute', 'Integer'),
  'Date#getSeconds()': calls('Dates.second', 'Integer'),
  'System.currentTimeMillis()': () => called('Java.millis', 'Long', NOW),

  'SimpleDateFormat.new(String)': dateFormat,
  'SimpleDateFormat.new(String, Locale)': dateFormat,
  'SimpleDateFormat#format(Date)': (pattern, date) => called('Java.formatDate', 'String', date, pattern),
  'SimpleDateFormat#format(long)': (pattern, millis) =>
    called('Java.formatDate', 'String', called('Java.dateAt', 'Date', millis), pattern),
  'SimpleDateFormat#parse(String)': (pattern, field) => called('Java.parseDate', 'Date', field, pattern),

  'Calendar.getInstance()': () => objectOf('Calendar', NOW),
  'GregorianCalendar.new/getInstance()': () => objectOf('Calendar', NOW),
  'Calendar#getTime()': ({ code }) => computed(code, 'Date'),
  'Calendar#getTimeInMillis()': calls('Java.millis', 'Long'),
  'Calendar#get(int)': (calendar, field) => fieldOf(calendar, calendarField(field)),
};
