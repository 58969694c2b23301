// The job that the debugger runs: the same rows, with a probe just before each link.

import { parseEndpoint, type Job } from '../job.ts';
import type { JobOutline } from '../outline.ts';
import { inOneStage, probeEnd, ProbedLinks } from './probes.ts';

/** `probes` leads from each link to its probe. */
export function debugJob(job: Job, outline: JobOutline): { job: Job; probes: Map<string, string> } {
  const probed = new ProbedLinks(job);
  const probes = new Map<string, string>();
  const givers = new Set(Object.values(job.links ?? {}).map(({ from }) => parseEndpoint(from).node));
  for (const [name, link] of Object.entries(job.links ?? {})) {
    probes.set(name, probed.probe(link.from));
    const { node } = parseEndpoint(link.to);
    probed.keep(name, givers.has(node) ? link : { ...link, to: node });
  }
  const takers = new Set(Object.values(job.links ?? {}).map(({ to }) => parseEndpoint(to).node));
  const isEnd = (name: string) => takers.has(name) && !givers.has(name) && !outline.nodes[name]?.steers;
  // Writers that share a target take turns, which would hold rows back for nothing.
  const nodes = Object.entries(job.nodes).map(
    ([name, node]) => [name, isEnd(name) ? probeEnd(name) : inOneStage(name, node, outline)] as const,
  );
  return {
    job: {
      ...job,
      parallel: { partitions: 1, sorts: job.parallel?.sorts },
      nodes: Object.fromEntries([...nodes, ...probed.ends]),
      links: Object.fromEntries(probed.links),
      layout: undefined,
    },
    probes,
  };
}
