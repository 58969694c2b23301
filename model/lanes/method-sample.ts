// A few of a link's rows, before and after it has placed them.

import type { Lane, TracedRow } from '../trace.ts';
import type { LinkLanes } from './job-lanes.ts';

type Rows = readonly TracedRow[];

export interface MethodSample {
  readonly before: readonly Rows[];
  readonly after: readonly Rows[];
}

const SAMPLE_ROWS = 8;

/** Prefers rows that were kept at both ends: after a sort, the first to arrive need not be the first that were given. */
export function methodSample({ given, taken }: LinkLanes, { isEntire = false } = {}): MethodSample {
  const arrived = new Set(taken.flatMap(({ rows }) => rows.map(textOf)));
  const before = firstRows(given, (row) => arrived.has(textOf(row)));
  const sample = before.flat();
  if (sample.length === 0) return { before: firstRows(given, () => true), after: firstRows(taken, () => true) };
  return { before, after: isEntire ? taken.flatMap((lane) => findAgain(sample, [lane])) : findAgain(sample, taken) };
}

function textOf(row: TracedRow): string {
  return JSON.stringify(row);
}

function firstRows(lanes: readonly Lane[], isWanted: (row: TracedRow) => boolean): Rows[] {
  const share = Math.ceil(SAMPLE_ROWS / lanes.filter(({ count }) => count > 0).length);
  return lanes.map(({ rows }) => rows.filter(isWanted).slice(0, share));
}

/** Of several equal rows, the one nearest the start of its lane is taken for the sample's. */
function findAgain(sample: Rows, lanes: readonly Lane[]): Rows[] {
  const sought = sample.map(textOf);
  const found = new Set<TracedRow>();
  const placed = lanes.flatMap(({ rows }) => [...rows.entries()]).sort(([a], [b]) => a - b);
  for (const [, row] of placed) {
    const at = sought.indexOf(textOf(row));
    if (at < 0) continue;
    sought.splice(at, 1);
    found.add(row);
  }
  return lanes.map(({ rows }) => rows.filter((row) => found.has(row)));
}
