// Where a job's rows lay in one run.

import type { RunFailure } from '../run-event.ts';
import type { Lane } from '../trace.ts';

export interface LinkLanes {
  /** By the partition that gave the rows. A sequential node gives them all in the first. */
  readonly given: readonly Lane[];
  /** By the partition that took them, after the link's sort. */
  readonly taken: readonly Lane[];
  /** What is given with one partition. It is looked up only for a job with warnings. */
  readonly alone?: Lane;
}

export interface JobLanes {
  readonly partitions: number;
  readonly elapsedMs: number;
  /** The links that the run reached. */
  readonly links: Readonly<Record<string, LinkLanes>>;
  readonly failure?: RunFailure;
}

export function rowCount(lanes: readonly Lane[]): number {
  return lanes.reduce((sum, { count }) => sum + count, 0);
}

/** Whether only the first rows of some lane were kept. */
export function isCut(lanes: readonly Lane[]): boolean {
  return lanes.some(({ count, rows }) => rows.length < count);
}
