// ParserUtils and FormatterUtils, which Talend's components call and some jobs do too.

import { checkedDatePattern } from '../patterns.ts';
import { boxed, called, whole } from '../values.ts';
import { parsedDecimal } from './decimals.ts';
import { calls, type Method, type Methods } from './method.ts';
import { parsedNumber } from './numbers.ts';

const NUMBERS = [
  ['short', 'Short'],
  ['int', 'Integer'],
  ['long', 'Long'],
  ['float', 'Float'],
  ['double', 'Double'],
] as const;

const readDate: Method = (field, pattern, ...lenient) => ({
  ...called('Talend.readDate', 'Date', field, checkedDatePattern(pattern), ...lenient),
  mayBeNull: true,
});

export const TALEND_FIELD_METHODS: Methods = {
  ...Object.fromEntries(
    NUMBERS.flatMap(([primitive, type]): [string, Method][] => [
      [`ParserUtils.parseTo_${primitive}(String)`, (field) => parsedNumber(field, type)],
      [`ParserUtils.parseTo_${type}(String?)`, (field) => boxed(parsedNumber(field, type))],
    ]),
  ),
  'ParserUtils.parseTo_BigDecimal(String?)': parsedDecimal,
  'ParserUtils.parseTo_boolean(String)': calls('Talend.readBoolean', 'Boolean'),
  'ParserUtils.parseTo_Boolean(String?)': (field) => boxed(called('Talend.readBoolean', 'Boolean', field)),
  'ParserUtils.parseTo_char(String)': (field) => called('Java.charAt', 'Character', field, whole(0)),
  'ParserUtils.parseTo_Date(String?, String)': readDate,
  'ParserUtils.parseTo_Date(String?, String, boolean)': readDate,
  'FormatterUtils.format_Date(Date?, String)': (date, pattern) =>
    called('Java.formatDate', 'String', date, checkedDatePattern(pattern)),
  'FormatterUtils.format_Number(String?, Text, Text)': calls('Talend.withMarks', 'String'),
};
