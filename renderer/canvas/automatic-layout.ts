import { Graph, layout, type EdgeLabel, type GraphLabel, type NodeLabel } from '@dagrejs/dagre';
import { mapEntries } from '../../model/edits/entries.ts';
import { subjobOf } from '../../model/edits/links.ts';
import type { Point } from '../../model/edits/nodes.ts';
import { parseEndpoint, type Endpoint, type Job } from '../../model/job.ts';
import { boundsOf, type Places } from './boxes.ts';
import { NODE_WIDTH, type NodeShape, type PortShape, type Shapes } from './shapes.ts';

interface Ends {
  readonly from: Endpoint;
  readonly to: Endpoint;
}

/** Across, there is room for a link's label. */
export const GAP = { x: 120, y: 48 };
export const SUBJOB_GAP = 112;

/** A job without a `layout` needs one after every key typed into a setting, and it is slow to work out. */
let lastLayout: { readonly of: string; readonly places: Places } | undefined;

/** The subjobs stand below each other, in the file's order. */
export function layOut(job: Job, shapes: Shapes): Places {
  if (Object.keys(shapes).length === 0) return {};
  const isLaidOut = (end: string) => Object.hasOwn(shapes, parseEndpoint(end).node);
  const inside = Object.entries(job.links ?? {}).filter(([, { from, to }]) => isLaidOut(from) && isLaidOut(to));
  const links = inside.map(([, { from, to }]) => ({ from: parseEndpoint(from), to: parseEndpoint(to) }));
  const of = JSON.stringify([mapEntries(shapes, outlineOf), links]);
  if (lastLayout?.of !== of)
    lastLayout = { of, places: layOutSubjobs({ ...job, links: Object.fromEntries(inside) }, shapes, links) };
  return lastLayout.places;
}

function outlineOf({ height, inputs, outputs }: NodeShape) {
  return [height, inputs.map(({ name }) => name), outputs.map(({ name }) => name)];
}

function layOutSubjobs(job: Job, shapes: Shapes, links: readonly Ends[]): Places {
  const places = new Map<string, Point>();
  let top = 0;
  for (const start of Object.keys(shapes)) {
    if (places.has(start)) continue;
    const members = subjobOf(job, start);
    const subjob = layOutSubjob(
      Object.fromEntries(Object.entries(shapes).filter(([name]) => members.has(name))),
      links.filter(({ from }) => members.has(from.node)),
    );
    for (const [name, { x, y }] of Object.entries(subjob)) places.set(name, { x, y: y + top });
    top += (boundsOf([...members], subjob, shapes)?.height ?? 0) + SUBJOB_GAP;
  }
  return Object.fromEntries(places);
}

/** From left to right, along the links. */
function layOutSubjob(shapes: Shapes, links: readonly Ends[]): Places {
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>();
  graph.setGraph({ rankdir: 'LR', ranksep: GAP.x, nodesep: GAP.y });
  // dagre keeps nodes in plain objects, where a name such as `constructor` would go wrong.
  const idOf = (name: string) => `node ${name}`;
  for (const [name, { height }] of Object.entries(shapes)) graph.setNode(idOf(name), { width: NODE_WIDTH, height });
  for (const { from, to } of links) graph.setEdge(idOf(from.node), idOf(to.node), {});
  layout(graph);
  const middleOf = (name: string) => graph.node(idOf(name)).y ?? 0;
  const isUpsideDown = portAgreement(links, shapes, middleOf) < 0;
  return mapEntries(shapes, ({ height }, name) => ({
    x: (graph.node(idOf(name)).x ?? 0) - NODE_WIDTH / 2,
    y: (isUpsideDown ? (graph.graph().height ?? 0) - middleOf(name) : middleOf(name)) - height / 2,
  }));
}

/** dagre knows no ports. This is above zero if the links of upper ports mostly lead to upper nodes. */
function portAgreement(links: readonly Ends[], shapes: Shapes, middleOf: (node: string) => number): number {
  const vote = (ports: readonly PortShape[] = [], here: Endpoint, there: Endpoint) => {
    const index = Math.max(
      0,
      ports.findIndex(({ name }) => name === here.port),
    );
    return Math.sign(index - (ports.length - 1) / 2) * Math.sign(middleOf(there.node) - middleOf(here.node));
  };
  const isForked = (end: keyof Ends, node: string) => links.filter((link) => link[end].node === node).length > 1;
  return links.reduce(
    (sum, { from, to }) =>
      sum +
      (isForked('from', from.node) ? vote(shapes[from.node]?.outputs, from, to) : 0) +
      (isForked('to', to.node) ? vote(shapes[to.node]?.inputs, to, from) : 0),
    0,
  );
}
