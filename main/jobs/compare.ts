// One partition against many. A first pair of runs takes a digest of every link; only if those differ does a second
// pair write out the rows of the links that are worth showing.

import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { availableParallelism, tmpdir } from 'node:os';
import path from 'node:path';
import type { JobProject } from '../../model/job-project.ts';
import type { Comparison, Lane, LinkDifference, Trace, TraceRequest } from '../../model/trace.ts';
import { UsageError } from '../../runtime/run/job-error.ts';
import { comparedLinks, type ComparedLink } from './compared-links.ts';
import { differingRows, NO_ROWS_DIFFER, type Dump } from './differing-rows.ts';
import { compileReadingJob } from './reading-queries.ts';
import { traceJob, type Tracing } from './trace.ts';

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

  const digests = new Map(
    links.map((link) => [link, [digestOf(one.trace, link), digestOf(many.trace, link)] as const]),
  );
  const differing = links.filter((link) => digests.get(link)?.[0].rows !== digests.get(link)?.[1].rows);
  const shown = differing.filter((link, at) => at === 0 || link.isOutput);

  const folder = await mkdtemp(path.join(tmpdir(), 'millrace-compare-'));
  try {
    const dumpOf = async (side: string, count: number) => {
      const dump = { folder: path.join(folder, side), links: shown.map(({ link }) => link) };
      await mkdir(dump.folder);
      const failure = shown.length > 0 ? (await trace(count, { dump })).failure : undefined;
      if (failure) throw new Error(failure.message);
      return (link: ComparedLink): Dump => ({
        stem: path.join(dump.folder, String(shown.indexOf(link))),
        lanes: link.copies ? 1 : count,
      });
    };
    const [oneDump, manyDump] = [await dumpOf('one', 1), await dumpOf('many', partitions)];

    const differences = new Map<ComparedLink, LinkDifference>();
    for (const [link, [a, b]] of digests) {
      const differs = shown.includes(link);
      if (!differs && !link.isOutput) continue;
      const rows = differs ? await differingRows(oneDump(link), manyDump(link), link.columns) : NO_ROWS_DIFFER;
      const reordered = !differs && a.sequence !== b.sequence;
      differences.set(link, {
        link: link.link,
        node: link.node,
        rows: { one: a.count, many: b.count },
        ...rows,
        reordered,
      });
    }
    const outputs = [...differences].filter(([{ isOutput }]) => isOutput).map(([, difference]) => difference);
    const verdict = differing.some(({ isOutput }) => isOutput)
      ? 'different'
      : outputs.some(({ reordered }) => reordered)
        ? 'reordered'
        : 'same';
    return {
      partitions,
      verdict,
      failures,
      firstParting: differing[0] && differences.get(differing[0]),
      outputs,
      notCompared,
    };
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
