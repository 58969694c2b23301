// What all workloads share: the command line's choices, and the contenders that they make.

import { dataFolder } from './data-folder.ts';
import { builtJob, builtPeer } from './programs.ts';
import type { Contender, Course, Result } from './race.ts';
import type { TableName } from './tables.ts';

export interface Setup {
  readonly rows: number;
  readonly rounds: number;
  readonly threads: number;
  /** Where generated data is kept. */
  readonly cache: string;
  /** A folder that is removed at the end. */
  readonly scratch: string;
  readonly output: string;
  readonly probe: string;
}

/** One line of the table of goals. */
export interface Finding {
  readonly subject: string;
  readonly measured: string;
  readonly goal: string;
  readonly isMet: boolean;
}

export interface Outcome {
  readonly results: readonly Result[];
  readonly findings: readonly Finding[];
}

export type Workload = (setup: Setup) => Promise<Outcome>;

export async function courseOf(setup: Setup, tables: readonly TableName[]): Promise<Course> {
  const { cache, rows, output, rounds, probe } = setup;
  return { folder: await dataFolder(cache, rows, tables), output, rounds, probe };
}

export const millrace = ({ output, threads }: Setup, job: string, ...flags: string[]): Contender => ({
  name: ['Millrace', ...flags].join(' '),
  args: [builtJob(job), '--base', '.', '--set', `output=${output}`, '--threads', String(threads), ...flags],
});

export const duckdb = ({ output, threads }: Setup, job: string): Contender => ({
  name: 'DuckDB',
  args: [builtPeer('duckdb'), job, output, String(threads)],
});

export const polars = ({ output, threads }: Setup, job: string, engine: 'streaming' | 'in-memory'): Contender => ({
  name: `Polars, ${engine}`,
  args: [builtPeer('polars'), job, output, String(threads), engine],
});
