// Finds where a job's rows lie, at both ends of every link.

import { withTaps } from '../../../model/edits/taps.ts';
import { parseJob } from '../../../model/job-file.ts';
import { formatJob } from '../../../model/job-text.ts';
import type { JobLanes, LinkLanes } from '../../../model/lanes/job-lanes.ts';
import { UsageError } from '../../../runtime/run/job-error.ts';
import { compileReadingJob } from '../../jobs/reading-queries.ts';
import { traceJob, type TraceReport } from '../../jobs/trace.ts';
import type { InspectedJob } from './inspected-job.ts';

/** The lanes of a link share this many rows, since the page draws them all. */
const ROWS_PER_LINK = 400;
const LEAST_ROWS_PER_LANE = 20;

/** Gives null if a run takes longer than `patienceMs`. */
export async function traceLanes(
  inspected: InspectedJob,
  partitions: number,
  patienceMs?: number,
): Promise<JobLanes | null> {
  const { base, args, env } = inspected;
  const { script, taps, hasWarnings } = await compileTapped(inspected);
  const keep = Math.max(LEAST_ROWS_PER_LANE, Math.floor(ROWS_PER_LINK / partitions));

  async function trace(count: number, rows: number): Promise<TraceReport | undefined> {
    const patience = patienceMs === undefined ? [] : [AbortSignal.timeout(patienceMs)];
    const signal = AbortSignal.any([inspected.signal, ...patience]);
    try {
      const report = await traceJob({ script, base, args, env, partitions: count, request: { keep: rows }, signal });
      return patience.some(({ aborted }) => aborted) || report.status === 'cancelled' ? undefined : report;
    } catch (error) {
      if (signal.aborted) return undefined;
      throw error;
    }
  }

  const many = await trace(partitions, keep);
  if (many === undefined) return null;
  // Without a warning, one partition is known to give the same rows.
  const one = hasWarnings && many.failure === undefined ? await trace(1, keep * partitions) : undefined;
  const links = [...taps].flatMap(([link, tap]): [string, LinkLanes][] => {
    const [given, taken = []] = [many.trace?.[tap], many.trace?.[link]];
    const alone = one?.status === 'succeeded' ? one.trace?.[tap]?.[0] : undefined;
    return given ? [[link, { given, taken, alone }]] : [];
  });
  return { partitions, elapsedMs: many.elapsedMs, links: Object.fromEntries(links), failure: many.failure };
}

async function compileTapped({ name, text, project }: InspectedJob) {
  const { checkJob } = await import('../../../codegen/pipeline.ts');
  const { diagnostics } = checkJob(text, project).outline;
  const { job } = parseJob(text);
  const tapped = job && withTaps(job);
  const { script } = tapped ? await compileReadingJob(name, formatJob(tapped.job), project) : {};
  if (tapped === undefined || script === undefined) throw new UsageError('The job has errors. See Problems.');
  return { script, taps: tapped.taps, hasWarnings: diagnostics.some(({ severity }) => severity === 'warning') };
}
