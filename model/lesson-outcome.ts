// What a run of a lesson's job showed, and whether that meets the lesson's conditions.

import { rowCount } from './lanes/job-lanes.ts';
import { rowsWithout } from './lanes/row-difference.ts';
import type { Dodge } from './lesson-job.ts';
import type { Condition, Lesson } from './lesson.ts';
import { suggest } from './suggest.ts';
import type { Lane, Trace, TracedRow } from './trace.ts';

/** A lesson's links may hold this many rows in each partition, since its conditions read them all. */
export const MOST_ROWS = 10_000;

export interface Outcome {
  /** The message with which the job aborted. */
  readonly abort?: string;
  /** Under the lesson's own link names. */
  readonly trace: Trace;
  /** For each link into a writer: the rows that it got, and the right ones. */
  readonly results: readonly {
    readonly link: string;
    readonly rows: readonly TracedRow[];
    readonly right: readonly TracedRow[];
  }[];
}

/** Why an edit is not yet a repair. */
export type Shortfall =
  | Dodge
  | { readonly kind: 'data-changed'; readonly file: string }
  | { readonly kind: 'invalid' | 'lucky'; readonly message: string }
  | { readonly kind: 'idle'; readonly link: string }
  | { readonly kind: 'missing-or-extra'; readonly missing: number; readonly extra: number }
  | { readonly kind: 'out-of-order' | 'aborted' | 'not-aborted' | 'still-right' }
  | { readonly kind: 'count'; readonly condition: Counting; readonly found: number }
  | { readonly kind: 'misplaced'; readonly condition: Holding; readonly found: readonly string[] };

export type Counting = Extract<Condition, { check: 'rows' | 'fullest' | 'nulls' }>;
type Holding = Extract<Condition, { check: 'holds' }>;

/** The first condition that does not hold. */
export function findShortfall(conditions: readonly Condition[], outcome: Outcome): Shortfall | undefined {
  return conditions.map((condition) => shortfallOf(condition, outcome)).find((found) => found !== undefined);
}

/** A condition on a misspelt column would count nothing, without a word. */
export function findUnknownColumn({ answers, goal }: Lesson, trace: Trace): string | undefined {
  for (const condition of [...answers.flatMap(({ when }) => when), ...goal]) {
    if (!('column' in condition)) continue;
    const { link, column } = condition;
    const columns = Object.keys(rowsOf(trace[link])[0] ?? {});
    if (columns.length === 0 || columns.includes(column)) continue;
    return `the link \`${link}\` has no column \`${column}\`.${suggest(column, columns)}`;
  }
  return undefined;
}

export function rowsOf(lanes: readonly Lane[] = []): TracedRow[] {
  return lanes.flatMap(({ rows }) => rows);
}

function shortfallOf(condition: Condition, outcome: Outcome): Shortfall | undefined {
  const { abort, trace } = outcome;
  if (abort !== undefined) return condition.check === 'aborts' ? undefined : { kind: 'aborted' };
  switch (condition.check) {
    case 'aborts':
      return { kind: 'not-aborted' };
    case 'right-rows':
      return rowFault(outcome);
    case 'wrong-rows':
      return rowFault(outcome) ? undefined : { kind: 'still-right' };
    case 'right-order':
      return rowFault(outcome) ?? (isInOrder(outcome) ? undefined : { kind: 'out-of-order' });
    case 'wrong-order':
      return rowFault(outcome) ?? (isInOrder(outcome) ? { kind: 'still-right' } : undefined);
    case 'holds':
      return placeFault(condition, trace[condition.link]?.[condition.partition]?.rows ?? []);
    case 'rows':
    case 'fullest':
    case 'nulls': {
      const found = countOf(condition, trace[condition.link] ?? []);
      const { is = found, atLeast = found, atMost = found } = condition;
      return found === is && found >= atLeast && found <= atMost ? undefined : { kind: 'count', condition, found };
    }
  }
}

function countOf(condition: Counting, lanes: readonly Lane[]): number {
  switch (condition.check) {
    case 'rows':
      return rowCount(lanes);
    case 'fullest':
      return Math.max(0, ...lanes.map(({ count }) => count));
    case 'nulls':
      return rowsOf(lanes).filter((row) => row[condition.column] === null).length;
  }
}

function placeFault(condition: Holding, rows: readonly TracedRow[]): Shortfall | undefined {
  const found = [...new Set(rows.map((row) => String(row[condition.column])))];
  const wanted = new Set(condition.values.map(String));
  const holds = found.length === wanted.size && found.every((value) => wanted.has(value));
  return holds ? undefined : { kind: 'misplaced', condition, found };
}

function rowFault({ results }: Outcome): Shortfall | undefined {
  const missing = results.flatMap(({ rows, right }) => rowsWithout(right, rows)).length;
  const extra = results.flatMap(({ rows, right }) => rowsWithout(rows, right)).length;
  return missing + extra === 0 ? undefined : { kind: 'missing-or-extra', missing, extra };
}

function isInOrder({ results }: Outcome): boolean {
  return results.every(({ rows, right }) => rows.map(keyOf).join('\n') === right.map(keyOf).join('\n'));
}

function keyOf(row: TracedRow): string {
  return JSON.stringify(row);
}
