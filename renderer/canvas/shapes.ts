// The size of each node and the places of its ports. They are computed, so that layout and links need no measuring.

import { componentOf } from '../../model/edits/link-lists.ts';
import { mapEntries } from '../../model/edits/entries.ts';
import { outputsOf } from '../../model/edits/links.ts';
import type { Point } from '../../model/edits/nodes.ts';
import { parseEndpoint, type Job } from '../../model/job.ts';
import type { ComponentOutline, JobOutline, PortOutline } from '../../model/outline.ts';

export const NODE_WIDTH = 176;
export const HEADER_HEIGHT = 52;
const PORT_HEIGHT = 20;

export interface PortShape extends PortOutline {
  /** From the node's top. */
  readonly y: number;
}

export interface NodeShape {
  readonly height: number;
  readonly inputs: readonly PortShape[];
  readonly outputs: readonly PortShape[];
  /** One main port a side needs no label. */
  readonly labelsPorts: boolean;
}

export type Shapes = Readonly<Record<string, NodeShape>>;

/** The corner of a node whose header is centred there. */
export function cornerAround({ x, y }: Point): Point {
  return { x: x - NODE_WIDTH / 2, y: y - HEADER_HEIGHT / 2 };
}

export function shapesOf(job: Job, outline: JobOutline, components: readonly ComponentOutline[]): Shapes {
  const [entered, left] = [portsLinked(job, 'to'), portsLinked(job, 'from')];
  return mapEntries(job.nodes, (_, name) => {
    const checked = Object.hasOwn(outline.nodes, name) ? outline.nodes[name] : undefined;
    const inputs = checked?.inputs ?? componentOf(job, components, name)?.inputs ?? [];
    const outputs = checked?.outputs ?? outputsOf(job, components, name).filter(isFirstOfItsName);
    return shapeOf(withLinkedPorts(inputs, entered.get(name), 'in'), withLinkedPorts(outputs, left.get(name), 'out'));
  });
}

function isFirstOfItsName({ name }: PortOutline, at: number, ports: readonly PortOutline[]): boolean {
  return ports.findIndex((port) => port.name === name) === at;
}

/** By node, the ports that links name at that end. */
function portsLinked(job: Job, end: 'from' | 'to'): Map<string, (string | undefined)[]> {
  const ports = new Map<string, (string | undefined)[]>();
  for (const link of Object.values(job.links ?? {})) {
    const { node, port } = parseEndpoint(link[end]);
    ports.set(node, [...(ports.get(node) ?? []), port]);
  }
  return ports;
}

/** A link to a port that does not exist is still drawn, so that it can be seen and deleted. */
function withLinkedPorts(ports: readonly PortOutline[], named: (string | undefined)[] | undefined, fallback: string) {
  const linked = named?.map((port) => port ?? ports[0]?.name ?? fallback);
  const missing = [...new Set(linked)].filter((name) => !ports.some((port) => port.name === name));
  return [...ports, ...missing.map(mainPort)];
}

function mainPort(name: string): PortOutline {
  return { name, role: 'main' };
}

function shapeOf(inputs: readonly PortOutline[], outputs: readonly PortOutline[]): NodeShape {
  const rows = Math.max(inputs.length, outputs.length);
  const labelsPorts = rows > 1 || [...inputs, ...outputs].some(({ role }) => role !== 'main');
  const place = (port: PortOutline, at: number) => ({
    ...port,
    y: labelsPorts ? HEADER_HEIGHT + PORT_HEIGHT * (at + 0.5) + 3 : HEADER_HEIGHT / 2,
  });
  const height = HEADER_HEIGHT + (labelsPorts ? rows * PORT_HEIGHT + 6 : 0);
  return { height, labelsPorts, inputs: inputs.map(place), outputs: outputs.map(place) };
}
