// A few of a link's rows, before and after it has placed them.

import type { Lane, TracedRow } from '../trace.ts';
import type { LinkLanes } from './job-lanes.ts';

export interface MethodSample {
  readonly before: readonly (readonly TracedRow[])[];
  readonly after: readonly (readonly TracedRow[])[];
}

const SAMPLE_ROWS = 8;

/** Prefers rows that were kept at both ends: after a sort, the first to arrive need not be the first that were given. */
export function methodSample({ given, taken }: LinkLanes): MethodSample {
  const textOf = (row: TracedRow) => JSON.stringify(row);
  const arrived = new Set(taken.flatMap(({ rows }) => rows.map(textOf)));
  const before = firstRows(given, (row) => arrived.has(textOf(row)));
  const sampled = new Set(before.flat().map(textOf));
  if (sampled.size === 0) return { before: firstRows(given, () => true), after: firstRows(taken, () => true) };
  const after = taken.map(({ rows }) => rows.filter((row) => sampled.has(textOf(row))).slice(0, SAMPLE_ROWS));
  return { before, after };
}

function firstRows(lanes: readonly Lane[], isWanted: (row: TracedRow) => boolean): TracedRow[][] {
  const share = Math.ceil(SAMPLE_ROWS / lanes.filter(({ count }) => count > 0).length);
  return lanes.map(({ rows }) => rows.filter(isWanted).slice(0, share));
}
