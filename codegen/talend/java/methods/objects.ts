// What every object has, and what Java tells of its machine.

import { Unconvertible } from '../../unconvertible.ts';
import { asText, converted, orElse, printedList, textOrNull } from '../conversions.ts';
import { not, sameValue } from '../operators.ts';
import { binary, conditional } from '../typescript.ts';
import {
  aType,
  called,
  computed,
  isDecimal,
  isFloat,
  NULL,
  objectOf,
  text,
  typeName,
  type JavaValue,
} from '../values.ts';
import type { Methods } from './method.ts';

const PROPERTIES = new Map([
  ['file.separator', '/'],
  ['line.separator', '\n'],
]);

function equal(a: JavaValue, b: JavaValue): JavaValue {
  if (a.type === 'null' || b.type === 'null') return sameValue(a, b);
  // Values of two classes are never equal, but a null may still be an error.
  if (typeName(a) !== typeName(b)) return computed(`Nulls.count(${a.code}, ${b.code}) === 2`, 'Boolean');
  if (a.type === 'Object' || a.type === 'byte[]' || a.type === 'List')
    throw new Unconvertible(`\`equals\` on ${aType(a)} has no equal here.`);
  if (isDecimal(a)) return sameValue(converted(a, 'DecimalText'), converted(b, 'DecimalText'));
  return isFloat(a) ? { ...called('Object.is', 'Boolean', a, b), mayBeNull: false } : sameValue(a, b);
}

function fromMachine(method: string): never {
  throw new Unconvertible(`\`${method}\` reads the machine's settings. Use a context variable.`);
}

/** Its code is that of its items. */
function listOf(items: readonly JavaValue[]): JavaValue {
  if (items.some(({ type, mayBeNull }) => type !== 'String' || mayBeNull)) {
    throw new Unconvertible('Of lists, only those of texts that are not null have an equal here.');
  }
  return objectOf('List<String>', computed(items.map(({ code }) => code).join(', '), 'Object'));
}

const emptyList = () => computed('"[]"', 'List');

/** Null stays null. */
export function bytesAsList({ code, mayBeNull }: JavaValue): JavaValue {
  const list = `\`[\${new Int8Array(${code}).join(", ")}]\``;
  return computed(mayBeNull ? conditional(binary(code, '===', 'null'), 'null', list) : list, 'List', mayBeNull);
}

export const isNull = (value: JavaValue) => sameValue(value, NULL);

export const OBJECT_METHODS: Methods = {
  'Object#equals(Object)': equal,
  'Object#toString()': asText,
  'Objects.equals(Object, Object)': equal,
  'Objects.isNull(Object)': isNull,
  'Objects.nonNull(Object)': (value) => not(isNull(value)),
  'Objects.toString(Object)': asText,
  'Objects.toString(Object, String?)': (value, fallback) => orElse(textOrNull(value), fallback),
  'Message#getMessage/getLocalizedMessage()': asText,
  'Arrays.asList(String, ...)': (...items) => listOf(items),
  'List.of(String, ...)': (...items) => listOf(items),
  'List<String>#contains(String?)': ({ code }, item) =>
    computed(`${item.mayBeNull ? `Array.of<string | null>(${code})` : `[${code}]`}.includes(${item.code})`, 'Boolean'),
  // All that a bare object has is its text, which differs from run to run.
  'Object.new()': () => computed('`java.lang.Object@${Numbers.toBase(Numbers.random(0, 2147483647), 16)}`', 'String'),
  'ArrayList.new()': emptyList,
  'LinkedList.new()': emptyList,
  'Collections.emptyList()': emptyList,
  'ArrayList.new(List<String>)': printedList,
  'Arrays.toString(byte[]?)': (bytes) => asText(bytesAsList(bytes)),
  'UUID.randomUUID()': () => objectOf('UUID', computed('Hashes.uuid()', 'String')),
  'StringBuilder.new()': () => objectOf('StringBuilder', text('')),
  'StringBuilder.new(String)': (value) => objectOf('StringBuilder', value),
  'StringBuffer.new()': () => objectOf('StringBuilder', text('')),
  'StringBuffer.new(String)': (value) => objectOf('StringBuilder', value),
  'StringBuilder#toString()': ({ code }) => computed(code, 'String'),
  'StringBuilder#length()': (value) => called('Java.length', 'Integer', value),
  'System.lineSeparator()': () => text('\n'),
  'System.getProperty(String)': ({ constant }) =>
    text(PROPERTIES.get(String(constant)) ?? fromMachine('System.getProperty')),
  'System.getenv(...)': () => fromMachine('System.getenv'),
};
