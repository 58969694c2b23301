// Talend's columns, and the columns that stand for them in a job.

import { derived } from '../../model/column-types.ts';
import type { Column } from '../../model/values/column.ts';
import { Unconvertible } from './unconvertible.ts';

/** The column type that carries each of Java's. */
const CARRIERS = {
  String: 'string',
  Character: 'string',
  Boolean: 'boolean',
  Byte: 'int',
  Short: 'int',
  Integer: 'int',
  Long: 'int',
  /** The double that it prints as, so 0.1f is 0.1. */
  Float: 'double',
  Double: 'double',
  BigDecimal: 'decimal(38,18)',
  /** A BigDecimal as text such as `1.50` or `1E+3`, in a job whose output shows how many decimals each value has. */
  DecimalText: 'string',
  Date: 'timestamp',
  'byte[]': 'bytes',
  /** As Java prints it: `[a, b]`. */
  List: 'string',
  Object: undefined,
  Dynamic: undefined,
  Document: undefined,
} as const;

export type JavaType = keyof typeof CARRIERS;

export interface TalendColumn {
  readonly name: string;
  readonly type: JavaType;
  /** As the schema says. If not, a number, a boolean or a character is a primitive; any other value may still be null. */
  readonly nullable: boolean;
  readonly isKey: boolean;
  /** Talend declares it as an Object, and `type` is what it holds. */
  readonly isObject?: boolean;
  /** Such an Object, of which only the text matters. It takes that of any value. */
  readonly isOnlyPrinted?: boolean;
  readonly length?: number;
  /** Talend's word for the number of decimals. */
  readonly precision?: number;
  /** A Java expression for a `SimpleDateFormat` pattern, quotes included. */
  readonly pattern?: string;
  /** A Java expression. */
  readonly defaultValue?: string;
  /** Its name and its type in a database. */
  readonly dbName?: string;
  readonly dbType?: string;
}

/** The `pattern` of a column that has none. */
export const USUAL_PATTERN = '"dd-MM-yyyy"';

const isJavaType = (name: string): name is JavaType => Object.hasOwn(CARRIERS, name);

/** For a name such as `id_String`. */
export function javaTypeOf(talendType: string): JavaType {
  const name = talendType.replace(/^id_/, '');
  return isJavaType(name) ? name : 'Object';
}

export function readColumn(attributes: Readonly<Record<string, string | undefined>>): TalendColumn {
  const size = (text = '') => (/^\d+$/.test(text) ? Number(text) : undefined);
  const given = (text = '') => (text.trim() === '' ? undefined : text);
  return {
    name: attributes.name ?? '',
    type: javaTypeOf(attributes.type ?? 'id_String'),
    nullable: attributes.nullable === 'true',
    isKey: attributes.key === 'true',
    length: size(attributes.length),
    precision: size(attributes.precision),
    pattern: given(attributes.pattern),
    defaultValue: given(attributes.defaultValue),
    dbName: given(attributes.originalDbColumnName),
    dbType: given(attributes.sourceType),
  };
}

const PRIMITIVES = /^(Character|Boolean|Byte|Short|Integer|Long|Float|Double)$/;

export function isPrimitive({ type, nullable }: Pick<TalendColumn, 'type' | 'nullable'>): boolean {
  return !nullable && PRIMITIVES.test(type);
}

export function columnTypeOf({ name, type }: Pick<TalendColumn, 'name' | 'type'>): string {
  const carrier = CARRIERS[type];
  if (carrier === undefined) throw new Unconvertible(`\`${name}\` has the type ${type}, which no column can hold.`);
  return carrier;
}

/** Only a primitive is never null. */
export function columnOf(column: TalendColumn): Column {
  return derived(column.name, columnTypeOf(column), !isPrimitive(column));
}

/** What expressions call the type of a column's values. */
export function typeInCode(column: Pick<TalendColumn, 'name' | 'type'>): string {
  const type = columnTypeOf(column);
  return /^(int|double|decimal)/.test(type)
    ? 'number'
    : type === 'boolean'
      ? type
      : type === 'bytes'
        ? 'Uint8Array'
        : 'string';
}
