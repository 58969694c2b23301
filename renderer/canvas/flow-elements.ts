// From an open job to React Flow's nodes and edges.

import { MarkerType, Position, type Edge, type Node, type NodeHandle } from '@xyflow/react';
import type { Diagnostic } from '../../model/diagnostic.ts';
import { componentOf } from '../../model/edits/link-lists.ts';
import { parseEndpoint, type Job } from '../../model/job.ts';
import type { ComponentOutline, LinkPlacing, PortOutline } from '../../model/outline.ts';
import type { OpenJob } from '../state/open-job.ts';
import { problemsOf, problemsOnLink, problemsOnNode } from '../state/problems.ts';
import { rowsOn } from '../state/run.ts';
import type { Places } from './places.ts';
import { NODE_WIDTH, type NodeShape, type Shapes } from './shapes.ts';

export type FlowNode = Node<
  {
    shape: NodeShape;
    component: ComponentOutline | undefined;
    summary: string;
    problems: readonly Diagnostic[];
    hasFailed: boolean;
  },
  'node'
>;

export type FlowEdge = Edge<
  {
    label: string;
    role: PortOutline['role'] | 'ok' | 'error';
    rows?: number;
    placing?: LinkPlacing;
    problems: readonly Diagnostic[];
  },
  'link'
>;

/** Neither is an identifier, so no port or link can have such a name. */
export const TRIGGER_HANDLE = '#trigger';
const TRIGGER_EDGE = '#';

export function triggerIndexOf(edge: string): number | undefined {
  return edge.startsWith(TRIGGER_EDGE) ? Number(edge.slice(TRIGGER_EDGE.length)) : undefined;
}

export function flowNodes(
  { outline, selection, run }: OpenJob,
  job: Job,
  components: readonly ComponentOutline[],
  { shapes, places }: { shapes: Shapes; places: Places },
): FlowNode[] {
  return Object.entries(shapes).map(([name, shape]) => {
    const size = { width: NODE_WIDTH, height: shape.height };
    const component = componentOf(job, components, name);
    return {
      id: name,
      type: 'node',
      ariaLabel: `Node ${name}`,
      position: places[name] ?? { x: 0, y: 0 },
      ...size,
      measured: size,
      handles: handlesOf(shape),
      selected: selection.nodes.includes(name),
      data: {
        shape,
        component,
        summary: outline.nodes[name]?.summary || (component?.title ?? job.nodes[name]?.component ?? ''),
        problems: problemsOnNode(outline.diagnostics, name),
        hasFailed: run?.failure?.node === name,
      },
    };
  });
}

/** In pixels, as canvas.css draws a handle. */
const HANDLE = 10;

function handlesOf({ inputs, outputs, height }: NodeShape): NodeHandle[] {
  const handle = (id: string, type: NodeHandle['type'], position: Position, x: number, y: number) => ({
    ...{ id, type, position },
    ...{ x: x - HANDLE / 2, y: y - HANDLE / 2, width: HANDLE, height: HANDLE },
  });
  return [
    ...inputs.map(({ name, y }) => handle(name, 'target', Position.Left, 0, y)),
    ...outputs.map(({ name, y }) => handle(name, 'source', Position.Right, NODE_WIDTH, y)),
    handle(TRIGGER_HANDLE, 'target', Position.Top, NODE_WIDTH / 2, 0),
    handle(TRIGGER_HANDLE, 'source', Position.Bottom, NODE_WIDTH / 2, height),
  ];
}

export function flowEdges(open: OpenJob, job: Job, shapes: Shapes): FlowEdge[] {
  const exists = ({ source, target }: FlowEdge) => Object.hasOwn(shapes, source) && Object.hasOwn(shapes, target);
  return [...linkEdges(open, job, shapes), ...triggerEdges(open, job)].filter(exists);
}

function linkEdges(open: OpenJob, job: Job, shapes: Shapes): FlowEdge[] {
  const { outline, selection, run } = open;
  const problems = problemsOf(open);
  const portAt = (ports: readonly PortOutline[] | undefined, port: string | undefined) =>
    ports?.find(({ name }) => port === undefined || name === port);
  return Object.entries(job.links ?? {}).map(([name, link]) => {
    const [from, to] = [parseEndpoint(link.from), parseEndpoint(link.to)];
    const [output, input] = [portAt(shapes[from.node]?.outputs, from.port), portAt(shapes[to.node]?.inputs, to.port)];
    return {
      id: name,
      type: 'link',
      ariaLabel: `Link ${name}`,
      ...{ source: from.node, sourceHandle: output?.name, target: to.node, targetHandle: input?.name },
      selected: selection.links.includes(name),
      data: {
        label: name,
        role: output?.role === 'reject' ? 'reject' : (input?.role ?? 'main'),
        rows: rowsOn(run, name),
        placing: outline.links[name]?.placing,
        problems: problemsOnLink(problems, name),
      },
    };
  });
}

function triggerEdges({ outline, selection }: OpenJob, job: Job): FlowEdge[] {
  return (job.triggers ?? []).map(({ from, on, to }, index) => ({
    id: `${TRIGGER_EDGE}${index}`,
    type: 'link',
    ariaLabel: `Trigger from ${from} to ${to}`,
    ...{ source: from, sourceHandle: TRIGGER_HANDLE, target: to, targetHandle: TRIGGER_HANDLE },
    markerEnd: { type: MarkerType.ArrowClosed, color: on === 'ok' ? 'var(--good)' : 'var(--error)' },
    selected: selection.triggers.includes(index),
    data: { label: `on ${on}`, role: on, problems: triggerProblems(outline.diagnostics, index) },
  }));
}

export function triggerProblems(diagnostics: readonly Diagnostic[], index: number): Diagnostic[] {
  return diagnostics.filter(({ path }) => path?.[0] === 'triggers' && path[1] === index);
}
