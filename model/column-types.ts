// How the types of two columns meet, in a join, a change capture or a union.

import { formatType, isExact, MAX_PRECISION, typeOf, type Column, type ColumnType } from './values/column.ts';

const INT_DIGITS = 19;

/** Paired keys and united columns have one kind of type, or are all exact numbers. */
export function canMeet(a: ColumnType, b: ColumnType): boolean {
  return a.kind === b.kind || (isExact(a) && isExact(b));
}

const scaleOf = (type: ColumnType) => (type.kind === 'decimal' ? type.scale : 0);

export function wholeDigits(type: ColumnType): number {
  return type.kind === 'decimal' ? type.precision - type.scale : INT_DIGITS;
}

/** The narrowest type for the values of both. Where 38 digits are too few, it keeps the decimals. */
function widerType(a: ColumnType, b: ColumnType): ColumnType {
  if (a.kind === 'string' && b.kind === 'string') {
    return { kind: 'string', length: a.length && b.length && Math.max(a.length, b.length) };
  }
  if (a.kind !== 'decimal' && b.kind !== 'decimal') return a;
  const scale = Math.max(scaleOf(a), scaleOf(b));
  return {
    kind: 'decimal',
    precision: Math.min(MAX_PRECISION, Math.max(wholeDigits(a), wholeDigits(b)) + scale),
    scale,
  };
}

/** A column for the values of both, under the first one's name. */
export function widen(a: Column, b: Column): Column {
  return derived(a.name, formatType(widerType(typeOf(a), typeOf(b))), a.nullable || b.nullable);
}

/** A column that a node makes. It has no `format`, which belongs to readers. */
export function derived(name: string, type: string, nullable = false): Column {
  return nullable ? { name, type, nullable } : { name, type };
}

export function namesOf(named: readonly { readonly name: string }[]): string[] {
  return named.map(({ name }) => name);
}

/** For a name that has passed the job's checks. */
export function columnNamed(columns: readonly Column[], name: string): Column {
  const column = columns.find((candidate) => candidate.name === name);
  if (column === undefined) throw new TypeError(`There is no column ${name}`);
  return column;
}

/** The index of the first name that an earlier one has taken, or -1. */
export function firstRepeat(names: readonly string[]): number {
  const seen = new Set<string>();
  return names.findIndex((name) => seen.size === seen.add(name).size);
}
