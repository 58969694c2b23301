// What a Java expression is translated to, how such values are made, and what kind each is.

import { call, literal, member } from '../../../components-lib/code.ts';
import { floatingText, heldFloat } from '../../../model/values/java/float-text.ts';
import { columnTypeOf, isPrimitive, type JavaType, type TalendColumn } from '../schema.ts';
import { Unconvertible } from '../unconvertible.ts';
import { tight } from './typescript.ts';

export interface JavaValue {
  /** A TypeScript expression, whose value has the form of the column type that carries `type`. */
  readonly code: string;
  /** `null` is the type of that literal. */
  readonly type: JavaType | 'null';
  readonly mayBeNull: boolean;
  /** An `Integer` rather than an `int`, although it is not null here. */
  readonly isBoxed?: boolean;
  /** For an `Object` that no column can hold, but whose methods are known: `String[]`, `SimpleDateFormat`. */
  readonly className?: string;
  /** Its value, if that is known without running the job. */
  readonly constant?: string | number | boolean | null;
  /** For text that only joins constants and variables: the pieces, which a path can hold as they are. */
  readonly pieces?: readonly (string | { readonly variable: string })[];
}

type Typed = Pick<JavaValue, 'type'>;

export const NULL: JavaValue = { code: 'null', type: 'null', mayBeNull: true, constant: null };

/** Of the whole types. Their code is always exact here, and never a double. */
export const BITS: Readonly<Record<string, number | undefined>> = { Byte: 8, Short: 16, Integer: 32, Long: 64 };

export const isWhole = ({ type }: Typed) => BITS[type] !== undefined;
export const isDecimal = ({ type }: Typed) => type === 'BigDecimal' || type === 'DecimalText';
export const isFloat = ({ type }: Typed) => type === 'Float' || type === 'Double';
export const isNumber = (value: Typed) => isWhole(value) || isFloat(value) || isDecimal(value);
/** What Java's operators compute with. */
export const isNumeric = (value: Typed) => isWhole(value) || isFloat(value) || value.type === 'Character';
/** What converts to any other number. A character counts as its code. */
export const isCastable = (value: Typed) => isNumeric(value) || isDecimal(value);
export const isObject = (value: JavaValue) =>
  value.mayBeNull || value.isBoxed === true || !(isNumeric(value) || value.type === 'Boolean');

export function typeName({ type, className }: Pick<JavaValue, 'type' | 'className'>): string {
  return className ?? (type === 'DecimalText' ? 'BigDecimal' : type);
}

/** "a String", or "an Integer" */
export function aType(value: Pick<JavaValue, 'type' | 'className'>): string {
  return typeName(value).replace(/^[AEIO]?/, (vowel) => (vowel ? `an ${vowel}` : 'a '));
}

export function computed(code: string, type: JavaValue['type'], mayBeNull = false): JavaValue {
  return { code, type, mayBeNull };
}

/** `row1.qty` */
export function columnValue(row: string, column: TalendColumn): JavaValue {
  columnTypeOf(column);
  return computed(member(row, column.name), column.type, !isPrimitive(column));
}

/** A call of the library, which gives null for null. */
export function called(name: string, type: JavaType, ...given: JavaValue[]): JavaValue {
  const mayBeNull = given.some((value) => value.mayBeNull);
  return computed(call(name, ...given.map(({ code }) => code)), type, mayBeNull);
}

export function text(constant: string, type: JavaType = 'String'): JavaValue {
  return { code: literal(constant), type, mayBeNull: false, constant, pieces: [constant] };
}

export function truth(constant: boolean): JavaValue {
  return { code: String(constant), type: 'Boolean', mayBeNull: false, constant };
}

/** It overflows as in Java. */
export function whole(given: bigint | number, type: JavaType = 'Integer'): JavaValue {
  const value = BigInt.asIntN(BITS[type] ?? 64, BigInt(given));
  return { ...computed(String(value), type), ...(Number.isSafeInteger(Number(value)) && { constant: Number(value) }) };
}

export function floating(given: number, type: JavaType = 'Double'): JavaValue {
  const constant = type === 'Float' ? heldFloat(given) : given;
  return { code: Object.is(constant, -0) ? 'Number("-0")' : String(constant), type, mayBeNull: false, constant };
}

/** Of a whole constant, even one that is too large for `constant`. */
export function wholeConstant(value: JavaValue): bigint | undefined {
  return isWhole(value) && /^-?\d+$/.test(value.code) ? BigInt(value.code) : undefined;
}

export function objectOf(className: string, value: JavaValue): JavaValue {
  return { code: value.code, type: 'Object', className, mayBeNull: value.mayBeNull, constant: value.constant };
}

/** Unboxed, or about to have a method called. Null is a row error. */
export function present(value: JavaValue): JavaValue {
  if (value.code === 'null') throw new Unconvertible('It uses null where Java needs a value, and would always fail.');
  return { ...value, code: value.mayBeNull ? `${tight(value.code)}!` : value.code, mayBeNull: false, isBoxed: false };
}

export function boxed(value: JavaValue): JavaValue {
  return { ...value, isBoxed: true };
}

/** For an argument that decides which code is written. */
export function requireFixed({ constant }: JavaValue, what: string): string {
  if (typeof constant !== 'string') throw new Unconvertible(`${what} is computed as the job runs, and must be fixed.`);
  return constant;
}

/** As a setting has them, with `${variable}`s. Undefined if fixed text among them would be taken for one. */
export function templateText(pieces: JavaValue['pieces']): string | undefined {
  if (pieces?.some((piece) => typeof piece === 'string' && piece.includes('${'))) return undefined;
  return pieces?.map((piece) => (typeof piece === 'string' ? piece : `\${${piece.variable}}`)).join('');
}

/** What Java makes of a constant in text, where 2.0 is not 2. */
export function constantText({ constant, type }: JavaValue): string | undefined {
  if (typeof constant === 'number' && isFloat({ type })) return floatingText(constant, type === 'Float' ? 24 : 53);
  return constant === undefined ? undefined : String(constant);
}

/** Whether it counts or draws, so that the same code in two places is not one value. */
export function isDrawn({ code }: JavaValue): boolean {
  return /\b(Numbers\.(sequence|random)|Math\.random|Hashes\.uuid|Talend\.(random\w+|sample))\(/.test(code);
}
