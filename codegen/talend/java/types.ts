// The types that a cast or a declaration can name.

import { javaTypeOf, type JavaType } from '../schema.ts';
import { Unconvertible } from '../unconvertible.ts';
import { converted, type Declared } from './conversions.ts';
import { classNamed, excerpt } from './syntax.ts';
import { aType, boxed, isNumeric, NULL, present, typeName, type JavaValue } from './values.ts';

const PRIMITIVES = new Map<string, JavaType>([
  ['boolean', 'Boolean'],
  ['char', 'Character'],
  ['byte', 'Byte'],
  ['short', 'Short'],
  ['int', 'Integer'],
  ['long', 'Long'],
  ['float', 'Float'],
  ['double', 'Double'],
]);

const CLASSES = /^(String\[\]|SimpleDateFormat|DecimalFormat|UUID|Calendar|StringBuilder|RoundingMode|Random)$/;
const SAME_CLASSES = new Map([
  ['DateFormat', 'SimpleDateFormat'],
  ['NumberFormat', 'DecimalFormat'],
  ['GregorianCalendar', 'Calendar'],
  ['StringBuffer', 'StringBuilder'],
]);

export function declaredAs(source: string): Declared {
  const given = classNamed(source) ?? '';
  const name = SAME_CLASSES.get(given) ?? given;
  const primitive = PRIMITIVES.get(name);
  if (primitive) return { type: primitive, nullable: false };
  if (CLASSES.test(name)) return { type: 'Object', className: name, nullable: true };
  const type = javaTypeOf(name);
  if (/^(Object|Dynamic|Document|DecimalText)$/.test(type)) {
    throw new Unconvertible(`The Java type ${excerpt(source)} has no equal here.`);
  }
  return { type, nullable: true };
}

export function cast(value: JavaValue, source: string): JavaValue {
  if (/^(Object|Number)$/.test(classNamed(source) ?? '')) return boxed(value);
  const target = declaredAs(source);
  if (!target.nullable && isNumeric(target) && isNumeric(value)) return converted(present(value), target.type);
  if (target.nullable && value.type === 'null') return { ...NULL, type: target.type, className: target.className };
  if (typeName(value) === typeName(target)) return target.nullable ? boxed(value) : present(value);
  throw new Unconvertible(`Java cannot cast ${aType(value)} to ${typeName(target)}, and would fail here.`);
}
