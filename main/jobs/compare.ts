// One partition against many. A first pair of runs takes a digest of every link; only if those differ does a second
// pair write out the rows of the links that are worth showing.

import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { availableParallelism, tmpdir } from 'node:os';
import path from 'node:path';
import type { JobProject } from '../../model/job-project.ts';
import type { Comparison, Lane, LinkDifference, Trace, TraceRequest } from '../../model/trace.ts';
import { UsageError } from '../../runtime/run/job-error.ts';
import { comparedLinks, type ComparedLink } from './compared-links.ts';
import { differingRows, NO_ROWS_DIFFER, type DifferingRows } from './differing-rows.ts';
import type { Dump } from './dump.ts';
import { compileReadingJob } from './reading-queries.ts';
import { traceJob, type TraceReport, type Tracing } from './trace.ts';

export interface Comparing extends Pick<Tracing, 'base' | 'args' | 'env' | 'signal'> {
  readonly name: string;
  readonly text: string;
  readonly project?: JobProject;
  /** By default the job's own count, or one per core, and at least two. */
  readonly partitions?: number;
}

export async function compareJob(comparing: Comparing): Promise<Comparison> {
  const { name, text, project, partitions: asked, ...launch } = comparing;
  const { script } = await compileReadingJob(name, text, project);
  const plan = (await import('../../codegen/pipeline.ts')).checkJob(text, project).plan?.();
  if (script === undefined || plan === undefined) throw new UsageError('the job has errors, so it cannot be compared.');
  const { links: allLinks, leaveOut } = comparedLinks(plan);
  const ownCount = Number(plan.resolved.job.parallel?.partitions);
  const partitions = asked ?? (ownCount > 1 ? ownCount : Math.max(2, availableParallelism()));
  const trace = (count: number, request: TraceRequest) =>
    traceJob({ ...launch, script, partitions: count, request: { ...request, leaveOut } });

  const [one, many] = [await trace(1, { digest: true }), await trace(partitions, { digest: true })];
  const failures = { one: one.failure, many: many.failure };
  if (one.status !== 'succeeded' || many.status !== 'succeeded')
    return { partitions, verdict: 'failed', failures, outputs: [], notCompared: [] };

  const reasonOf = ({ link, unknowable }: ComparedLink) =>
    unknowable ?? (one.trace?.[link] ? undefined : 'no trigger started its subjob');
  const links = allLinks.filter((link) => reasonOf(link) === undefined);
  const notCompared = allLinks
    .filter((link) => link.isOutput && !links.includes(link))
    .map((link) => ({ link: link.link, reason: reasonOf(link) ?? '' }));

  const digested = links.map((link) => ({ ...link, one: digestOf(one.trace, link), many: digestOf(many.trace, link) }));
  const differing = digested.filter((link) => link.one.rows !== link.many.rows);
  const shown = differing.filter((link, at) => at === 0 || link.isOutput);
  const rowsOn = await differingRowsOn(shown, partitions, trace);
  const differenceOn = (link: (typeof digested)[number]): LinkDifference => ({
    link: link.link,
    node: link.node,
    rows: { one: link.one.count, many: link.many.count },
    ...(rowsOn.get(link) ?? NO_ROWS_DIFFER),
    reordered: !rowsOn.has(link) && link.one.sequence !== link.many.sequence,
  });

  const outputs = digested.filter(({ isOutput }) => isOutput).map(differenceOn);
  const order = outputs.some(({ reordered }) => reordered) ? 'reordered' : 'same';
  const verdict = differing.some(({ isOutput }) => isOutput) ? 'different' : order;
  const firstParting = differing[0] && differenceOn(differing[0]);
  return { partitions, verdict, failures, firstParting, outputs, notCompared };
}

/** The second pair of runs. */
async function differingRowsOn(
  links: readonly ComparedLink[],
  partitions: number,
  trace: (count: number, request: TraceRequest) => Promise<TraceReport>,
): Promise<Map<ComparedLink, DifferingRows>> {
  const found = new Map<ComparedLink, DifferingRows>();
  if (links.length === 0) return found;
  const folder = await mkdtemp(path.join(tmpdir(), 'millrace-compare-'));

  async function dumpsOf(side: string, count: number): Promise<(link: ComparedLink) => Dump> {
    const dump = { folder: path.join(folder, side), links: links.map(({ link }) => link) };
    await mkdir(dump.folder);
    const { failure } = await trace(count, { dump });
    if (failure) throw new Error(failure.message);
    return (link) => ({ stem: path.join(dump.folder, String(links.indexOf(link))), lanes: link.copies ? 1 : count });
  }

  try {
    const [one, many] = [await dumpsOf('one', 1), await dumpsOf('many', partitions)];
    for (const link of links) found.set(link, await differingRows(one(link), many(link), link.columns));
    return found;
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

function digestOf(trace: Trace | undefined, { link, copies }: ComparedLink) {
  const lanes = (trace?.[link] ?? []).slice(0, copies ? 1 : undefined);
  const total = (of: (lane: Lane) => number | undefined) => lanes.reduce((sum, lane) => sum + (of(lane) ?? 0), 0);
  const count = total((lane) => lane.count);
  const sums = [0, 1].map((at) => total(({ sum }) => sum?.[at]) % 2 ** 32);
  return { count, rows: [count, ...sums].join(), sequence: lanes[0]?.sequence };
}
