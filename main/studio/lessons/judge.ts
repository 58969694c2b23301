// Judges predictions and repairs by running the job, with its writers left out.

import type { Diagnostic } from '../../../model/diagnostic.ts';
import { parseJob } from '../../../model/job-file.ts';
import { formatJob } from '../../../model/job-text.ts';
import { parseEndpoint, type Job } from '../../../model/job.ts';
import { counterpartsOf, findDodge, partitionsOf, plainJob, resultLinks } from '../../../model/lesson-job.ts';
import {
  findShortfall,
  findUnknownColumn,
  MOST_ROWS,
  rowsOf,
  type Outcome,
  type Shortfall,
} from '../../../model/lesson-outcome.ts';
import type { Trace, TracedRow } from '../../../model/trace.ts';
import { UsageError } from '../../../runtime/run/job-error.ts';
import { compileReadingJob } from '../../jobs/reading-queries.ts';
import { traceJob } from '../../jobs/trace.ts';
import type { FoundLesson } from './catalogue.ts';
import { findChangedData } from './copies.ts';

/** What the learner is shown of a run. */
export interface Result extends Omit<Outcome, 'trace'> {
  /** On one partition, where there are no lanes to look at: the rows as they reached the node that the lesson shows. */
  readonly arrivals: readonly { readonly link: string; readonly rows: readonly TracedRow[] }[];
}

export interface Verdict {
  /** Absent if the repair passes. */
  readonly shortfall?: Shortfall;
  /** Absent if the job was not run. */
  readonly result?: Result;
}

interface Traced {
  readonly diagnostics: readonly Diagnostic[];
  readonly trace: Trace;
  readonly abort?: string;
}

/** Runs the job as the lesson gives it, and tells which answer came true. */
export async function judgePrediction(
  found: FoundLesson,
  signal?: AbortSignal,
): Promise<{ right: number; result: Result }> {
  const [given, plain] = await Promise.all([run(found, found.job, signal), runPlain(found, signal)]);
  const error = errorOf(given);
  if (error !== undefined) throw broken(`its job has an error. ${error}`);
  const outcome = outcomeOf(found.job, found.job, given, plain);
  const fitting = found.lesson.answers.flatMap(({ when }, at) => (findShortfall(when, outcome) ? [] : [at]));
  const [right] = fitting;
  if (right === undefined || fitting.length > 1) {
    throw broken(`exactly one of its answers must come true, and ${fitting.length} do.`);
  }
  return { right, result: resultOf(found, outcome) };
}

export async function judgeRepair(found: FoundLesson, text: string, signal?: AbortSignal): Promise<Verdict> {
  const { job, diagnostics } = parseJob(text);
  if (job === undefined) return { shortfall: { kind: 'invalid', message: diagnostics[0]?.message ?? '' } };
  const dodge = findDodge(found.job, job);
  if (dodge) return { shortfall: dodge };
  const file = await findChangedData(found);
  if (file !== undefined) return { shortfall: { kind: 'data-changed', file } };

  const [edited, plain] = await Promise.all([run(found, job, signal), runPlain(found, signal)]);
  const message = errorOf(edited);
  if (message !== undefined) return { shortfall: { kind: 'invalid', message } };
  const outcome = outcomeOf(found.job, job, edited, plain);
  const { goal } = found.lesson;
  const wantsRight = goal.some(({ check }) => check === 'right-rows' || check === 'right-order');
  const shortfall =
    findShortfall(goal, outcome) ?? (wantsRight ? (findLuck(edited) ?? (await findIdle(job, edited))) : undefined);
  return { shortfall, result: resultOf(found, outcome) };
}

/** With a handful of rows, wrong settings often give the right result. */
function findLuck({ diagnostics }: Traced): Shortfall | undefined {
  const warning = diagnostics.find(({ severity }) => severity === 'warning');
  return warning && { kind: 'lucky', message: warning.message };
}

/** Sending every row to one partition is one partition by another name. */
async function findIdle(job: Job, { trace }: Traced): Promise<Shortfall | undefined> {
  if (partitionsOf(job) === 1) return undefined;
  const { checkJob } = await import('../../../codegen/pipeline.ts');
  for (const [link, { placing }] of Object.entries(checkJob(formatJob(job)).outline.links)) {
    const busy = trace[link]?.filter(({ count }) => count > 0).length;
    if (placing?.route.kind === 'partition' && busy === 1) return { kind: 'idle', link };
  }
  return undefined;
}

async function runPlain(found: FoundLesson, signal?: AbortSignal): Promise<Traced> {
  const plain = await run(found, plainJob(found.job), signal);
  const fault = errorOf(plain) ?? plain.abort;
  if (fault !== undefined) throw broken(`its job must run on one partition with every link on auto. ${fault}`);
  const unknown = findUnknownColumn(found.lesson, plain.trace);
  if (unknown !== undefined) throw broken(unknown);
  return plain;
}

async function run({ folder }: FoundLesson, job: Job, signal?: AbortSignal): Promise<Traced> {
  // Without what only the canvas uses, moving a node does not build the job again.
  const { script, diagnostics } = await compileReadingJob(
    'lesson',
    formatJob({ ...job, description: undefined, layout: undefined, notes: undefined }),
  );
  if (script === undefined) return { diagnostics, trace: {} };
  const partitions = partitionsOf(job) ?? 1;
  const report = await traceJob({
    script,
    base: folder,
    args: [],
    env: {},
    partitions,
    request: { keep: MOST_ROWS },
    signal,
  });
  signal?.throwIfAborted();
  const trace = report.trace ?? {};
  if (Object.values(trace).some((lanes) => lanes.some(({ count }) => count > MOST_ROWS))) {
    throw new UsageError(`A lesson’s link may hold at most ${MOST_ROWS} rows in each partition.`);
  }
  return { diagnostics, trace, abort: report.failure?.message };
}

function broken(why: string): UsageError {
  return new UsageError(`This lesson is broken: ${why}`);
}

function errorOf({ diagnostics }: Traced): string | undefined {
  return diagnostics.find(({ severity }) => severity === 'error')?.message;
}

function outcomeOf(given: Job, edited: Job, traced: Traced, plain: Traced): Outcome {
  const trace = Object.fromEntries(
    [...counterpartsOf(given, edited)].map(([link, now]) => [link, traced.trace[now] ?? []]),
  );
  const results = resultLinks(given).map((link) => ({
    link,
    rows: rowsOf(trace[link]),
    right: rowsOf(plain.trace[link]),
  }));
  return { abort: traced.abort, trace, results };
}

function resultOf({ job, lesson }: FoundLesson, { abort, results, trace }: Outcome): Result {
  const takerOf = (link: string) => parseEndpoint(job.links?.[link]?.to ?? '').node;
  const shown =
    partitionsOf(job) === 1 ? Object.keys(trace).filter((link) => takerOf(link) === takerOf(lesson.show.link)) : [];
  const arrivals = shown.map((link) => ({ link, rows: rowsOf(trace[link]) }));
  return { abort, arrivals, results: abort === undefined ? results : [] };
}
