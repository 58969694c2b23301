// String and Character.

import { asText, converted } from '../conversions.ts';
import { joined, sameValue } from '../operators.ts';
import { checkedRegex } from '../patterns.ts';
import { tight } from '../typescript.ts';
import { boxed, called, computed, objectOf, requireFixed, text, type JavaValue } from '../values.ts';
import { calls, callsWithNull, native, type Method, type Methods } from './method.ts';

/** `change` does to a constant what the code does when the job runs. */
function folding(change: (constant: string) => string, method: Method): Method {
  return (value) => (typeof value.constant === 'string' ? text(change(value.constant)) : method(value));
}

export function tested(regex: string): Method {
  return ({ code }) => computed(`${regex}.test(${code})`, 'Boolean');
}

export function replacedAll(value: JavaValue, regex: JavaValue, replacement: JavaValue): JavaValue {
  return called('Java.replaceAll', 'String', value, checkedRegex(regex), replacement);
}

function replaced(value: JavaValue, part: JavaValue, replacement: JavaValue): JavaValue {
  if (part.constant) return called('Text.replace', 'String', value, part, replacement);
  const plain = called('Text.replace', 'String', replacement, text('$'), text('$$'));
  return native('replaceAll', 'String')(value, part, /^"[^$]*"$/.test(replacement.code) ? replacement : plain);
}

function inCharset(name: string, type: 'String' | 'byte[]'): Method {
  return (value, charset) => called(name, type, value, text(requireFixed(charset, 'The charset')));
}

const split: Method = (value, regex, ...limit) =>
  objectOf('String[]', called('Java.split', 'Object', value, checkedRegex(regex), ...limit));
const upper = folding((constant) => constant.toUpperCase(), native('toUpperCase', 'String'));
const lower = folding((constant) => constant.toLowerCase(), native('toLowerCase', 'String'));
const charAt: Method = (value, at) => {
  const known =
    typeof value.constant === 'string' && typeof at.constant === 'number' && value.constant.charAt(at.constant);
  return known ? text(known, 'Character') : called('Java.charAt', 'Character', value, at);
};

export const STRING_METHODS: Methods = {
  'String#length()': calls('Java.length', 'Integer'),
  'String#isEmpty()': (value) => sameValue(value, text('')),
  'String#isBlank()': tested(String.raw`/^(?:(?![\xa0\u2007\u202f])[\t-\r\x1c-\x1f\p{Z}])*$/u`),
  'String#trim()': folding((constant) => constant.replace(/^[\0- ]+|[\0- ]+$/g, ''), calls('Java.trim', 'String')),
  'String#toUpperCase()': upper,
  'String#toUpperCase(Locale)': upper,
  'String#toLowerCase()': lower,
  'String#toLowerCase(Locale)': lower,
  'String#charAt(int)': charAt,
  'String#substring(int)': calls('Java.substring', 'String'),
  'String#substring/subSequence(int, int)': calls('Java.substring', 'String'),
  'String#indexOf(Text)': calls('Java.indexOf', 'Integer'),
  'String#indexOf(Text, int)': calls('Java.indexOf', 'Integer'),
  'String#lastIndexOf(Text)': calls('Java.lastIndexOf', 'Integer'),
  'String#lastIndexOf(Text, int)': calls('Java.lastIndexOf', 'Integer'),
  'String#contains(String)': native('includes', 'Boolean'),
  'String#startsWith(String)': native('startsWith', 'Boolean'),
  'String#endsWith(String)': native('endsWith', 'Boolean'),
  'String#repeat(int)': native('repeat', 'String'),
  'String#concat(String)': (...parts) => joined(parts),
  'String#intern()': (value) => value,
  'String#contentEquals(String)': sameValue,
  'String#equalsIgnoreCase(String?)': callsWithNull('Java.equalsIgnoreCase', 'Boolean'),
  'String#compareTo(String)': calls('Java.compareTo', 'Integer'),
  'String#compareToIgnoreCase(String)': (...both) =>
    called('Java.compareTo', 'Integer', ...both.map((one) => called('Java.folded', 'String', one))),
  'String#replace(Text, Text)': replaced,
  'String#replaceAll(String, String)': replacedAll,
  'String#replaceFirst(String, String)': (value, regex, replacement) =>
    called('Java.replaceFirst', 'String', value, checkedRegex(regex), replacement),
  'String#matches(String)': (value, regex) => called('Java.matches', 'Boolean', value, checkedRegex(regex)),
  'Pattern.matches(String, String)': (regex, value) => called('Java.matches', 'Boolean', value, checkedRegex(regex)),
  'String#split(String)': split,
  'String#split(String, int)': split,
  'String#getBytes()': calls('Text.toBytes', 'byte[]'),
  'String#getBytes(Object)': inCharset('Java.bytes', 'byte[]'),
  'String.new()': () => text(''),
  'String.new(String)': (value) => value,
  'String.new(byte[])': calls('Text.fromBytes', 'String'),
  'String.new(byte[], Object)': inCharset('Java.bytesText', 'String'),
  'String.valueOf(Object)': asText,
  'String.join(String, String[])': (separator, items) =>
    computed(`${tight(items.code)}.join(${separator.code})`, 'String'),
  'String.join(String, ...)': (separator, ...items) => called('Text.join', 'String', separator, ...items.map(asText)),

  'Character.new/valueOf(char)': boxed,
  'Character.toString(char)': asText,
  'Character#charValue()': (value) => value,
  'Character#compareTo(char)': calls('Java.compareTo', 'Integer'),
  'Character.isDigit(char)': tested(String.raw`/\p{Nd}/u`),
  'Character.isLetter(char)': tested(String.raw`/\p{L}/u`),
  'Character.isLetterOrDigit(char)': tested(String.raw`/[\p{L}\p{Nd}]/u`),
  'Character.isUpperCase(char)': tested(String.raw`/\p{Uppercase}/u`),
  'Character.isLowerCase(char)': tested(String.raw`/\p{Lowercase}/u`),
  'Character.isWhitespace(char)': tested(String.raw`/(?![\xa0\u2007\u202f])[\t-\r\x1c-\x1f\p{Z}]/u`),
  'Character.toUpperCase(char)': calls('Java.upperChar', 'Character'),
  'Character.toLowerCase(char)': (value) => computed(`${lower(value).code}.charAt(0)`, 'Character'),
  'Character.toString(int)': (code) => asText(converted(code, 'Character')),
};
