// BigDecimal. Where every operand knows its scale the result does too, and any other is a plain exact number.

import { Unconvertible } from '../../unconvertible.ts';
import { converted, textOrNull } from '../conversions.ts';
import { joined, operated } from '../operators.ts';
import { binary, prefixed, tight } from '../typescript.ts';
import { called, computed, objectOf, text, whole, type JavaValue } from '../values.ts';
import { ROUNDING_MODES } from './constants.ts';
import { calls, type Method, type Methods } from './method.ts';

const OUR_MODES = new Map([
  ['HALF_EVEN', 'half-even'],
  ['UP', 'up'],
  ['DOWN', 'down'],
  ['FLOOR', 'floor'],
  ['CEILING', 'ceil'],
]);

const hasScale = ({ type }: JavaValue) => type === 'DecimalText';
const exact = (value: JavaValue) => converted(value, 'BigDecimal');
const scaled = (value: JavaValue) => converted(value, 'DecimalText');

/** For where its own scale plays no part. */
function digitsOf(value: JavaValue): JavaValue {
  return hasScale(value) ? value : textOrNull({ ...value, type: 'Long' });
}

/** Null stays null. */
export function parsedDecimal(digits: JavaValue): JavaValue {
  const isPlain = typeof digits.constant === 'string' && /^(0|-?[1-9]\d*|0(?=\.))(\.\d+)?$/.test(digits.constant);
  return isPlain
    ? { ...digits, type: 'DecimalText', pieces: undefined }
    : called('Java.decimal', 'DecimalText', digits);
}

function modeOf(mode: JavaValue): JavaValue {
  if (mode.className === 'RoundingMode' || mode.type === 'String') return mode;
  const name = typeof mode.constant === 'number' ? ROUNDING_MODES[mode.constant] : undefined;
  if (name === undefined) throw new Unconvertible('The way of rounding must be one of `RoundingMode`.');
  return text(name);
}

/** Null stays null. */
export function atScale(value: JavaValue, decimals: JavaValue, rounding: JavaValue): JavaValue {
  const mode = modeOf(rounding);
  const ours = OUR_MODES.get(String(mode.constant));
  if (hasScale(value) || !/^\d\d?$/.test(decimals.code) || !(ours ?? mode.constant === 'HALF_UP')) {
    return called('Java.setScale', 'DecimalText', digitsOf(value), decimals, mode);
  }
  if (value.mayBeNull && !ours)
    return computed(`${tight(value.code)}?.toFixed(${decimals.code}) ?? null`, 'DecimalText', true);
  const rounded = called('Numbers.round', 'BigDecimal', value, decimals, ...(ours ? [text(ours)] : []));
  return computed(`${rounded.code}.toFixed(${decimals.code})`, 'DecimalText');
}

function arithmetic(name: string, operator: string): Method {
  return (a, b) =>
    hasScale(a) && hasScale(b)
      ? called(`Java.${name}`, 'DecimalText', a, b)
      : computed(binary(exact(a).code, operator, exact(b).code), 'BigDecimal');
}

/** The value does not depend on the operands' scales, but the scale of the result does. */
function onDigits(name: string, operands: JavaValue[], ...rest: JavaValue[]): JavaValue {
  const result = called(`Java.${name}`, 'DecimalText', ...operands.map(digitsOf), ...rest);
  return operands.every(hasScale) ? result : exact(result);
}

const [add, subtract, multiply] = [arithmetic('add', '+'), arithmetic('subtract', '-'), arithmetic('multiply', '*')];
const rounded: Method = (value, context) => onDigits('roundToDigits', [value], context);
const compared: Method = (a, b) => computed(`Numbers.sign(${binary(exact(a).code, '-', exact(b).code)})`, 'Integer');

function extreme(name: string, operator: string): Method {
  return (a, b) => {
    if (!hasScale(a) || !hasScale(b)) return called(`Math.${name}`, 'BigDecimal', exact(a), exact(b));
    return computed(
      `[${a.code}, ${b.code}].reduce((a, b) => (Numbers.parse(a) ${operator} Numbers.parse(b) ? a : b))`,
      'DecimalText',
    );
  };
}

/** Its code is two arguments. */
const mathContext: Method = (digits, mode) =>
  objectOf('MathContext', computed(`${digits.code}, ${mode.code}`, 'Object'));

export const DECIMAL_METHODS: Methods = {
  'BigDecimal.new(String)': parsedDecimal,
  'BigDecimal.new/valueOf(long)': scaled,
  'BigDecimal.new(double)': calls('Java.decimalOfDouble', 'DecimalText'),
  'BigDecimal.valueOf(double)': scaled,
  'BigDecimal.valueOf(long, int)': (digits, decimals) =>
    parsedDecimal(joined([digits, text('E'), operated(whole(0), '-', decimals)])),
  'BigDecimal.new(String, MathContext)': (digits, context) => rounded(parsedDecimal(digits), context),
  'MathContext.new(int)': (digits) => mathContext(digits, text('HALF_UP')),
  'MathContext.new(int, RoundingMode)': mathContext,

  'BigDecimal#add(BigDecimal)': add,
  'BigDecimal#subtract(BigDecimal)': subtract,
  'BigDecimal#multiply(BigDecimal)': multiply,
  'BigDecimal#multiply(BigDecimal, MathContext)': (a, b, context) => rounded(multiply(a, b), context),
  'BigDecimal#divide(BigDecimal)': (a, b) => onDigits('divide', [a, b]),
  'BigDecimal#divide(BigDecimal, MathContext)': (a, b, context) => onDigits('divideToDigits', [a, b], context),
  'BigDecimal#divide(BigDecimal, Object)': (a, b, mode) =>
    called('Java.divide', 'DecimalText', scaled(a), digitsOf(b), modeOf(mode)),
  'BigDecimal#divide(BigDecimal, int, Object)': (a, b, decimals, mode) =>
    called('Java.divide', 'DecimalText', digitsOf(a), digitsOf(b), modeOf(mode), decimals),
  'BigDecimal#remainder(BigDecimal)': (a, b) => computed(binary(exact(a).code, '%', exact(b).code), 'BigDecimal'),
  'BigDecimal#round(MathContext)': rounded,
  'BigDecimal#setScale(int)': (value, decimals) => called('Java.setScale', 'DecimalText', digitsOf(value), decimals),
  'BigDecimal#setScale(int, Object)': atScale,
  'BigDecimal#stripTrailingZeros()': (value) => called('Java.stripTrailingZeros', 'DecimalText', digitsOf(value)),
  'BigDecimal#negate()': (value) =>
    hasScale(value) ? multiply(value, scaled(whole(-1))) : computed(prefixed('-', value.code), 'BigDecimal'),
  'BigDecimal#abs()': (value) =>
    hasScale(value)
      ? computed(`${tight(value.code)}.replace("-", "")`, 'DecimalText')
      : called('Math.abs', 'BigDecimal', value),
  'BigDecimal#max(BigDecimal)': extreme('max', '>='),
  'BigDecimal#min(BigDecimal)': extreme('min', '<='),
  'BigDecimal#compareTo(BigDecimal)': compared,
  'BigDecimal#signum()': (value) => called('Numbers.sign', 'Integer', exact(value)),
  'BigDecimal#scale()': (value) => called('Java.scale', 'Integer', scaled(value)),
  'BigDecimal#precision()': (value) => called('Java.precision', 'Integer', scaled(value)),
  'BigDecimal#toPlainString()': (value) => called('Java.plainText', 'String', scaled(value)),
};
