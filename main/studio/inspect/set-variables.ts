// The values of variables that the job sets itself, as one of its nodes first sees them: in a loop, the first pass's.

import type { SampleJob } from '../../../model/edits/sample-job.ts';
import { setterOf, variablesJob } from '../../../model/edits/variables-job.ts';
import type { Job } from '../../../model/job.ts';
import { UsageError } from '../../../runtime/run/job-error.ts';
import { compileReadingJob } from '../../jobs/reading-queries.ts';
import { traceJob } from '../../jobs/trace.ts';
import type { RequestedJob } from './inspected-job.ts';
import { pipeline } from '../requests.ts';

export interface SetVariables {
  /** Each as `name=value`. */
  readonly assignments: readonly string[];
  /** Those whose values could not be had, and why. */
  readonly missing?: { readonly names: readonly string[]; readonly message: string };
}

export interface VariablesWanted {
  readonly inspected: RequestedJob;
  readonly job: Job;
  readonly node: string;
  readonly names: readonly string[];
  /** Says why the nodes that set them must not run now, if they must not. */
  readonly objection?: (providers: Job) => string | undefined;
}

const PATIENCE_MS = 10_000;
/** A form asks after every key, and the earlier subjobs need not run for each. */
const FRESH_MS = 5000;

let kept: { readonly key: string; readonly at: number; readonly assignments: Promise<string[]> } | undefined;

/** Of `names`, those that an earlier node sets. A trace masks secrets, so they are left out. */
export async function setVariablesAt(wanted: VariablesWanted): Promise<SetVariables> {
  const { inspected, job, node, objection } = wanted;
  const open = [...new Set(wanted.names)].filter((name) => job.context?.[name]?.secret !== true);
  if (open.length === 0) return { assignments: [] };
  const { outline } = (await pipeline()).checkJob(inspected.text, inspected.project);
  const names = open.filter((name) => setterOf(outline, node, name) !== undefined);
  const [first] = names;
  if (first === undefined) return { assignments: [] };

  const sample = variablesJob(job, outline, node, names);
  try {
    const refusal = objection?.(sample.job);
    if (refusal !== undefined) throw new UsageError(refusal);
    return { assignments: await recentAssignments(inspected, sample) };
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    const message = `\`${first}\` gets its value from \`${setterOf(outline, node, first)}\`. ${error.message}`;
    return { assignments: [], missing: { names, message } };
  }
}

function recentAssignments(inspected: RequestedJob, sample: SampleJob): Promise<string[]> {
  const key = JSON.stringify([inspected.base, inspected.args, inspected.env, sample.job]);
  if (kept?.key !== key || Date.now() - kept.at > FRESH_MS) {
    kept = { key, at: Date.now(), assignments: readAssignments(inspected, sample) };
  }
  return kept.assignments;
}

async function readAssignments({ name, project, base, args, env }: RequestedJob, { job, wanted }: SampleJob) {
  const { script, diagnostics } = await compileReadingJob(name, JSON.stringify(job), project);
  if (script === undefined) throw new UsageError(diagnostics.find(({ severity }) => severity === 'error')?.message);
  const request = { keep: 1, sample: { wanted, gates: [] } };
  const report = await traceJob({ script, base, args, env, partitions: 1, request, patienceMs: PATIENCE_MS });
  if (report.status === 'cancelled') throw new UsageError(`That took more than ${PATIENCE_MS / 1000} s.`);
  if (report.failure) throw new UsageError(`That failed: ${report.failure.message}`);
  const row = report.trace?.[wanted[0] ?? '']?.[0]?.rows[0];
  if (row === undefined) throw new UsageError('The loop has no rows now, so there is no first pass to show.');
  return Object.entries(row).map(([variable, cell]) => `${variable}=${String(cell)}`);
}
