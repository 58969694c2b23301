// Edits that change where an existing link leads. A link's partitioning, collector and sort were chosen for the node
// that it enters, so they stay with that node. So do its name, where that node reads it, and its place in the file,
// which is a union's order.

import { parseEndpoint, type Job, type JobLink } from '../job.ts';
import type { ComponentOutline } from '../outline.ts';
import { renameEntry, withoutEntries } from './entries.ts';
import { componentOf, listLink, unlistLink } from './link-lists.ts';
import { canLink, endsOf, linksInto, newLinkName, outputsOf, portsOf, readsLinkNames, type Port } from './links.ts';
import { freeName } from './names.ts';
import { removeNodes } from './nodes.ts';
import { withSection } from './sections.ts';

type Components = readonly ComponentOutline[];

export function canRelink(job: Job, components: Components, name: string, from: Port, to: Port): boolean {
  return canLink({ ...job, links: withoutEntries(job.links ?? {}, [name]) }, components, from, to);
}

export function relink(job: Job, components: Components, name: string, from: Port, to: Port): Job {
  const link = job.links?.[name];
  if (link === undefined) return job;
  const was = portsOf(job, components, link);
  const ends = endsOf(job, components, from, to);
  const source = isSame(was.from, from) ? link.from : ends.from;
  if (isSame(was.to, to)) return source === link.from ? job : withLink(job, name, { ...link, from: source });
  const moved = { ...(was.to.node === to.node && link), from: source, to: ends.to };
  return listLink(withLink(unlistLink(job, components, name), name, moved), components, name, to.port);
}

/** Only a node that rows pass through, and that has no links yet. */
export function canSplice(job: Job, components: Components, node: string): boolean {
  const touches = ({ from, to }: JobLink) => parseEndpoint(from).node === node || parseEndpoint(to).node === node;
  return throughPorts(job, components, node) !== undefined && !Object.values(job.links ?? {}).some(touches);
}

/** Leads the link's rows through the node. */
export function spliceNode(job: Job, components: Components, name: string, node: string): Job {
  const [link, through] = [job.links?.[name], throughPorts(job, components, node)];
  if (link === undefined || through === undefined) return job;
  const { from, to } = portsOf(job, components, link);
  const entering = { from: link.from, to: endsOf(job, components, from, through.input).to };
  const leaving = { ...link, from: endsOf(job, components, through.output, to).from };
  const [first, second] = readsLinkNames(job, components, to.node)
    ? [freeName(`${name}In`, Object.keys(job.links ?? {})), name]
    : [name, newLinkName(job, components, through.output)];
  const links = Object.entries(job.links ?? {}).flatMap((entry): [string, JobLink][] =>
    entry[0] === name ? Object.entries({ [first]: entering, [second]: leaving }) : [entry],
  );
  return withSection(job, 'links', Object.fromEntries(links));
}

/** Removes the nodes, and gives the rows that entered each to those that its main output fed. */
export function removeAndJoin(job: Job, components: Components, nodes: readonly string[]): Job {
  return nodes.reduce((edited, node) => removeNodes(bypass(edited, components, node), components, [node]), job);
}

function bypass(job: Job, components: Components, node: string): Job {
  const through = throughPorts(job, components, node);
  const [name, ...others] = through ? linksInto(job, components, node, [through.input.port]) : [];
  const entering = name === undefined ? undefined : job.links?.[name];
  // Of a union's several inputs, none can stand for the rest.
  if (through === undefined || name === undefined || entering === undefined || others.length > 0) return job;

  const links = withoutEntries(job.links ?? {}, [name]);
  const leaving = Object.entries(links).filter(([, link]) =>
    isSame(portsOf(job, components, link).from, through.output),
  );
  for (const [other, link] of leaving) {
    // `same` meant: as the removed node had them.
    const partition = link.partition?.method === 'same' ? entering.partition : link.partition;
    links[other] = { ...link, from: entering.from, ...(link.partition && { partition }) };
  }
  const [heir] = leaving.find(([, { to }]) => !readsLinkNames(job, components, parseEndpoint(to).node)) ?? [];
  return withSection(job, 'links', heir === undefined ? links : renameEntry(links, heir, name));
}

function throughPorts(job: Job, components: Components, node: string): { input: Port; output: Port } | undefined {
  const input = componentOf(job, components, node)?.inputs[0];
  const output = outputsOf(job, components, node).find(({ role }) => role === 'main');
  return input && output && { input: { node, port: input.name }, output: { node, port: output.name } };
}

function withLink(job: Job, name: string, link: JobLink): Job {
  return withSection(job, 'links', { ...job.links, [name]: link });
}

function isSame(a: Port, b: Port): boolean {
  return a.node === b.node && a.port === b.port;
}
