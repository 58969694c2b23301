import { parseEndpoint, type Job, type JobNode } from '../job.ts';
import type { ComponentOutline } from '../outline.ts';
import { mapEntries, renameEntry, withoutEntries } from './entries.ts';
import { removeLinks } from './links.ts';
import { camelCase, freeName } from './names.ts';
import { withSection } from './sections.ts';

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** `connections` are the names of the project's. */
export function addNode(
  job: Job,
  component: ComponentOutline,
  at: Point,
  connections: readonly string[] = [],
): { job: Job; name: string } {
  const name = freeName(camelCase(component.name), Object.keys(job.nodes));
  const nodes = {
    ...job.nodes,
    [name]: { component: component.name, ...initialSettings(job, component, connections) },
  };
  return { job: moveNodes({ ...job, nodes }, { [name]: at }), name };
}

/** A database node starts on the connection that the job used last, or else on the project's first. */
function initialSettings(job: Job, { initial, settings }: ComponentOutline, connections: readonly string[]) {
  const used = Object.values(job.nodes).flatMap(({ connection }) => connections.filter((name) => name === connection));
  const connection = used.at(-1) ?? connections[0];
  if (connection === undefined || settings.properties?.connection === undefined) return initial;
  return { connection, ...withoutEntries(initial, ['url']) };
}

export function moveNodes(job: Job, places: Readonly<Record<string, Point>>): Job {
  const moved = mapEntries(places, ({ x, y }): [number, number] => [Math.round(x), Math.round(y)]);
  return withSection(job, 'layout', { ...job.layout, ...moved });
}

/** Their links, triggers and places go with them. */
export function removeNodes(job: Job, components: readonly ComponentOutline[], names: readonly string[]): Job {
  const touches = ({ from, to }: { from: string; to: string }) =>
    names.includes(parseEndpoint(from).node) || names.includes(parseEndpoint(to).node);
  const links = Object.entries(job.links ?? {}).flatMap(([name, link]) => (touches(link) ? [name] : []));
  const unlinked = removeLinks(job, components, links);
  return {
    ...unlinked,
    nodes: withoutEntries(unlinked.nodes, names),
    ...(job.triggers && { triggers: job.triggers.filter((trigger) => !touches(trigger)) }),
    ...(job.layout && { layout: withoutEntries(job.layout, names) }),
  };
}

export function renameNode(job: Job, from: string, to: string): Job {
  const renameEnd = (end: string) => (parseEndpoint(end).node === from ? to + end.slice(from.length) : end);
  const renameEnds = <Ends extends { from: string; to: string }>(ends: Ends): Ends => ({
    ...ends,
    from: renameEnd(ends.from),
    to: renameEnd(ends.to),
  });
  const recalling = (node: JobNode) =>
    node.component === 'kept-rows' && node.from === from ? { ...node, from: to } : node;
  return {
    ...job,
    nodes: mapEntries(renameEntry(job.nodes, from, to), recalling),
    ...(job.links && { links: mapEntries(job.links, renameEnds) }),
    ...(job.triggers && { triggers: job.triggers.map(renameEnds) }),
    ...(job.layout && { layout: renameEntry(withoutEntries(job.layout, from === to ? [] : [to]), from, to) }),
  };
}
