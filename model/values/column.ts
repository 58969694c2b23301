/** The kinds of value that a column can hold. */
export const TYPE_KINDS = [
  'string',
  'int',
  'decimal',
  'double',
  'boolean',
  'date',
  'time',
  'timestamp',
  'bytes',
  'json',
] as const;
export type TypeKind = (typeof TYPE_KINDS)[number];

export const MAX_PRECISION = 38;

export type ColumnType =
  | { readonly kind: 'decimal'; readonly precision: number; readonly scale: number }
  | { readonly kind: 'string'; readonly length?: number }
  | { readonly kind: Exclude<TypeKind, 'decimal' | 'string'> };

/** A column as the job file has it. `type` is text such as `decimal(8,2)`; {@link typeOf} takes it apart. */
export interface Column {
  readonly name: string;
  readonly type: string;
  readonly nullable?: boolean;
  /** A date pattern, such as `dd.MM.yyyy`. */
  readonly format?: string;
  /** What a reader's source calls it, where that is not `name`. */
  readonly from?: string;
}

export function nameInSource({ name, from = name }: Column): string {
  return from;
}

/**
 * Every value has one representation, so `===` compares all but bytes. An `int` or `decimal` is an `Exact`, a `double`
 * is a number, `bytes` are a Uint8Array, and dates, times, timestamps and JSON are their text.
 */
export type Value = string | number | boolean | Uint8Array | null;

export type Present = NonNullable<Value>;

/** A row whose columns are known only at run time. */
export type AnyRow = Readonly<Record<string, Value>>;

/** The constraint on a link's row type: each of its properties is a value. */
export type RowLike<Row> = { readonly [Name in keyof Row]: Value };

/** The columns of a row type, in order. */
export type Columns<Row> = readonly (Column & { readonly name: keyof Row })[];

export function parseType(text: string): ColumnType | undefined {
  const [, name, first, second] = /^([a-z]+)(?:\( *(\d{1,9}) *(?:, *(\d{1,9}) *)?\))?$/.exec(text) ?? [];
  const kind = TYPE_KINDS.find((candidate) => candidate === name);
  if (kind === undefined) return undefined;
  if (kind === 'decimal') {
    const [precision, scale] = [Number(first), Number(second)];
    return precision >= 1 && precision <= MAX_PRECISION && scale <= precision ? { kind, precision, scale } : undefined;
  }
  if (first === undefined) return { kind };
  return kind === 'string' && second === undefined && Number(first) > 0 ? { kind, length: Number(first) } : undefined;
}

export function formatType(type: ColumnType): string {
  if (type.kind === 'decimal') return `decimal(${type.precision},${type.scale})`;
  return type.kind === 'string' && type.length !== undefined ? `string(${type.length})` : type.kind;
}

/** The type of a column that has passed the job's checks. */
export function typeOf(column: Pick<Column, 'type'>): ColumnType {
  const type = parseType(column.type);
  if (type === undefined) throw new TypeError(`${column.type} is not a column type`);
  return type;
}

export function isExact(type: ColumnType): boolean {
  return type.kind === 'int' || type.kind === 'decimal';
}

export function isNumberKind(kind: TypeKind): boolean {
  return kind === 'int' || kind === 'decimal' || kind === 'double';
}
