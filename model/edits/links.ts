import { parseEndpoint, type Endpoint, type Job } from '../job.ts';
import type { ComponentOutline } from '../outline.ts';
import { renameEntry, withoutEntries } from './entries.ts';
import { componentOf, listLink, relistLink, unlistLink } from './link-lists.ts';
import { linkName } from './names.ts';
import { withSection } from './sections.ts';
import { textAt } from './setting-values.ts';

type Components = readonly ComponentOutline[];
type Port = Required<Endpoint>;

/** The links into the given ports of a node, or into any of them, in the file's order. */
export function linksInto(job: Job, components: Components, node: string, ports?: readonly string[]): string[] {
  const first = componentOf(job, components, node)?.inputs[0]?.name ?? '';
  return Object.entries(job.links ?? {}).flatMap(([name, link]) => {
    const to = parseEndpoint(link.to);
    return to.node === node && (ports?.includes(to.port ?? first) ?? true) ? [name] : [];
  });
}

/** A link may neither close a cycle nor enter a port that is full. */
export function canLink(job: Job, components: Components, from: Port, to: Port): boolean {
  const input = componentOf(job, components, to.node)?.inputs.find(({ name }) => name === to.port);
  if (input === undefined || downstreamOf(job, to.node).has(from.node)) return false;
  return input.many === true || linksInto(job, components, to.node, [to.port]).length === 0;
}

export function addLink(job: Job, components: Components, from: Port, to: Port): { job: Job; name: string } {
  const source = componentOf(job, components, from.node);
  const [pathKey] =
    Object.entries(source?.settings.properties ?? {}).find(([, { mark }]) => mark?.role === 'path') ?? [];
  const path = pathKey === undefined ? undefined : textAt(job.nodes[from.node], [pathKey]);
  const name = linkName({ ...from, component: source?.name ?? '', path }, Object.keys(job.links ?? {}));
  // The file spells a port out wherever that tells a reader something.
  const link = {
    from: from.port === 'out' && source?.outputs[0]?.name === 'out' ? from.node : `${from.node}.${from.port}`,
    to: componentOf(job, components, to.node)?.inputs.length === 1 ? to.node : `${to.node}.${to.port}`,
  };
  const linked = withSection(job, 'links', { ...job.links, [name]: link });
  return { job: listLink(linked, components, name, to.port), name };
}

export function removeLinks(job: Job, components: Components, names: readonly string[]): Job {
  const unlisted = names.reduce((edited, name) => unlistLink(edited, components, name), job);
  return withSection(unlisted, 'links', withoutEntries(job.links ?? {}, names));
}

/** Expressions that read the link are left as they are, and the check then points at each. */
export function renameLink(job: Job, components: Components, from: string, to: string): Job {
  return withSection(relistLink(job, components, from, to), 'links', renameEntry(job.links ?? {}, from, to));
}

/** The node, and every node that its rows reach. */
function downstreamOf(job: Job, start: string): Set<string> {
  const reached = new Set([start]);
  for (const node of reached) {
    for (const { from, to } of Object.values(job.links ?? {})) {
      if (parseEndpoint(from).node === node) reached.add(parseEndpoint(to).node);
    }
  }
  return reached;
}
