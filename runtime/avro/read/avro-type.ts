import type { BytesMeaning, IntegerMeaning } from '../../binary/meaning.ts';

export type ScalarType =
  | { readonly kind: 'null' | 'boolean' | 'float' | 'double' }
  | { readonly kind: 'int' | 'long'; readonly meaning: IntegerMeaning }
  /** With a size, it is a `fixed`. Strings are bytes too. */
  | { readonly kind: 'bytes'; readonly size?: number; readonly meaning: BytesMeaning }
  | { readonly kind: 'enum'; readonly symbols: readonly string[] };

export interface AvroField {
  /** The column's name first, if Avro could not hold that. */
  readonly names: readonly [string, ...string[]];
  readonly type: AvroType;
}

export interface AvroRecord {
  readonly kind: 'record';
  readonly fields: readonly AvroField[];
  /** Those that take any bytes. Named types can nest the others a billion times over in a short schema. */
  readonly storedFields: readonly AvroField[];
}

/** A record may hold itself, so this is a graph. */
export type AvroType =
  | ScalarType
  | AvroRecord
  | { readonly kind: 'array' | 'map'; readonly item: AvroType }
  | { readonly kind: 'union'; readonly branches: readonly AvroType[] };

export function takesNoBytes(type: AvroType): boolean {
  if (type.kind === 'record') return type.storedFields.length === 0;
  return type.kind === 'null' || (type.kind === 'bytes' && type.size === 0);
}

export function isScalar(type: AvroType): type is ScalarType {
  return !['record', 'array', 'map', 'union'].includes(type.kind);
}

/** What its values can be, null apart. */
export function valueTypesOf(type: AvroType): readonly AvroType[] {
  return (type.kind === 'union' ? type.branches : [type]).filter(({ kind }) => kind !== 'null');
}

/** The record that a path leads into: the type itself, or the only thing beside null in its union. */
export function recordOf(type: AvroType): AvroRecord | undefined {
  const [only, other] = valueTypesOf(type);
  return only?.kind === 'record' && other === undefined ? only : undefined;
}
