// What Talend's `TypeConvert` makes of a value, for each pair of types.

import { assigned, converted, orElse, textOrNull, unlessNull } from '../../java/conversions.ts';
import { parsedDecimal } from '../../java/methods/decimals.ts';
import { parsedNumber } from '../../java/methods/numbers.ts';
import { bytesAsList } from '../../java/methods/objects.ts';
import { joined } from '../../java/operators.ts';
import { checkedDatePattern } from '../../java/patterns.ts';
import { binary, conditional, tight } from '../../java/typescript.ts';
import {
  called,
  computed,
  isCastable,
  isDecimal,
  isFloat,
  isWhole,
  present,
  text,
  typeName,
  type JavaValue,
} from '../../java/values.ts';
import { isPrimitive, type TalendColumn } from '../../schema.ts';
import type { Step } from '../../step.ts';
import { Unconvertible } from '../../unconvertible.ts';
import { orBlank } from '../columns.ts';

export interface Converted {
  readonly value: JavaValue;
  /** If it can fail: Java's message. */
  readonly failure?: JavaValue;
}

function nameInJava(column: TalendColumn): string {
  if (!isPrimitive(column)) return typeName(column);
  return column.type === 'Integer' ? 'int' : column.type === 'Character' ? 'char' : column.type.toLowerCase();
}

/** Talend's message, for a pair of types with which it fails on every value, even on null. */
export function pairFault(from: TalendColumn, to: TalendColumn): string | undefined {
  const takesAll = (column: TalendColumn) => column.isObject === true || /^(String|Object|Document)$/.test(column.type);
  const isSupported =
    from.type === to.type ||
    [from, to].some(takesAll) ||
    to.type === 'List' ||
    (isCastable(from) && (isCastable(to) || to.type === 'byte[]')) ||
    (from.type === 'Date' && to.type === 'Long');
  return isSupported ? undefined : `Can't support convert ${nameInJava(from)} to ${nameInJava(to)}  `;
}

/** Null stays null, or becomes 0 or false in a primitive. */
export function typeConverted(step: Step, value: JavaValue, from: TalendColumn, to: TalendColumn): Converted {
  if (to.isObject) return { value: assigned(value, to, to.name) };
  if (to.type === 'byte[]' && from.type !== to.type) {
    const byte = typeConverted(step, value, from, { ...to, type: 'Byte', nullable: true });
    const bytes = computed(`Uint8Array.of(${present(byte.value).code})`, to.type);
    return { ...byte, value: unlessNull(value, bytes) };
  }
  const parsed = from.type === 'String' ? parsedText(step, value, to) : undefined;
  const given = parsed?.value ?? convertedValue(step, value, from, to);
  if (given === undefined)
    throw new Unconvertible(`It converts \`${from.name}\` from ${from.type} to ${to.type}, which has no equal here.`);
  const isCharacter = to.type === 'Character' && isPrimitive(to);
  return { ...parsed, value: isCharacter ? orElse(given, text('\0', to.type)) : orBlank(given, to) };
}

function convertedValue(step: Step, value: JavaValue, from: TalendColumn, to: TalendColumn): JavaValue | undefined {
  if (from.type === to.type) return value;
  if (isCastable(from) && to.type === 'Character')
    return unlessNull(value, converted({ ...value, mayBeNull: false }, to.type));
  if (isFloat(from) && isDecimal(to))
    return converted(called('Java.decimalOfDouble', 'DecimalText', converted(value, 'Double')), to.type);
  if (isCastable(from) && isCastable(to)) return converted(value, to.type);
  if (from.type === 'Date' && to.type === 'Long') return called('Java.millis', to.type, value);
  if (from.type === 'Date')
    return to.type === 'String' && !from.isObject
      ? called('Java.formatDate', to.type, value, patternOf(step, from))
      : undefined;
  if (to.type === 'String') return textOrNull(value);
  return to.type === 'List' ? listOf(value, from) : undefined;
}

function listOf(value: JavaValue, from: TalendColumn): JavaValue {
  if (from.type === 'byte[]') return bytesAsList(value);
  const list = (inside: JavaValue) => computed(joined([text('['), inside, text(']')]).code, 'List');
  // Of all nulls, only a Float's gives an empty list.
  return from.type === 'Float' && !from.isObject
    ? list(orElse(textOrNull(value), text('')))
    : unlessNull(value, list(value));
}

function parsedText(step: Step, value: JavaValue, to: TalendColumn): Converted | undefined {
  const known = orElse(value, text(''));
  const quoting = (before: string, after = '', quoted = known) =>
    joined([text(`${before}"`), quoted, text(`"${after}`)]);
  const either = (test: string, yes: JavaValue, no: JavaValue) =>
    computed(conditional(test, yes.code, no.code), 'String');
  const refusal = quoting('Cannot convert ', ` to ${nameInJava(to)}`);
  const forInput = quoting('For input string: ');
  const trimmed = called('Java.trim', 'String', known);

  if (to.type === 'Byte' || to.type === 'Short') {
    const isDigits = String.raw`/^[+-]?\d{1,9}$/.test(${known.code})`;
    const failure = either(isDigits, quoting('Value out of range. Value:', ' Radix:10'), forInput);
    return { value: parsedNumber(value, to.type), failure };
  }
  if (isWhole(to)) return { value: parsedNumber(value, to.type), failure: forInput };
  if (isFloat(to)) {
    const failure = either(`${trimmed.code} === ""`, text('empty String'), quoting('For input string: ', '', trimmed));
    return { value: parsedNumber(value, to.type), failure };
  }
  if (isDecimal(to)) return { value: converted(parsedDecimal(value), to.type), failure: text('null') };
  if (to.type === 'Date') {
    const date = called('Talend.parseDate', to.type, value, patternOf(step, to));
    return {
      value: computed(conditional(`${trimmed.code} === ""`, 'null', date.code), to.type, true),
      failure: quoting('java.text.ParseException: Unparseable date: '),
    };
  }
  if (to.type === 'Boolean') {
    const truth = `new Map([["true", true], ["false", false]]).get(${tight(known.code)}.toLowerCase())!`;
    return { value: unlessNull(value, computed(truth, to.type)), failure: refusal };
  }
  if (to.type !== 'Character') return undefined;
  const place = computed(`${tight(known.code)}.length > 1 ? -1 : 0`, 'Integer');
  const failure = either(binary(known.code, '===', '""'), text('String index out of range: 0'), refusal);
  return { value: called('Java.charAt', to.type, value, place), failure };
}

function patternOf(step: Step, { name, pattern }: TalendColumn): JavaValue {
  if (pattern === undefined) throw new Unconvertible(`\`${name}\` has no date pattern. Give it one in Talend.`);
  return checkedDatePattern(step.java(pattern));
}
