// Builds the job that the debugger runs, and works out how a row travels in it.

import type { Plan } from '../../../codegen/plan/plan.ts';
import type { GraphLink, GraphNode } from '../../../codegen/resolve/graph.ts';
import type { DebuggedLink, DebugOrder } from '../../../model/debug.ts';
import { debugJob } from '../../../model/edits/debug-job.ts';
import { takesSortedGroups } from '../../../model/edits/probes.ts';
import { parseJob } from '../../../model/job-file.ts';
import type { JobProject } from '../../../model/job-project.ts';
import type { JobOutline } from '../../../model/outline.ts';
import { UsageError } from '../../../runtime/run/job-error.ts';
import { compileReadingJob } from '../../jobs/reading-queries.ts';
import { pipeline } from '../requests.ts';

export interface DebuggedJob {
  readonly script: string;
  readonly links: Readonly<Record<string, DebuggedLink>>;
  readonly points: DebugOrder['links'];
}

export async function compileDebugged(name: string, text: string, project?: JobProject): Promise<DebuggedJob> {
  const { checkJob } = await pipeline();
  const [{ job }, whole] = [parseJob(text), checkJob(text, project)];
  const probed = job && whole.plan && debugJob(job, whole.outline);
  const probedText = JSON.stringify(probed?.job ?? {});
  const { plan, outline } = checkJob(probedText, project);
  const { script } = plan ? await compileReadingJob(name, probedText, project) : {};
  if (!probed || !plan || script === undefined) throw new UsageError('The job has errors. See Problems.');

  const ways = waysOf(plan(), outline, probed.probes);
  return {
    script,
    links: Object.fromEntries(ways.map(({ link, way }) => [link, way])),
    points: ways.map(({ link, probe, resumes, way: { parent, onlyLoads } }) => ({
      link,
      probe,
      resumes,
      parent,
      onlyLoads,
    })),
  };
}

function waysOf({ resolved, subjobs }: Plan, outline: JobOutline, probes: ReadonlyMap<string, string>) {
  const passesAtOnce = (node: GraphNode) =>
    resolved.results.get(node)?.behaviour?.shape === 'per-row' && !takesSortedGroups(node.name, outline);
  const isLookup = ({ to }: GraphLink) => to.port.role === 'lookup';
  const linksOutOf = (node: GraphNode) => node.outgoing.filter(({ name }) => probes.has(name));

  const loading = new Set<GraphLink>();
  for (const node of resolved.flowOrder.toReversed()) {
    // A node on the way to a lookup is still loading it if its rejects go elsewhere.
    const onward = linksOutOf(node);
    const rejects = onward.filter(({ from }) => from.port.role === 'reject');
    const isLoader =
      onward.some((link) => loading.has(link)) && onward.every((link) => loading.has(link) || rejects.includes(link));
    for (const link of node.incoming) if (isLookup(link) || isLoader) loading.add(link);
  }

  return subjobs.flatMap(({ links }) =>
    [...links].flatMap(([link, { holders, columns }]) => {
      const probe = probes.get(link.name);
      if (probe === undefined) return [];
      const [from, to] = [link.from.node, link.to.node];
      const isFused = passesAtOnce(to) && !isLookup(link);
      const isWriter =
        to.component?.outline.family === 'write' && !linksOutOf(to).some((next) => next.from.port.role === 'main');
      const fate = isLookup(link)
        ? 'loads'
        : isWriter
          ? 'writes'
          : isFused && holders.length === 0
            ? 'passes'
            : 'holds';
      const parent = passesAtOnce(from) ? from.incoming.find((input) => !isLookup(input))?.name : undefined;
      const way: DebuggedLink = { from: from.name, to: to.name, columns, parent, fate, onlyLoads: loading.has(link) };
      return [{ link: link.name, probe, resumes: isFused && !isWriter && holders.length > 0, way }];
    }),
  );
}
