// The smaller job that gives a preview's rows.

import { parseEndpoint, type Job } from '../job.ts';
import type { JobOutline } from '../outline.ts';
import { inOneStage, portOf, ProbedLinks, upstreamOf } from './probes.ts';
import { providersOf } from './providers.ts';
import { variableTest } from './used-variables.ts';

export interface SampleJob {
  readonly job: Job;
  /** The probe of each wanted link. */
  readonly wanted: readonly string[];
  /** The probes that see each reader's records before anything else does. */
  readonly gates: ReadonlyMap<string, readonly string[]>;
}

type Wanted = Pick<NonNullable<Job['links']>[string], 'from' | 'sort'>;

export function sampleJob(job: Job, outline: JobOutline, wantedLinks: readonly Wanted[]): SampleJob {
  const nodeOf = (end: string) => parseEndpoint(end).node;
  const sampled = upstreamOf(
    job,
    wantedLinks.map(({ from }) => nodeOf(from)),
  );
  const providers = providersOf(job, outline, sampled);
  const kept = new Set([...sampled, ...providers.nodes.filter((node) => !providers.unlinked.includes(node))]);
  const links = Object.entries(job.links ?? {}).filter(([, { from }]) => kept.has(nodeOf(from)));
  const portsOf = (some: readonly Wanted[]) => new Set(some.map(({ from }) => portOf(from, outline)));
  const exists = (end: string) => outline.nodes[nodeOf(end)]?.outputs.some(({ name }) => end.endsWith(`.${name}`));
  const linkedPorts = [...portsOf([...links.map(([, link]) => link), ...wantedLinks])].filter(exists);
  const probed = new ProbedLinks(job);

  const readers = [...sampled].filter((node) => outline.nodes[node]?.inputs.length === 0);
  const gateOf = (reader: string) =>
    linkedPorts.filter((port) => nodeOf(port) === reader).map((port) => probed.probe(port));
  const gates = new Map(readers.map((reader) => [reader, gateOf(reader)]));
  const wanted = wantedLinks.map(({ from, sort }) => probed.probe(from, sort));
  for (const [name, link] of links) if (kept.has(nodeOf(link.to))) probed.keep(name, link);
  // A port that has a link keeps one, since that decides whether a row error fails the job.
  const served = portsOf([...probed.links.values()]);
  for (const port of linkedPorts) if (!served.has(port)) probed.probe(port);

  const nodes = Object.entries(job.nodes)
    .filter(([name]) => kept.has(name) || providers.unlinked.includes(name))
    .map(([name, node]) => [name, inOneStage(name, node, outline)] as const);
  const isNamed = variableTest(nodes.map(([, node]) => node));
  // A node that loads variables refuses a name that the job lacks.
  const settable = new Set(nodes.flatMap(([name]) => outline.nodes[name]?.steers?.sets ?? []));
  return {
    job: {
      millrace: job.millrace,
      ...variablesFor(job, (variable) => isNamed(variable) || settable.has(variable)),
      parallel: { partitions: 1, sorts: job.parallel?.sorts },
      nodes: Object.fromEntries([...nodes, ...probed.ends]),
      links: Object.fromEntries(probed.links),
      ...(providers.triggers.length > 0 && { triggers: [...providers.triggers] }),
    },
    wanted,
    gates,
  };
}

/** A variable that is broken, or has no value, hinders only the nodes that name it. Secrets stay, to be masked. */
function variablesFor(
  { context = {}, environments = {} }: Job,
  isNamed: (variable: string) => boolean,
): Pick<Job, 'context' | 'environments'> {
  const isUsed = (name: string) => context[name]?.secret === true || isNamed(name);
  const used = <Value>(values: Record<string, Value>) =>
    Object.fromEntries(Object.entries(values).filter(([name]) => name in context && isUsed(name)));
  return {
    context: used(context),
    environments: Object.fromEntries(Object.entries(environments).map(([name, values]) => [name, used(values)])),
  };
}
