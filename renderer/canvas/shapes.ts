// The size of each node and the places of its ports. They are computed, so that layout and links need no measuring.

import { componentOf } from '../../model/edits/link-lists.ts';
import { mapEntries } from '../../model/edits/entries.ts';
import { parseEndpoint, type Job } from '../../model/job.ts';
import type { ComponentOutline, JobOutline, PortOutline } from '../../model/outline.ts';
import { declaredPorts } from '../../model/edits/settings.ts';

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

export function shapesOf(job: Job, outline: JobOutline, components: readonly ComponentOutline[]): Shapes {
  const links = Object.values(job.links ?? {});
  return mapEntries(job.nodes, (node, name) => {
    const component = componentOf(job, components, name);
    const checked = outline.nodes[name];
    const declared = [...new Set(declaredPorts(node))].map((port) => mainPort(port));
    const inputs = checked?.inputs ?? component?.inputs ?? [];
    const outputs = checked?.outputs ?? (declared.length > 0 ? declared : (component?.outputs ?? []));
    return shapeOf(
      withLinkedPorts(
        inputs,
        name,
        links.map(({ to }) => to),
        'in',
      ),
      withLinkedPorts(
        outputs,
        name,
        links.map(({ from }) => from),
        'out',
      ),
    );
  });
}

/** A link to a port that does not exist is still drawn, so that it can be seen and deleted. */
function withLinkedPorts(ports: readonly PortOutline[], node: string, ends: readonly string[], fallback: string) {
  const linked = ends
    .map(parseEndpoint)
    .filter((end) => end.node === node)
    .map(({ port }) => port ?? ports[0]?.name ?? fallback);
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
