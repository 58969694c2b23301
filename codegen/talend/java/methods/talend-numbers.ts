// Numeric, Mathematical, Relational and DataOperation.

import { asText, converted } from '../conversions.ts';
import { chosen, not, operated, signed } from '../operators.ts';
import { boxed, called, computed, floating, requireFixed, text, whole, type JavaValue } from '../values.ts';
import { parsedDecimal } from './decimals.ts';
import { onDoubles, roundedToLong } from './math.ts';
import { calls, type Method, type Methods } from './method.ts';
import { parsedNumber } from './numbers.ts';
import { isNull } from './objects.ts';
import { tested } from './strings.ts';

const SAME_AS_MATH = 'ABS ACOS ASIN ATAN COS COSH EXP SIN SINH SQRT TAN TANH'.split(' ');

const real = (digits: JavaValue) => parsedNumber(digits, 'Double');
const by =
  (operator: string): Method =>
  (a, b) =>
    operated(a, operator, b);

function sequence(name: JavaValue, start: JavaValue, step: JavaValue): JavaValue {
  const next = called('Numbers.sequence', 'Integer', name, start, step);
  const staysSmall = /^-?\d{1,8}$/.test(start.code) && /^-?1$/.test(step.code);
  return boxed(staysSmall ? next : called('Java.int', 'Integer', next));
}

function fixed(value: JavaValue, decimals: JavaValue): JavaValue {
  const power = floating(Number(`1e${Number(decimals.constant)}`));
  const factor = /^1?\d$/.test(decimals.code) ? power : onDoubles('pow')(whole(10), decimals);
  return asText(operated(roundedToLong(operated(value, '*', factor)), '/', factor));
}

function implied(format: JavaValue, digits: JavaValue): JavaValue {
  const [, ...decimals] = requireFixed(format, 'The format of an implied decimal').split('V');
  const divisor = `1${decimals.join('').replace(/[^9]/g, '').replaceAll('9', '0')}`;
  return called('Java.divide', 'DecimalText', parsedDecimal(digits), text(divisor));
}

export const TALEND_NUMBER_METHODS: Methods = {
  'Numeric.sequence(String, int, int)': sequence,
  'Numeric.random(int, int)': (least, most) => boxed(called('Numbers.random', 'Integer', least, most)),
  'Numeric.convertString2BigDecimal(String, String)': implied,
  'Numeric.convertImpliedDecimalFormat(String, String)': (format, digits) =>
    boxed(converted(implied(format, digits), 'Float')),

  'Relational.ISNULL(Object)': isNull,
  'Relational.NOT(boolean)': not,

  ...Object.fromEntries(SAME_AS_MATH.map((name) => [`Mathematical.${name}(double)`, onDoubles(name.toLowerCase())])),
  'Mathematical.BITAND(int, int)': by('&'),
  'Mathematical.BITOR(int, int)': by('|'),
  'Mathematical.BITXOR(int, int)': by('^'),
  'Mathematical.BITNOT(int)': (value) => signed('~', value),
  'Mathematical.DIV(double, double)': (a, b) => converted(operated(a, '/', b), 'Integer'),
  'Mathematical.SDIV(int, int)': by('/'),
  'Mathematical.MOD(double, double)': by('%'),
  'Mathematical.NEG(double)': (value) => signed('-', value),
  // Talend's own mistake, which its users' results have.
  'Mathematical.LN(double)': (value) => operated(onDoubles('log')(value), '/', computed('Math.E', 'Double')),
  'Mathematical.RND(double)': (value) => operated(onDoubles('random')(), '*', value),
  'Mathematical.INT(String)': (digits) => parsedNumber(digits, 'Integer'),
  'Mathematical.REAL(String)': real,
  'Mathematical.NUM(String)': (digits) => chosen(tested(String.raw`/^\d+$/`)(digits), whole(1), whole(0)),
  'Mathematical.FFIX(double, int)': fixed,
  'Mathematical.FFLT(double)': (value) => fixed(value, whole(14)),
  'Mathematical.SADD(String, String)': (a, b) => operated(real(a), '+', real(b)),
  'Mathematical.SMUL(String, String)': (a, b) => operated(real(a), '*', real(b)),
  'Mathematical.SSUB(String, String)': (a, b) => asText(operated(real(a), '-', real(b))),
  'Mathematical.SCMP(String, String)': (a, b) => called('Numbers.sign', 'Integer', operated(real(a), '-', real(b))),

  'DataOperation.CHAR(int)': ({ code }) => computed(`"0123456789"[${code}] ?? "\\0"`, 'Character'),
  'DataOperation.DTX(int)': ({ code }) => computed(`Numbers.toBase(Numbers.mod(${code}, 2 ** 32), 16)`, 'String'),
  'DataOperation.FIX(double)': roundedToLong,
  'DataOperation.XTD(String)': ({ code }) =>
    calls('Java.parseInt', 'Integer')(computed(`String(Numbers.fromBase(${code}, 16))`, 'String')),
};
