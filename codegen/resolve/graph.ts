// Finds each node's component and each link's ports.

import type { Component } from '../../components-lib/component.ts';
import { namesOf } from '../../model/column-types.ts';
import { diagnostic, type Diagnostic } from '../../model/diagnostic.ts';
import type { JobProject } from '../../model/job-project.ts';
import { parseEndpoint, settingsOf, type Job, type JobLink, type JobNode } from '../../model/job.ts';
import { markedSettings, type MarkedSetting } from '../../model/marked-settings.ts';
import type { PortOutline } from '../../model/outline.ts';
import { isOwnName } from '../../model/own-component.ts';
import { likelyMeant, listNames, suggest } from '../../model/suggest.ts';
import { findComponent } from './find-component.ts';

export type Report = (found: Diagnostic) => void;

export interface GraphNode {
  readonly name: string;
  readonly source: JobNode;
  /** Undefined if the job names one that does not exist, or cannot be loaded. */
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

export function buildGraph(job: Job, report: Report, project?: JobProject): Graph {
  const nodes = new Map(
    Object.entries(job.nodes).map(([name, source]) => [name, graphNode(job, name, source, report, project)]),
  );
  const links: GraphLink[] = [];
  // A broken link has its own message. The nodes that it names, or misspells, are not blamed for it again.
  const excused = new Set<string>();
  for (const [name, source] of Object.entries(job.links ?? {})) {
    const from = findEnd(nodes, name, 'from', source.from, report);
    const to = findEnd(nodes, name, 'to', source.to, report);
    if (from === undefined || to === undefined) {
      for (const { node } of [source.from, source.to].map(parseEndpoint))
        excused.add(nodes.has(node) ? node : (likelyMeant(node, [...nodes.keys()]) ?? node));
      continue;
    }
    const link = { name, source, from, to };
    links.push(link);
    from.node.outgoing.push(link);
    to.node.incoming.push(link);
  }
  for (const node of nodes.values()) if (node.component && !excused.has(node.name)) checkPorts(node, report);
  for (const node of nodes.values()) node.recalls = recalledBy(node, nodes);
  return { nodes: [...nodes.values()], links };
}

export function linksInto(node: GraphNode, port: string): GraphLink[] {
  return node.incoming.filter(({ to }) => to.port.name === port);
}

export function linksOutOf(node: GraphNode, port: string): GraphLink[] {
  return node.outgoing.filter(({ from }) => from.port.name === port);
}

export function isWriter({ component }: GraphNode): boolean {
  return component?.outline.family === 'write';
}

export function marksOf({ component, source }: GraphNode): MarkedSetting[] {
  return component ? markedSettings(component.outline.settings, settingsOf(source)) : [];
}

function graphNode(job: Job, name: string, source: JobNode, report: Report, project?: JobProject): GraphNode {
  const node = { name, source, incoming: [], outgoing: [] };
  const component = findComponent(source.component, project);
  if (!('lacking' in component)) {
    const [inputPorts, outputPorts] = [component.outline.inputs, component.outputsOf(settingsOf(source))];
    return { ...node, component, inputPorts, outputPorts };
  }
  const message = `\`${name}\` uses the component \`${source.component}\`, ${component.lacking}`;
  report(diagnostic('invalid-job', message, { node: name, path: ['component'] }));
  // A project's own component is only missing for now, so its node keeps its place in the flow.
  const links = isOwnName(source.component) ? Object.values(job.links ?? {}) : [];
  return { ...node, inputPorts: portsNamed(links, 'to', name), outputPorts: portsNamed(links, 'from', name) };
}

/** The ports that links take a node to have. The first is that of the links which name none. */
function portsNamed(links: readonly JobLink[], end: 'from' | 'to', node: string): PortOutline[] {
  const ends = links.map((link) => parseEndpoint(link[end])).filter((one) => one.node === node);
  const first = ends.some(({ port }) => port === undefined) ? [end === 'from' ? 'out' : 'in'] : [];
  const names = new Set([...first, ...ends.flatMap(({ port }) => port ?? [])]);
  return Array.from(names, (name) => ({ name, role: name === 'reject' ? 'reject' : 'main' }));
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
  const fault = (message: string, unlinked?: Diagnostic['unlinked']) =>
    report({ ...diagnostic('invalid-job', message, { node: node.name }), ...(unlinked && { unlinked }) });
  for (const port of node.inputPorts) {
    const links = namesOf(linksInto(node, port.name));
    const subject = `The input \`${port.name}\` of \`${node.name}\``;
    if (links.length === 0 && !port.optional)
      fault(`${subject} has no link. Link an output to it.`, { side: 'input', port: port.name });
    if (links.length > 1 && !port.many) {
      fault(`${subject} takes one link, but has ${listNames(links)}. Link them to other ports, or through a union.`);
    }
  }
  const needed = node.outputPorts.find(({ optional }) => !optional);
  if (needed && node.outgoing.length === 0) {
    fault(`The output \`${needed.name}\` of \`${node.name}\` has no link, so its rows go nowhere. Link it to a node.`, {
      side: 'output',
      port: needed.name,
    });
  }
}
