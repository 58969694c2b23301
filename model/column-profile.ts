// What the values of one column look like.

import { cellText, isNumber } from './cell-text.ts';
import type { Cell } from './trace.ts';
import { isExact, isNumberKind, type ColumnType } from './values/column.ts';
import * as exact from './values/exact.ts';

type Present = NonNullable<Cell>;

export interface Bin {
  /** Both are in the bin, except that a double's `to` belongs to the next. */
  readonly from: string;
  readonly to: string;
  readonly count: number;
}

export interface ColumnProfile {
  readonly rows: number;
  readonly nulls: number;
  readonly empty: number;
  /** Null is not counted. */
  readonly distinct: number;
  readonly range?: { readonly least: Present; readonly most: Present };
  readonly frequent: readonly { readonly value: Present; readonly count: number }[];
  /** For numbers and days, where there are too many different ones to list. */
  readonly histogram?: readonly Bin[];
}

const MOST_LISTED = 8;
const BINS = 16;
const DAY_MS = 86_400_000;

export function profileOf(cells: readonly Cell[], type: ColumnType): ColumnProfile {
  const present = cells.filter((cell) => cell !== null);
  const counts = new Map<Present, number>();
  for (const cell of present) counts.set(cell, (counts.get(cell) ?? 0) + 1);
  const frequent = Array.from(counts, ([value, count]) => ({ value, count })).sort((a, b) => b.count - a.count);
  return {
    rows: cells.length,
    nulls: cells.length - present.length,
    empty: counts.get('') ?? 0,
    distinct: counts.size,
    range: rangeOf([...counts.keys()], type),
    frequent: frequent.slice(0, MOST_LISTED),
    histogram: counts.size > MOST_LISTED ? histogramOf(present, type) : undefined,
  };
}

function rangeOf(values: readonly Present[], type: ColumnType): ColumnProfile['range'] {
  if (['boolean', 'bytes', 'json'].includes(type.kind)) return undefined;
  if (isExact(type)) return extremes(values.filter(isNumber), (a, b) => exact.compare(a, b) < 0);
  if (!isNumberKind(type.kind)) return extremes(values.map(String), comesBefore);
  return extremes(
    values.filter((value) => !Number.isNaN(Number(value))),
    (a, b) => Number(a) < Number(b),
  );
}

function extremes<Value>(values: readonly Value[], isLess: (a: Value, b: Value) => boolean) {
  if (values.length === 0) return undefined;
  return {
    least: values.reduce((a, b) => (isLess(b, a) ? b : a)),
    most: values.reduce((a, b) => (isLess(a, b) ? b : a)),
  };
}

/** By code point, as a job sorts. */
function comesBefore(a: string, b: string): boolean {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return (a.codePointAt(at) ?? -1) < (b.codePointAt(at) ?? -1);
}

function histogramOf(values: readonly Present[], type: ColumnType): Bin[] | undefined {
  if (type.kind === 'double') return doubleBins(values.filter((value) => typeof value === 'number'));
  if (isExact(type)) {
    const scale = type.kind === 'decimal' ? type.scale : 0;
    const units = values.filter(isNumber).map((value) => BigInt(cellText(value, type).replace('.', '')));
    return wholeBins(units, (unit) => withPoint(unit, scale));
  }
  if (type.kind !== 'date' && type.kind !== 'timestamp') return undefined;
  const days = values.map((value) => Date.parse(String(value).slice(0, 10)) / DAY_MS).filter(Number.isInteger);
  return wholeBins(days.map(BigInt), (day) => new Date(Number(day) * DAY_MS).toISOString().slice(0, 10));
}

function withPoint(units: bigint, scale: number): string {
  const digits = String(units < 0n ? -units : units).padStart(scale + 1, '0');
  return `${units < 0n ? '-' : ''}${scale === 0 ? digits : `${digits.slice(0, -scale)}.${digits.slice(-scale)}`}`;
}

function wholeBins(units: readonly bigint[], textOf: (unit: bigint) => string): Bin[] | undefined {
  const { least = 0n, most = 0n } = extremes(units, (a, b) => a < b) ?? {};
  if (least === most) return undefined;
  const width = (most - least) / BigInt(BINS) + 1n;
  return tally(units.map((unit) => Number((unit - least) / width))).map((count, at) => {
    const from = least + BigInt(at) * width;
    return { from: textOf(from), to: textOf(from + width > most ? most : from + width - 1n), count };
  });
}

function doubleBins(values: readonly number[]): Bin[] | undefined {
  const { least = 0, most = 0 } = extremes(values, (a, b) => a < b) ?? {};
  // Dividing first keeps the widest range finite.
  const width = most / BINS - least / BINS;
  if (width === 0) return undefined;
  const edge = (at: number) => String(Number((least * (1 - at / BINS) + most * (at / BINS)).toPrecision(12)));
  const bins = values.map((value) => Math.max(0, Math.min(BINS - 1, Math.floor(value / width - least / width))));
  return tally(bins).map((count, at) => ({ from: edge(at), to: edge(at + 1), count }));
}

function tally(bins: readonly number[]): number[] {
  const counts: (number | undefined)[] = [];
  for (const bin of bins) counts[bin] = (counts[bin] ?? 0) + 1;
  return Array.from(counts, (count) => count ?? 0);
}
