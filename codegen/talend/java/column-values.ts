// Values on their way into and out of Talend's columns.

import { columnTypeOf, isPrimitive, USUAL_PATTERN, type TalendColumn } from '../schema.ts';
import { Unconvertible } from '../unconvertible.ts';
import { assigned, converted, ScaleShows, textOrNull } from './conversions.ts';
import { LITERALS } from './literals.ts';
import { atScale, parsedDecimal } from './methods/decimals.ts';
import { parsedNumber } from './methods/numbers.ts';
import { checkedDatePattern } from './patterns.ts';
import type { JavaScope } from './scope.ts';
import { excerpt, parseExpression } from './syntax.ts';
import { translate } from './translate.ts';
import { called, isDecimal, isFloat, isWhole, NULL, present, text, truth, whole, type JavaValue } from './values.ts';

export interface NumberMarks {
  readonly thousands?: string;
  readonly decimal?: string;
}

export interface TextOptions extends NumberMarks {
  /** Lets a date's pattern read the context. */
  readonly scope?: JavaScope;
  /** The file's, in which a column of bytes is read and printed. By default UTF-8. */
  readonly encoding?: JavaValue;
  /** Talend's "Check date": 30 February is an error, and not a day in March. */
  readonly strictDates?: boolean;
  /** Whether `0x1F` and `017` are hexadecimal and octal. By default, only for a Byte. */
  readonly decode?: boolean;
  /** What the items in `[a,b]` are split at. With none, the whole text is one item. */
  readonly listSeparator?: string;
}

/** The code for Java's assignment of a value to a column. */
export function stored(value: JavaValue, column: TalendColumn): string {
  columnTypeOf(column);
  return assigned(value, column, column.name).code;
}

/** What a column has before anything is assigned: its `defaultValue` is not meant, but null, 0, false or a space. */
export function blankOf(column: TalendColumn): JavaValue {
  if (!isPrimitive(column)) return { ...NULL, type: column.type };
  if (column.type === 'Character') return text(' ', column.type);
  return column.type === 'Boolean' ? truth(false) : converted(whole(0), column.type);
}

function patternOf({ name, pattern = USUAL_PATTERN }: TalendColumn, scope?: JavaScope): JavaValue {
  const { kind, text: source } = parseExpression(pattern);
  const value = scope ? translate(pattern, scope) : LITERALS[kind]?.(source);
  if (value?.type !== 'String')
    throw new Unconvertible(`The pattern of \`${name}\`, ${excerpt(pattern)}, must be fixed text.`);
  return checkedDatePattern(present(value));
}

function withMarks(name: string, value: JavaValue, { thousands = '', decimal = '.' }: NumberMarks): JavaValue {
  if (thousands === '' && decimal === '.') return value;
  return called(name, 'String', value, text(thousands.charAt(0)), text(decimal.charAt(0)));
}

function printedDecimal(value: JavaValue, { precision }: TalendColumn): JavaValue {
  if (precision !== undefined) return { ...atScale(value, whole(precision), text('HALF_UP')), type: 'String' };
  if (value.type === 'BigDecimal') throw new ScaleShows();
  return called('Java.plainText', 'String', value);
}

/** The text that Talend's writers give a value of this column, by its pattern and precision. Null stays null. */
export function printed(value: JavaValue, column: TalendColumn, options: TextOptions = {}): JavaValue {
  if (value.code === 'null') return textOrNull(value);
  if (value.type === 'Date') return called('Java.formatDate', 'String', value, patternOf(column, options.scope));
  if (value.type === 'byte[]') return called('Java.bytesText', 'String', value, options.encoding ?? text('UTF-8'));
  if (isDecimal(value)) return withMarks('Talend.withMarks', printedDecimal(value, column), options);
  const written = textOrNull(value);
  return isWhole(value) || isFloat(value) ? withMarks('Talend.withMarks', written, options) : written;
}

/** The value that Talend's `ParserUtils` reads from text for this column. Bad text is a row error. Null stays null. */
export function parsed(field: JavaValue, column: TalendColumn, options: TextOptions = {}): JavaValue {
  const { type } = column;
  const { scope, encoding, strictDates, decode = type === 'Byte', listSeparator } = options;
  columnTypeOf(column);
  if (field.code === 'null') return { ...NULL, type };
  if (type === 'String') return field;
  if (type === 'Character') return called('Java.charAt', type, field, whole(0));
  if (type === 'Boolean') return called('Talend.readBoolean', type, field);
  if (type === 'byte[]')
    return encoding ? called('Java.bytes', type, field, encoding) : called('Text.toBytes', type, field);
  if (type === 'List') return called('Talend.readList', type, field, ...(listSeparator ? [text(listSeparator)] : []));
  if (type === 'Date') {
    const read = called(
      'Talend.readDate',
      type,
      field,
      patternOf(column, scope),
      ...(strictDates ? [truth(false)] : []),
    );
    return { ...read, mayBeNull: true };
  }
  const digits = withMarks('Talend.withoutMarks', field, options);
  if (isDecimal(column)) return converted(parsedDecimal(digits), type);
  return parsedNumber(decode && isWhole(column) ? called('Java.decoded', 'String', digits) : digits, type);
}

/** Any of Java's numbers, `DecimalText` too, as a number that sorts and sums. */
export function asNumber(value: JavaValue): JavaValue {
  return value.type === 'DecimalText' ? converted(value, 'BigDecimal') : value;
}
