// The classes that box numbers and booleans.

import type { JavaType } from '../../schema.ts';
import { asText, converted } from '../conversions.ts';
import { operated, promoted } from '../operators.ts';
import { binary } from '../typescript.ts';
import { boxed, called, computed, floating, isFloat, present, text, truth, whole, type JavaValue } from '../values.ts';
import { calls, callsWithNull, type Method, type Methods } from './method.ts';

const PRIMITIVES = { Byte: 'byte', Short: 'short', Integer: 'int', Long: 'long', Float: 'float', Double: 'double' };
const BOXES = ['Byte', 'Short', 'Integer', 'Long', 'Float', 'Double'] as const;

const parserOf = (type: JavaType) => (type === 'Integer' ? 'parseInt' : `parse${type}`);

/** Null stays null. */
export function parsedNumber(digits: JavaValue, type: JavaType): JavaValue {
  const { constant } = digits;
  if (typeof constant === 'string' && /^-?\d+(\.\d+)?$/.test(constant)) {
    if (isFloat({ type })) return floating(Number(constant), type);
    if (!constant.includes('.') && whole(BigInt(constant), type).code === constant)
      return whole(BigInt(constant), type);
  }
  return called(`Java.${parserOf(type)}`, type, digits);
}

function compared(a: JavaValue, b: JavaValue): JavaValue {
  if (isFloat(a)) return called('Java.compareDoubles', 'Integer', a, b);
  if (a.type === 'Byte' || a.type === 'Short') return operated(a, '-', b);
  return computed(`Numbers.sign(${binary(a.code, '-', b.code)})`, 'Integer');
}

const extreme =
  (name: string): Method =>
  (a, b) =>
    called(`Math.${name}`, promoted(a, b), a, b);

function methodsOf(type: (typeof BOXES)[number]): [string, Method][] {
  const primitive = PRIMITIVES[type];
  // To a whole number, null is one more text that it cannot read.
  const parse = (digits: JavaValue) => parsedNumber(isFloat({ type }) ? present(digits) : asText(digits), type);
  return Object.entries<Method>({
    [`${type}.${parserOf(type)}(String?)`]: parse,
    [`${type}.new/valueOf(String?)`]: (digits) => boxed(parse(digits)),
    [`${type}.new/valueOf(${primitive})`]: boxed,
    [`${type}.toString(${primitive})`]: asText,
    [`${type}.compare(${primitive}, ${primitive})`]: compared,
    [`${type}#compareTo(${type})`]: compared,
    [`Number#${primitive}Value()`]: (value) => converted(value, type),
  });
}

const parsedBoolean: Method = (value) =>
  typeof value.constant === 'string'
    ? truth(value.constant.toLowerCase() === 'true')
    : callsWithNull('Java.equalsIgnoreCase', 'Boolean')(text('true'), value);

const bit = ({ code }: JavaValue) => `Numbers.exact(Number(${code}))`;
const isInfinite: Method = ({ code }) => computed(`Math.abs(${code}) === Infinity`, 'Boolean');

export const NUMBER_METHODS: Methods = {
  ...Object.fromEntries(BOXES.flatMap(methodsOf)),
  'Float.new(double)': (value) => boxed(converted(value, 'Float')),
  'Integer.decode(String)': (value) => boxed(parsedNumber(called('Java.decoded', 'String', value), 'Integer')),
  'Integer.signum(int)': calls('Numbers.sign', 'Integer'),
  'Integer.max(int, int)': extreme('max'),
  'Integer.min(int, int)': extreme('min'),
  'Long.max(long, long)': extreme('max'),
  'Long.min(long, long)': extreme('min'),
  'Integer.toHexString(int)': (value) => computed(`Numbers.toBase(Numbers.mod(${value.code}, 2 ** 32), 16)`, 'String'),
  'Integer.toBinaryString(int)': (value) =>
    computed(`Numbers.toBase(Numbers.mod(${value.code}, 2 ** 32), 2)`, 'String'),
  'Double.isNaN(double)': calls('Number.isNaN', 'Boolean'),
  'Float.isNaN(float)': calls('Number.isNaN', 'Boolean'),
  'Double#isNaN()': calls('Number.isNaN', 'Boolean'),
  'Float#isNaN()': calls('Number.isNaN', 'Boolean'),
  'Double.isInfinite(double)': isInfinite,
  'Double#isInfinite()': isInfinite,

  'Boolean.parseBoolean(String?)': parsedBoolean,
  'Boolean.new/valueOf(String?)': (value) => boxed(parsedBoolean(value)),
  'Boolean.new/valueOf(boolean)': boxed,
  'Boolean.toString(boolean)': asText,
  'Boolean#compareTo(Boolean)': (a, b) => computed(binary(bit(a), '-', bit(b)), 'Integer'),
  'Boolean#booleanValue()': (value) => value,
};
