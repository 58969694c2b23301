// StringHandling, TalendString and TalendDataGenerator.

import { Unconvertible } from '../../unconvertible.ts';
import { asText, orElse } from '../conversions.ts';
import { tight } from '../typescript.ts';
import { called, computed, NULL, text, whole } from '../values.ts';
import { calls, callsWithNull, type Method, type Methods } from './method.ts';
import { replacedAll } from './strings.ts';

const repeated: Method = (letter, count) =>
  computed(`${tight(letter.code)}.repeat(Math.max(${count.code}, 0))`, 'String');

const quotedIn =
  (mark: string): Method =>
  (value) =>
    called('Java.replaceFirst', 'String', value, text('(?s).*'), text(`${mark}$0${mark}`));

const talendTrim: Method = (value, padding, { constant }) => {
  if (typeof constant !== 'number') throw new Unconvertible('The side that `talendTrim` trims must be fixed.');
  return called(
    constant > 0 ? 'Text.trimStart' : constant < 0 ? 'Text.trimEnd' : 'Text.trim',
    'String',
    value,
    padding,
  );
};

const substr: Method = (value, start, length = NULL) => ({
  ...called('Talend.substr', 'String', value, start, length),
  mayBeNull: true,
});

/** These give null for empty text. */
const vacant: Method = (value) => ({ ...called('Nulls.ifText', 'String', value, text('')), mayBeNull: true });

function trimmed(name: string, regex: string): Method {
  return (value, characters = NULL) => {
    if (characters.constant === undefined) throw new Unconvertible('The characters to trim must be fixed.');
    return characters.constant
      ? called(name, 'String', vacant(value), characters)
      : replacedAll(vacant(value), text(regex), text(''));
  };
}

function padded(name: string): Method {
  return (value, width, fill) => {
    if (!(Number(width.constant) >= 1) || !fill.constant)
      throw new Unconvertible('The width and the filling must be fixed.');
    return called(name, 'String', vacant(value), width, fill);
  };
}

const SAMPLES = {
  FirstName: 'first name',
  LastName: 'last name',
  UsStreet: 'street',
  UsCity: 'city',
  UsState: 'state',
  UsStateId: 'state code',
};
const [AT_START, AT_END] = [String.raw`^[\x00- ]+`, String.raw`[\x00- ]+\z`];

export const TALEND_STRING_METHODS: Methods = {
  'StringHandling.UPCASE(String?)': calls('Text.upper', 'String'),
  'StringHandling.DOWNCASE(String?)': calls('Text.lower', 'String'),
  'StringHandling.TRIM(String?)': calls('Java.trim', 'String'),
  'StringHandling.FTRIM(String?)': (value) => replacedAll(value, text(AT_START), text('')),
  'StringHandling.BTRIM(String?)': (value) => replacedAll(value, text(AT_END), text('')),
  'StringHandling.LTRIM(String?)': trimmed('Text.trimStart', AT_START),
  'StringHandling.LTRIM(String?, String?)': trimmed('Text.trimStart', AT_START),
  'StringHandling.RTRIM(String?)': trimmed('Text.trimEnd', AT_END),
  'StringHandling.RTRIM(String?, String?)': trimmed('Text.trimEnd', AT_END),
  'StringHandling.LPAD(String?, int, String)': padded('Text.padStart'),
  'StringHandling.RPAD(String?, int, String)': padded('Text.padEnd'),
  'StringHandling.LEFT(String?, int)': calls('Talend.left', 'String'),
  'StringHandling.RIGHT(String?, int)': calls('Talend.right', 'String'),
  'StringHandling.SUBSTR(String?, int, Integer?)': substr,
  'StringHandling.LEN(String?)': (value) => orElse(called('Java.length', 'Integer', value), whole(-1)),
  'StringHandling.INDEX(String?, String?)': (...both) => orElse(called('Java.indexOf', 'Integer', ...both), whole(-1)),
  'StringHandling.COUNT(String?, String?)': callsWithNull('Talend.count', 'Integer'),
  'StringHandling.CHANGE/EREPLACE(String?, String?, String?)': (value, regex, replacement) => {
    const changed = replacedAll(value, regex, replacement);
    return regex.mayBeNull || replacement.mayBeNull ? orElse(changed, value) : changed;
  },
  'StringHandling.ALPHA(String?)': callsWithNull('Talend.isSorted', 'Boolean'),
  'StringHandling.IS_ALPHA(String?)': (value) =>
    computed(`${called('Java.matches', 'Boolean', value, text(String.raw`\p{L}*`)).code} === true`, 'Boolean'),
  'StringHandling.DQUOTE(String?)': quotedIn('"'),
  'StringHandling.SQUOTE(String?)': quotedIn("'"),
  'StringHandling.SPACE(int)': (count) => repeated(text(' '), count),
  'StringHandling.STR(char, int)': repeated,

  ...Object.fromEntries(
    Object.entries(SAMPLES).map(([name, kind]) => [
      `TalendDataGenerator.get${name}()`,
      () => called('Talend.sample', 'String', text(kind)),
    ]),
  ),

  'TalendString.removeAccents(String)': calls('Talend.removeAccents', 'String'),
  'TalendString.replaceSpecialCharForXML(String)': calls('Talend.escapeXml', 'String'),
  'TalendString.getAsciiRandomString(int)': calls('Talend.randomText', 'String'),
  'TalendString.talendTrim(String?, char, int)': talendTrim,
  'TalendString.unionString(String, ...)': (separator, ...items) =>
    called('Text.join', 'String', separator, ...items.map(asText)),
};
