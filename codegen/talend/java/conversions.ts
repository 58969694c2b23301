// From one of Java's types to another.

import { isPrimitive, type JavaType, type TalendColumn } from '../schema.ts';
import { Unconvertible } from '../unconvertible.ts';
import { argumentsOf, binary, conditional, isFloating, receiverOf, tight } from './typescript.ts';
import {
  aType,
  BITS,
  called,
  computed,
  constantText,
  floating,
  isCastable,
  isDecimal,
  isFloat,
  isWhole,
  NULL,
  present,
  text,
  typeName,
  whole,
  wholeConstant,
  type JavaValue,
} from './values.ts';

/** What a variable or a column is declared as. */
export type Declared = Pick<JavaValue, 'className'> & Pick<TalendColumn, 'type' | 'nullable' | 'isOnlyPrinted'>;

export class ScaleShows extends Unconvertible {
  constructor() {
    super(
      'It shows how many decimals a BigDecimal has, which a decimal forgets. Give the value a scale or a precision.',
    );
  }
}

/** Each widens to those after it. */
export const WIDTHS: readonly JavaValue['type'][] = ['Byte', 'Short', 'Integer', 'Long', 'Float', 'Double'];

const WRAPPERS: Record<string, string | undefined> = { Byte: 'Java.byte', Short: 'Java.short', Integer: 'Java.int' };
export const wrapperOf = (type: JavaType) => WRAPPERS[type] ?? 'Java.long';

/** The code of a double, such that arithmetic with a literal is floating point. */
export function floatingCode({ code }: JavaValue): string {
  return isFloating(code) ? code : `Number(${code})`;
}

function toDouble(value: JavaValue): JavaValue {
  const { type, constant, code, mayBeNull } = value;
  if (typeof constant === 'number') return floating(type === 'Float' ? Math.fround(constant) : constant);
  if (type === 'DecimalText') return called('Java.parseDouble', 'Double', value);
  if (type !== 'Float') return called(mayBeNull || (BITS[type] ?? 64) > 32 ? 'Java.double' : 'Number', 'Double', value);
  const [unrounded = code] = argumentsOf(code, 'Java.float') ?? [];
  const isPlain = !mayBeNull && (unrounded === code || unrounded.startsWith('Math.fround('));
  return isPlain ? computed(`Math.fround(${unrounded})`, 'Double') : called('Java.floatToDouble', 'Double', value);
}

function toWhole(value: JavaValue, type: JavaType): JavaValue {
  const known = wholeConstant(value);
  if (known !== undefined) return whole(known, type);
  if (isFloat(value)) {
    const [name, cut] =
      type === 'Long' ? (['Java.doubleToLong', type] as const) : (['Java.doubleToInt', 'Integer'] as const);
    return toWhole(called(name, cut, converted(value, 'Double')), type);
  }
  if (isDecimal(value)) {
    return called(wrapperOf(type), type, called('Numbers.round', 'Long', toDecimal(value), whole(0), text('down')));
  }
  const isWider = WIDTHS.indexOf(type) >= WIDTHS.indexOf(value.type);
  return isWider ? { ...value, type } : called(wrapperOf(type), type, value);
}

function toDecimal(value: JavaValue): JavaValue {
  const { type, code, constant, mayBeNull } = value;
  if (isFloat(value)) return called('Numbers.exact', 'BigDecimal', value);
  if (type !== 'DecimalText') return computed(code, 'BigDecimal', mayBeNull);
  const written = typeof constant === 'string' ? constant : undefined;
  const number = written ?? receiverOf(code, 'toFixed') ?? argumentsOf(code, 'String')?.[0];
  return number ? computed(number, 'BigDecimal') : called('Numbers.parse', 'BigDecimal', value);
}

function toDecimalText(value: JavaValue): JavaValue {
  if (value.type === 'BigDecimal') throw new ScaleShows();
  const written = textOrNull(value);
  if (isFloat(value) && !/^"-?[1-9]\d*\.\d+"$/.test(written.code))
    return called('Java.decimal', 'DecimalText', written);
  return { ...written, type: 'DecimalText', pieces: undefined };
}

/** A number or a character as another, as a cast gives it. Null stays null. */
export function converted(value: JavaValue, type: JavaType): JavaValue {
  const { constant } = value;
  if (value.type === type) return value;
  if (value.code === 'null') return { ...NULL, type };
  if (![value, { type }].every(isCastable)) {
    throw new Unconvertible(`Java cannot make ${aType({ type })} of ${aType(value)}.`);
  }
  if (value.type === 'Character') {
    const code = typeof constant === 'string' ? whole(constant.charCodeAt(0)) : called('Java.codeOf', 'Integer', value);
    return converted(code, type);
  }
  if (type === 'Character') {
    const code = toWhole(present(value), 'Integer');
    if (typeof code.constant === 'number') return text(String.fromCharCode(code.constant), type);
    return called('String.fromCharCode', type, code);
  }
  if (type === 'Double') return toDouble(value);
  if (type === 'BigDecimal') return toDecimal(value);
  if (type === 'DecimalText') return toDecimalText(value);
  if (type !== 'Float') return toWhole(value, type);
  if (typeof constant === 'number') return floating(constant, type);
  return called('Java.float', type, value.type === 'DecimalText' ? toDouble(value) : value);
}

/** Whether Java converts it without a cast. */
export function widens({ type }: JavaValue, to: JavaType): boolean {
  const from = WIDTHS.indexOf(type === 'Character' ? 'Integer' : type);
  return type === to || (from >= 0 && from <= WIDTHS.indexOf(to));
}

export function assigned(value: JavaValue, target: Declared, name: string): JavaValue {
  const given = isPrimitive(target) ? present(value) : value;
  if (value.type === 'null') return { ...NULL, type: target.type, className: target.className };
  if (typeName(value) === typeName(target)) return converted(given, target.type);
  if (target.isOnlyPrinted) return objectText(value, name);
  if (target.type === 'List' && value.className === 'List<String>') return printedList(value);
  const number = value.type === 'Character' ? converted(value, 'Integer') : value;
  const isSmallConstant =
    typeof number.constant === 'number' &&
    number.type === 'Integer' &&
    (target.type === 'Character' || (isWhole(target) && whole(number.constant, target.type).code === number.code));
  if (widens(value, target.type) && value.type !== 'Object') return converted(given, target.type);
  if (isSmallConstant) return converted(given, target.type);
  throw new Unconvertible(`\`${name}\` has the type ${typeName(target)}, and is given ${aType(value)}.`);
}

/** Of a `List<String>`, whose code is that of its items. */
export function printedList({ code }: JavaValue): JavaValue {
  return computed(`\`[\${[${code}].join(", ")}]\``, 'List');
}

function objectText(value: JavaValue, name: string): JavaValue {
  if (value.type !== 'Date') return textOrNull(value);
  throw new Unconvertible(`The Object \`${name}\` is given a Date, whose text depends on the machine. Make it a Date.`);
}

/** `toString()`, but null stays null. */
export function textOrNull(value: JavaValue): JavaValue {
  const { type, code, constant, mayBeNull, pieces } = value;
  if (code === 'null') return { ...NULL, type: 'String' };
  if (type === 'String' || type === 'Character' || type === 'List' || value.className === 'UUID') {
    return { ...computed(code, 'String', mayBeNull), constant, pieces };
  }
  const fixed = constantText(value);
  if (isFloat(value)) {
    if (fixed !== undefined) return text(fixed);
    return called(type === 'Float' ? 'Java.floatText' : 'Java.doubleText', 'String', value);
  }
  if (type === 'Date') return called('Java.formatDate', 'String', value, text('EEE MMM dd HH:mm:ss zzz yyyy'));
  if (type === 'DecimalText') return called('Java.decimalText', 'String', value);
  if (type === 'BigDecimal') throw new ScaleShows();
  if (type !== 'Boolean' && !isWhole(value)) throw new Unconvertible(`The text of ${aType(value)} is not known.`);
  if (fixed !== undefined) return text(fixed);
  return {
    ...computed(mayBeNull ? `${tight(code)}?.toString() ?? null` : `String(${code})`, 'String', mayBeNull),
    pieces,
  };
}

export function orElse(value: JavaValue, fallback: JavaValue): JavaValue {
  if (!value.mayBeNull) return value;
  if (value.code === 'null') return fallback;
  return computed(binary(value.code.replace(/ \?\? null$/, ''), '??', fallback.code), value.type, fallback.mayBeNull);
}

/** `String.valueOf(value)` */
export function asText(value: JavaValue): JavaValue {
  const written = textOrNull(value);
  if (!written.mayBeNull) return written;
  if (written.code === 'null') return text('null');
  const isPrinted = isWhole(value) || value.type === 'Boolean';
  const code = isPrinted ? `String(${value.code})` : orElse(written, text('null')).code;
  return { ...computed(code, 'String'), pieces: written.pieces };
}

/** The code of a condition: true or false, and a row error for null. */
export function asCondition(value: JavaValue): string {
  if (value.type !== 'Boolean') throw new Unconvertible(`A condition must be true or false, not ${aType(value)}.`);
  return present(value).code;
}

/** The result, or null where the value that it is made of is null. */
export function unlessNull(value: JavaValue, result: JavaValue): JavaValue {
  if (!value.mayBeNull) return result;
  return computed(conditional(binary(value.code, '===', 'null'), 'null', result.code), result.type, true);
}
