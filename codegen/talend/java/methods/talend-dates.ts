import { Unconvertible } from '../../unconvertible.ts';
import { checkedDatePattern, patternLetters } from '../patterns.ts';
import { called, requireFixed, text, truth, whole, type JavaValue } from '../values.ts';
import { NOW } from './dates.ts';
import { calls, callsWithNull, type Method, type Methods } from './method.ts';

/** What `getDate` takes for Java's letters. */
const OLD_LETTERS: Record<string, string | undefined> = { CC: 'yy', YY: 'yy', DD: 'dd', hh: 'HH' };

const formatDate: Method = (pattern, date) => called('Java.formatDate', 'String', date, checkedDatePattern(pattern));

const parseDate: Method = (pattern, field, ...lenient) => {
  if (patternLetters(pattern).some((letter) => /z/i.test(letter))) {
    throw new Unconvertible('`TalendDate.parseDate` keeps the zone that it reads, and a timestamp has none.');
  }
  return called('Talend.parseDate', 'Date', field, pattern, ...lenient);
};

function inEnglish(method: Method): Method {
  return (pattern, value, language) => {
    const hasNames = pattern.constant === undefined || /MMM|[EaGwWYzL]/.test(String(pattern.constant));
    if (!/^(en|us)$/i.test(String(language.constant)) && hasNames) {
      throw new Unconvertible('Of the languages of dates, only English is known here.');
    }
    return method(pattern, value);
  };
}

function getDate(pattern: JavaValue): JavaValue {
  const given = requireFixed(pattern, 'The pattern of `TalendDate.getDate`');
  return formatDate(text(given.replace(/CC|YY|DD|hh/g, (letters) => OLD_LETTERS[letters] ?? letters)), NOW);
}

const isDate: Method = (field, pattern, ...anyZone) =>
  callsWithNull('Talend.isDate', 'Boolean')(field, checkedDatePattern(pattern), ...anyZone.map(() => truth(true)));

/** It takes the patterns of `java.time`, which mean the same as far as these letters go. */
const isDateStrict: Method = (field, pattern) => {
  const letters = requireFixed(pattern, 'The pattern of `isDateStrict`').replace(/'[^']*'/g, '');
  if (!/^(?:yyyy|yy|M{1,4}|dd?|HH?|mm?|ss?|SSS|[ ,./:_-])+$/.test(letters)) {
    throw new Unconvertible('That pattern of `TalendDate.isDateStrict` has no equal here.');
  }
  return isDate(field, pattern);
};

const diffDate: Method = (a, b, unit = text('dd')) => callsWithNull('Talend.diffDate', 'Long')(a, b, unit);

export const TALEND_DATE_METHODS: Methods = {
  'TalendDate.getCurrentDate()': () => NOW,
  'TalendDate.getDate(String)': getDate,
  'TalendDate.formatDate/formatDateInUTC(String, Date)': formatDate,
  'TalendDate.formatDateLocale(String, Date, String)': inEnglish(formatDate),
  'TalendDate.parseDate/parseDateInUTC(String, String)': parseDate,
  'TalendDate.parseDate/parseDateInUTC(String, String, boolean)': parseDate,
  'TalendDate.parseDateLocale(String, String, String)': inEnglish(parseDate),
  'TalendDate.isDate(String?, String)': isDate,
  'TalendDate.isDate(String?, String, boolean)': isDate,
  'TalendDate.isDateStrict(String?, String)': isDateStrict,
  'TalendDate.compareDate(Date?, Date?)': callsWithNull('Talend.compareDate', 'Integer'),
  'TalendDate.compareDate(Date?, Date?, String)': (a, b, pattern) =>
    callsWithNull('Talend.compareDate', 'Integer')(a, b, checkedDatePattern(pattern)),
  'TalendDate.addDate(Date?, int, String?)': calls('Talend.addDate', 'Date'),
  'TalendDate.addDate(String?, String, int, String?)': (field, pattern, amount, unit) =>
    formatDate(
      pattern,
      called('Talend.addDate', 'Date', called('Java.parseDate', 'Date', field, pattern), amount, unit),
    ),
  'TalendDate.diffDate/diffDateIgnoreDST(Date?, Date?)': diffDate,
  'TalendDate.diffDate/diffDateIgnoreDST(Date?, Date?, String)': diffDate,
  'TalendDate.diffDate(Date?, Date?, String, boolean)': diffDate,
  'TalendDate.diffDateFloor(Date?, Date?, String)': callsWithNull('Talend.diffDateFloor', 'Integer'),
  'TalendDate.getPartOfDate(String?, Date?)': (part, date) => callsWithNull('Talend.partOfDate', 'Integer')(date, part),
  'TalendDate.setDate(Date?, int, String?)': calls('Talend.setDate', 'Date'),
  'TalendDate.getFirstDayOfMonth(Date?)': (date) => called('Talend.setDate', 'Date', date, whole(1), text('dd')),
  'TalendDate.getLastDayOfMonth(Date?)': calls('Talend.lastDayOfMonth', 'Date'),
  'TalendDate.getRandomDate(String, String)': calls('Talend.randomDate', 'Date'),
};
