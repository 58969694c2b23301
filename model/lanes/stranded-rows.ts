// Rows that belong together and lie apart. What is found among the first rows of a lane holds for all of them too.

import type { Lane, TracedRow } from '../trace.ts';
import type { Column } from '../values/column.ts';
import { keyIdentity } from './row-keys.ts';

export interface KeyedLanes {
  readonly lanes: readonly Lane[];
  readonly keys: readonly Column[];
  /** Every lane has every row. */
  readonly copies: boolean;
}

export interface Stranding {
  /** Of pairs, or of groups. */
  readonly total: number;
  readonly broken: number;
  /** For each marked row, the other lanes that hold its partners or the rest of its group. */
  readonly elsewhere: ReadonlyMap<TracedRow, readonly number[]>;
}

/** From each key to its rows in each lane. */
type Spread = Map<string, Map<number, TracedRow[]>>;

export function strandedPairs(sides: readonly [KeyedLanes, KeyedLanes], { nullsMatch = false } = {}): Stranding {
  const [left, right] = [spreadOf(sides[0], nullsMatch), spreadOf(sides[1], nullsMatch)];
  const canPart = sides.every(({ copies }) => !copies);
  const elsewhere = new Map<TracedRow, readonly number[]>();
  let [total, met] = [0, 0];
  for (const [key, here] of left) {
    const there = right.get(key);
    if (there === undefined) continue;
    total += sizeOf(here, sides[0]) * sizeOf(there, sides[1]);
    if (!canPart) continue;
    for (const [lane, rows] of here) met += rows.length * (there.get(lane)?.length ?? 0);
    mark(elsewhere, here, there);
    mark(elsewhere, there, here);
  }
  return { total, broken: canPart ? total - met : 0, elsewhere };
}

export function splitGroups(input: KeyedLanes): Stranding {
  const groups = [...spreadOf(input, true).values()];
  const elsewhere = new Map<TracedRow, readonly number[]>();
  for (const group of groups) mark(elsewhere, group, group);
  return { total: groups.length, broken: groups.filter(({ size }) => size > 1).length, elsewhere };
}

function spreadOf({ lanes, keys }: KeyedLanes, keepsNulls: boolean): Spread {
  const spread: Spread = new Map();
  for (const [lane, { rows }] of lanes.entries()) {
    for (const row of rows) {
      if (!keepsNulls && keys.some(({ name }) => row[name] === null)) continue;
      const key = keyIdentity(row, keys);
      const byLane = spread.get(key) ?? new Map<number, TracedRow[]>();
      spread.set(key, byLane.set(lane, [...(byLane.get(lane) ?? []), row]));
    }
  }
  return spread;
}

function sizeOf(byLane: ReadonlyMap<number, readonly TracedRow[]>, { copies }: KeyedLanes): number {
  const sizes = [...byLane.values()].map(({ length }) => length);
  return copies ? Math.max(...sizes) : sizes.reduce((sum, size) => sum + size, 0);
}

function mark(
  elsewhere: Map<TracedRow, readonly number[]>,
  own: ReadonlyMap<number, readonly TracedRow[]>,
  partners: ReadonlyMap<number, unknown>,
): void {
  for (const [lane, rows] of own) {
    const others = [...partners.keys()].filter((other) => other !== lane);
    if (others.length > 0) for (const row of rows) elsewhere.set(row, others);
  }
}
