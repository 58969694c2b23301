// Finds each node's component and each link's ports.

import type { Component } from '../../components-lib/component.ts';
import { COMPONENTS } from '../../components-lib/index.ts';
import { namesOf } from '../../model/column-types.ts';
import { diagnostic, type Diagnostic } from '../../model/diagnostic.ts';
import { parseEndpoint, settingsOf, type Job, type JobLink, type JobNode } from '../../model/job.ts';
import type { PortOutline } from '../../model/outline.ts';
import { listNames, suggest } from '../../model/suggest.ts';

export type Report = (found: Diagnostic) => void;

export interface GraphNode {
  readonly name: string;
  readonly source: JobNode;
  /** Undefined if the job names one that does not exist. */
  readonly component?: Component;
  readonly inputPorts: readonly PortOutline[];
  readonly outputPorts: readonly PortOutline[];
  /** In file order. */
  readonly incoming: GraphLink[];
  readonly outgoing: GraphLink[];
  /** The node that one of its settings names. */
  recalls?: GraphNode;
}

export interface LinkEnd {
  readonly node: GraphNode;
  readonly port: PortOutline;
}

export interface GraphLink {
  readonly name: string;
  readonly source: JobLink;
  readonly from: LinkEnd;
  readonly to: LinkEnd;
}

export interface Graph {
  /** In file order. */
  readonly nodes: readonly GraphNode[];
  /** Those whose two ends exist. */
  readonly links: readonly GraphLink[];
}

export function buildGraph(job: Job, report: Report): Graph {
  const nodes = new Map(Object.entries(job.nodes).map(([name, source]) => [name, graphNode(name, source, report)]));
  const links: GraphLink[] = [];
  // A broken link has its own message. Its nodes are not blamed for it again.
  const excused = new Set<string>();
  for (const [name, source] of Object.entries(job.links ?? {})) {
    const from = findEnd(nodes, name, 'from', source.from, report);
    const to = findEnd(nodes, name, 'to', source.to, report);
    if (from === undefined || to === undefined) {
      excused.add(parseEndpoint(source.from).node).add(parseEndpoint(source.to).node);
      continue;
    }
    const link = { name, source, from, to };
    links.push(link);
    from.node.outgoing.push(link);
    to.node.incoming.push(link);
  }
  for (const node of nodes.values()) if (!excused.has(node.name)) checkPorts(node, report);
  for (const node of nodes.values()) node.recalls = recalledBy(node, nodes);
  return { nodes: [...nodes.values()], links };
}

export function linksInto(node: GraphNode, port: string): GraphLink[] {
  return node.incoming.filter(({ to }) => to.port.name === port);
}

export function linksOutOf(node: GraphNode, port: string): GraphLink[] {
  return node.outgoing.filter(({ from }) => from.port.name === port);
}

function graphNode(name: string, source: JobNode, report: Report): GraphNode {
  const component = COMPONENTS.find(({ outline }) => outline.name === source.component);
  if (component === undefined) {
    const aliased = COMPONENTS.find(({ outline }) => outline.aliases.includes(source.component));
    const hint = suggest(aliased?.outline.name ?? source.component, namesOf(COMPONENTS.map(({ outline }) => outline)));
    const message = `\`${name}\` uses the component \`${source.component}\`, which does not exist.${hint}`;
    report(diagnostic('invalid-job', message, { node: name, path: ['component'] }));
  }
  const [inputPorts, outputPorts] = [component?.outline.inputs ?? [], component?.outputsOf(settingsOf(source)) ?? []];
  return { name, source, component, inputPorts, outputPorts, incoming: [], outgoing: [] };
}

function recalledBy({ component, source }: GraphNode, nodes: ReadonlyMap<string, GraphNode>): GraphNode | undefined {
  const [found] = Object.entries(component?.outline.settings.properties ?? {}).flatMap(([key, { mark }]) => {
    const named = mark?.role === 'node' ? nodes.get(String(source[key])) : undefined;
    return mark?.role === 'node' && named?.source.component === mark.component ? named : [];
  });
  return found;
}

function findEnd(
  nodes: ReadonlyMap<string, GraphNode>,
  link: string,
  end: 'from' | 'to',
  text: string,
  report: Report,
): LinkEnd | undefined {
  const wanted = parseEndpoint(text);
  const node = nodes.get(wanted.node);
  const ports = (end === 'from' ? node?.outputPorts : node?.inputPorts) ?? [];
  const port = ports.find(({ name }) => wanted.port === undefined || name === wanted.port);
  if (node && port) return { node, port };
  // The node's own message says why its ports are not known.
  if (node && !node.component?.configure(settingsOf(node.source)) && ports.length === 0) return undefined;

  const side = end === 'from' ? 'output' : 'input';
  const cause =
    node === undefined
      ? `there is no node \`${wanted.node}\`.${suggest(wanted.node, [...nodes.keys()])}`
      : ports.length === 0
        ? `\`${node.name}\` has no ${side}.`
        : `\`${node.name}\` has no ${side} \`${wanted.port ?? ''}\`.${suggest(wanted.port ?? '', namesOf(ports))}`;
  const message = `The link \`${link}\` ${end === 'from' ? 'comes from' : 'goes to'} \`${text}\`, but ${cause}`;
  report(diagnostic('invalid-job', message, { link, path: [end] }));
  return undefined;
}

function checkPorts(node: GraphNode, report: Report): void {
  const fault = (message: string) => report(diagnostic('invalid-job', message, { node: node.name }));
  for (const port of node.inputPorts) {
    const links = namesOf(linksInto(node, port.name));
    const subject = `The input \`${port.name}\` of \`${node.name}\``;
    if (links.length === 0 && !port.optional) fault(`${subject} has no link. Link an output to it.`);
    if (links.length > 1 && !port.many) {
      fault(`${subject} takes one link, but has ${listNames(links)}. Link them to other ports, or through a union.`);
    }
  }
  const needed = node.outputPorts.find(({ optional }) => !optional);
  if (needed && node.outgoing.length === 0) {
    fault(`The output \`${needed.name}\` of \`${node.name}\` has no link, so its rows go nowhere. Link it to a node.`);
  }
}
