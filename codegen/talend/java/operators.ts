// Java's operators.

import type { JavaType } from '../schema.ts';
import { Unconvertible } from '../unconvertible.ts';
import { asCondition, asText, converted, floatingCode, orElse, WIDTHS, wrapperOf } from './conversions.ts';
import { argumentsOf, binary, conditional, isFloating, negated, prefixed, template, tight } from './typescript.ts';
import {
  called,
  computed,
  floating,
  isDecimal,
  isFloat,
  isNumeric,
  isObject,
  isWhole,
  present,
  text,
  truth,
  typeName,
  whole,
  wholeConstant,
  type JavaValue,
} from './values.ts';

type Table<Given, Result> = Readonly<Record<string, ((a: Given, b: Given) => Result) | undefined>>;

const ON_WHOLES: Table<bigint, bigint | undefined> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => (b === 0n ? undefined : a / b),
  '%': (a, b) => (b === 0n ? undefined : a % b),
};

const ON_DOUBLES: Table<number, number> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '%': (a, b) => a % b,
};

const COMPARISONS: Table<number, boolean> = {
  '<': (a, b) => a < b,
  '>': (a, b) => a > b,
  '<=': (a, b) => a <= b,
  '>=': (a, b) => a >= b,
  '===': (a, b) => a === b,
};

const SMALL_RESULTS = ['Java.length', 'Java.indexOf', 'Java.lastIndexOf', 'Talend.partOfDate'];

function misfit(operator: string, ...operands: JavaValue[]): never {
  throw new Unconvertible(`\`${operator}\` on ${operands.map(typeName).join(' and ')} has no equal here.`);
}

/** The type that Java computes in. */
export function promoted(...operands: JavaValue[]): JavaType {
  return (['Double', 'Float', 'Long'] as const).find((type) => operands.some((one) => one.type === type)) ?? 'Integer';
}

export function joined(parts: readonly JavaValue[]): JavaValue {
  const texts = parts.map((part) => ({ part, written: asText(part) }));
  const constants = texts.map(({ written }) => written.constant);
  if (constants.every((constant) => typeof constant === 'string')) return text(constants.join(''));
  const inside = texts.map(({ part, written }) => {
    if (typeof written.constant === 'string') return written.constant;
    return isWhole(part) || part.type === 'Boolean' ? orElse(part, text('null')) : written;
  });
  const pieces = texts.every(({ written }) => written.pieces)
    ? texts.flatMap(({ written }) => written.pieces ?? [])
    : undefined;
  return { ...computed(template(inside), 'String'), pieces };
}

function wholeArithmetic(a: JavaValue, operator: string, b: JavaValue, type: JavaType): JavaValue {
  const [x, y] = [wholeConstant(a), wholeConstant(b)];
  const known = x === undefined || y === undefined ? undefined : ON_WHOLES[operator]?.(x, y);
  if (known !== undefined) return whole(known, type);
  const wrapped = (value: JavaValue) => called(wrapperOf(type), type, value);
  if (operator === '%') return computed(binary(a.code, operator, b.code), type);
  if (operator === '/') {
    const quotient = called('Numbers.div', type, a, b);
    return y === undefined || y === -1n ? wrapped(quotient) : quotient;
  }
  // The low bits of a sum or a product depend on no others, so one overflow at the end does for all.
  const bare = ({ code }: JavaValue) => argumentsOf(code, wrapperOf(type))?.[0] ?? code;
  const isSmall = ({ code }: JavaValue) =>
    /^\d{1,8}$/.test(code) || SMALL_RESULTS.some((name) => argumentsOf(code, name));
  const result = computed(binary(bare(a), operator, bare(b)), type);
  return operator !== '*' && isSmall(a) && isSmall(b) ? result : wrapped(result);
}

/** An int needs no conversion to meet a double. */
function floatingOperand(value: JavaValue, type: JavaType): { value: JavaValue; floats: boolean } {
  if (type === 'Double' && isWhole(value) && value.type !== 'Long') return { value, floats: false };
  const double = converted(converted(value, type), 'Double');
  return { value: double, floats: isFloating(double.code) };
}

function floatingArithmetic(left: JavaValue, operator: string, right: JavaValue, type: JavaType): JavaValue {
  const [a, b] = [floatingOperand(left, type), floatingOperand(right, type)];
  const [x, y] = [a.value.constant, b.value.constant];
  if (typeof x === 'number' && typeof y === 'number') return floating(ON_DOUBLES[operator]?.(x, y) ?? NaN, type);
  const asDouble = ({ value }: typeof a) => (a.floats || b.floats ? value.code : `Number(${value.code})`);
  const [first, second] = x === undefined ? [asDouble(a), b.value.code] : [a.value.code, asDouble(b)];
  return converted(computed(binary(first, operator, second), 'Double'), type);
}

function numeric(left: JavaValue, operator: string, right: JavaValue): JavaValue {
  if (!isNumeric(left) || !isNumeric(right)) misfit(operator, left, right);
  const type = promoted(left, right);
  const [a, b] = [present(left), present(right)];
  const compare = COMPARISONS[operator];
  if (compare) {
    const common = a.type === 'Character' && b.type === 'Character' && operator === '===' ? a.type : type;
    const operand = (one: JavaValue) => (isFloat({ type }) ? floatingOperand(one, type).value : converted(one, common));
    const [x, y] = [operand(a), operand(b)];
    if (typeof x.constant === 'number' && typeof y.constant === 'number') return truth(compare(x.constant, y.constant));
    const [first, second] = (y.code === '0' ? argumentsOf(x.code, 'Java.compareTo') : undefined) ?? [];
    if (first && second && !first.startsWith('"')) return computed(binary(first, operator, second), 'Boolean');
    return operator === '===' ? sameValue(x, y) : computed(binary(x.code, operator, y.code), 'Boolean');
  }
  if (operator in ON_DOUBLES) {
    if (isFloat({ type })) return floatingArithmetic(a, operator, b, type);
    return wholeArithmetic(converted(a, type), operator, converted(b, type), type);
  }
  if (type !== 'Integer') misfit(operator, left, right);
  return computed(`Java.int(${binary(converted(a, type).code, operator, converted(b, type).code)})`, type);
}

/** Of two values that are held in the same form. */
export function sameValue(a: JavaValue, b: JavaValue): JavaValue {
  if (a.constant !== undefined && b.constant !== undefined) return truth(a.constant === b.constant);
  const [first, second] = a.constant === undefined ? [a, b] : [b, a];
  if (typeof second.constant === 'boolean' && !first.mayBeNull)
    return second.constant ? computed(first.code, 'Boolean') : not(first);
  // TypeScript refuses to compare a choice between literals with another literal.
  const isChoice = first.type === 'String' && !first.mayBeNull && tight(first.code).startsWith('(');
  return computed(binary(isChoice ? `String(${first.code})` : first.code, '===', second.code), 'Boolean');
}

function identical(a: JavaValue, b: JavaValue): JavaValue {
  if (a.type === 'null' || b.type === 'null') return sameValue(a, b);
  if (isObject(a) && isObject(b)) {
    if (a.type === 'Boolean' && b.type === 'Boolean') return sameValue(a, b);
    throw new Unconvertible(
      `\`==\` and \`!=\` ask whether two ${typeName(a)}s are one object, which equal values may or may not be. Use \`equals\`.`,
    );
  }
  return a.type === 'Boolean' && b.type === 'Boolean' ? sameValue(present(a), present(b)) : numeric(a, '===', b);
}

export function not(value: JavaValue): JavaValue {
  const code = asCondition(value);
  return typeof value.constant === 'boolean' ? truth(!value.constant) : computed(negated(code), 'Boolean');
}

export function operated(a: JavaValue, operator: string, b: JavaValue): JavaValue {
  if (operator === '+' && (a.type === 'String' || b.type === 'String')) return joined([a, b]);
  if (operator === '==') return identical(a, b);
  if (operator === '!=') return not(identical(a, b));
  if (a.type !== 'Boolean') return numeric(a, operator, b);
  const [x, y] = [asCondition(a), asCondition(b)];
  if (operator === '^') return not(sameValue(present(a), present(b)));
  if (operator === '&' || operator === '|') {
    return computed(`[${x}, ${y}].${operator === '&' ? 'every' : 'some'}(Boolean)`, 'Boolean');
  }
  if (operator !== '&&' && operator !== '||') misfit(operator, a, b);
  if (typeof a.constant === 'boolean') return a.constant === (operator === '&&') ? present(b) : truth(a.constant);
  return computed(binary(x, operator, y), 'Boolean');
}

export function signed(operator: string, operand: JavaValue): JavaValue {
  if (operator === '!') return not(operand);
  if (!isNumeric(operand)) misfit(operator, operand);
  const type = promoted(operand);
  const value = converted(present(operand), type);
  if (operator === '+') return value;
  if (operator === '~') return isFloat(value) ? misfit(operator, value) : numeric(whole(-1), '-', value);
  if (isFloat(value)) {
    if (typeof value.constant === 'number') return floating(-value.constant, type);
    return computed(prefixed('-', floatingCode(value)), type);
  }
  const known = wholeConstant(value);
  return known === undefined ? computed(`${wrapperOf(type)}(${prefixed('-', value.code)})`, type) : whole(-known, type);
}

/** The two branches of `?:` in their common type. One primitive unboxes the other. */
function unified(a: JavaValue, b: JavaValue): [JavaValue, JavaValue] {
  if (a.type === 'null' || b.type === 'null') return [a, b];
  if (isDecimal(a) && isDecimal(b) && a.type !== b.type)
    return [converted(a, 'BigDecimal'), converted(b, 'BigDecimal')];
  if (typeName(a) === typeName(b)) return isObject(a) && isObject(b) ? [a, b] : [present(a), present(b)];
  if (!isNumeric(a) || !isNumeric(b)) misfit('?:', a, b);
  const takes = (narrow: JavaValue, other: JavaValue) =>
    other.type === 'Integer' &&
    WIDTHS.indexOf(narrow.type) < WIDTHS.indexOf('Integer') &&
    typeof other.constant === 'number' &&
    narrow.type !== 'null' &&
    converted(converted(other, narrow.type), 'Integer').code === other.code;
  const narrow = takes(a, b) ? a.type : takes(b, a) ? b.type : 'null';
  const type = narrow === 'null' ? promoted(a, b) : narrow;
  return [converted(present(a), type), converted(present(b), type)];
}

export function chosen(test: JavaValue, whenTrue: JavaValue, whenFalse: JavaValue): JavaValue {
  const condition = asCondition(test);
  const [yes, no] = unified(whenTrue, whenFalse);
  const { type, className } = yes.type === 'null' ? no : yes;
  const kind = { type, className, isBoxed: isObject(yes) || isObject(no) };
  if (typeof test.constant === 'boolean') return { ...(test.constant ? yes : no), ...kind };
  return { code: conditional(condition, yes.code, no.code), mayBeNull: yes.mayBeNull || no.mayBeNull, ...kind };
}
