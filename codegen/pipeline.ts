// The one way from a job file to a program: resolve, check, plan, emit. `bundle/` then makes a script of it.

import { hasErrors, type Diagnostic } from '../model/diagnostic.ts';
import { parseJob } from '../model/job-file.ts';
import type { JobProject } from '../model/job-project.ts';
import type { JobOutline } from '../model/outline.ts';
import { checkPartitioning } from './check/partitioning/check-partitioning.ts';
import { outlineOf } from './outline.ts';
import { emitJob } from './emit/emit.ts';
import { explainPlan } from './plan/explain.ts';
import { planJob, type Plan } from './plan/plan.ts';
import { connectionsOf, withConnections } from './resolve/connections.ts';
import { resolveJob } from './resolve/resolve.ts';

export interface CheckedJob {
  readonly outline: JobOutline;
  /** Absent if the job has errors. */
  readonly plan?: () => Plan;
}

/** Reads no data, and takes any text: what is wrong with it is in the outline's diagnostics. */
export function checkJob(text: string, project?: JobProject): CheckedJob {
  const parsed = parseJob(text);
  if (parsed.job === undefined)
    return { outline: { diagnostics: parsed.diagnostics, nodes: {}, links: {}, subjobs: [] } };

  const diagnostics: Diagnostic[] = [];
  const report = (found: Diagnostic) => diagnostics.push(parsed.locate(found));
  const connections = connectionsOf(project);
  const resolved = resolveJob(withConnections(parsed.job, connections, report), report, project);
  const crossings = checkPartitioning(resolved, report);
  const outline = {
    ...outlineOf(resolved, crossings, diagnostics),
    ...(project && { connections: connections.known }),
  };
  return hasErrors(diagnostics) ? { outline } : { outline, plan: () => planJob(resolved, crossings) };
}

export async function generateCode(checked: CheckedJob, jobName: string): Promise<string> {
  const { formatCode } = await import('./emit/format.ts');
  return formatCode(generateBareCode(checked, jobName));
}

/** The same program without its layout, which is slow to make and which bundling drops anyway. */
export function generateBareCode(checked: CheckedJob, jobName: string): string {
  return emitJob(planOf(checked), jobName);
}

export function explainJob(checked: CheckedJob): string {
  return explainPlan(planOf(checked));
}

function planOf({ plan }: CheckedJob): Plan {
  if (plan === undefined) throw new TypeError('A job with errors has no plan');
  return plan();
}
