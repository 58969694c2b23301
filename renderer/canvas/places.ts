// Where the nodes stand.

import { Graph, layout, type EdgeLabel, type GraphLabel, type NodeLabel } from '@dagrejs/dagre';
import { mapEntries } from '../../model/edits/entries.ts';
import { downstreamOf } from '../../model/edits/links.ts';
import type { Point } from '../../model/edits/nodes.ts';
import { parseEndpoint, type Endpoint, type Job, type Note } from '../../model/job.ts';
import { HEADER_HEIGHT, NODE_WIDTH, type NodeShape, type PortShape, type Shapes } from './shapes.ts';

export type Places = Readonly<Record<string, Point>>;

export interface Box extends Point {
  readonly width: number;
  readonly height: number;
}

interface Ends {
  readonly from: Endpoint;
  readonly to: Endpoint;
}

/** Across, there is room for a link's label. */
const GAP = { x: 120, y: 48 };
const SUBJOB_GAP = 112;

/** Nodes that the job's `layout` leaves out are laid out below the others. */
export function placesOf(job: Job, shapes: Shapes): Places {
  const given = new Map(Object.entries(job.layout ?? {}).filter(([name]) => Object.hasOwn(shapes, name)));
  const unplaced = Object.fromEntries(Object.entries(shapes).filter(([name]) => !given.has(name)));
  const bottoms = [...given].map(([name, [, y]]) => y + (shapes[name]?.height ?? 0) + SUBJOB_GAP);
  const top = Math.max(0, ...bottoms);
  return {
    ...mapEntries(Object.fromEntries(given), ([x, y]) => ({ x, y })),
    ...mapEntries(layOut(job, unplaced), ({ x, y }) => ({ x, y: y + top })),
  };
}

/** A job without a `layout` needs one after every key typed into a setting, and it is slow to work out. */
let lastLayout: { readonly of: string; readonly places: Places } | undefined;

/** The subjobs stand below each other, in the file's order. */
export function layOut(job: Job, shapes: Shapes): Places {
  const links = Object.values(job.links ?? {})
    .map(({ from, to }) => ({ from: parseEndpoint(from), to: parseEndpoint(to) }))
    .filter(({ from, to }) => Object.hasOwn(shapes, from.node) && Object.hasOwn(shapes, to.node));
  if (Object.keys(shapes).length === 0) return {};
  const of = JSON.stringify([mapEntries(shapes, outlineOf), links]);
  if (lastLayout?.of !== of) lastLayout = { of, places: layOutSubjobs(shapes, links) };
  return lastLayout.places;
}

function outlineOf({ height, inputs, outputs }: NodeShape) {
  return [height, inputs.map(({ name }) => name), outputs.map(({ name }) => name)];
}

function layOutSubjobs(shapes: Shapes, links: readonly Ends[]): Places {
  const places = new Map<string, Point>();
  let top = 0;
  for (const start of Object.keys(shapes)) {
    if (places.has(start)) continue;
    const members = linkedTo(start, links);
    const subjob = layOutSubjob(
      Object.fromEntries(Object.entries(shapes).filter(([name]) => members.has(name))),
      links.filter(({ from }) => members.has(from.node)),
    );
    for (const [name, { x, y }] of Object.entries(subjob)) places.set(name, { x, y: y + top });
    top += (boundsOf([...members], subjob, shapes)?.height ?? 0) + SUBJOB_GAP;
  }
  return Object.fromEntries(places);
}

function linkedTo(start: string, links: readonly Ends[]): Set<string> {
  const members = new Set([start]);
  for (const node of members) {
    for (const { from, to } of links) if (from.node === node || to.node === node) members.add(from.node).add(to.node);
  }
  return members;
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

/** The first free place after the node `after`, or else in the first column, below every subjob. */
export function freePlace(places: Places, shapes: Shapes, after: string | undefined): Point {
  const boxes = Object.entries(places).map(([name, at]) => ({ ...at, height: shapes[name]?.height ?? 0 }));
  const anchor = after === undefined ? undefined : places[after];
  const [first = { x: 0, y: 0 }] = boxes.toSorted((a, b) => a.x - b.x || a.y - b.y);
  if (anchor === undefined) {
    const bottoms = boxes.map(({ y, height }) => y + height + GAP.y);
    return { x: first.x, y: Math.max(first.y, ...bottoms) };
  }
  const x = anchor.x + NODE_WIDTH + GAP.x;
  return boxes
    .filter((box) => Math.abs(box.x - x) < NODE_WIDTH)
    .sort((a, b) => a.y - b.y)
    .reduce(
      (at, box) => (box.y < at.y + 2 * HEADER_HEIGHT ? { x, y: Math.max(at.y, box.y + box.height + GAP.y) } : at),
      { x, y: anchor.y },
    );
}

/** The box around some nodes. */
export function boundsOf(names: readonly string[], places: Places, shapes: Shapes): Box | undefined {
  return around(
    names.flatMap((name) => {
      const [at, shape] = [places[name], shapes[name]];
      return at && shape ? [{ ...at, width: NODE_WIDTH, height: shape.height }] : [];
    }),
  );
}

export function around(boxes: readonly Box[]): Box | undefined {
  if (boxes.length === 0) return undefined;
  const [x, y] = [Math.min(...boxes.map((box) => box.x)), Math.min(...boxes.map((box) => box.y))];
  const right = Math.max(...boxes.map((box) => box.x + box.width));
  return { x, y, width: right - x, height: Math.max(...boxes.map((box) => box.y + box.height)) - y };
}

export function boxOfNote({ at: [x, y], size: [width, height] }: Note): Box {
  return { x, y, width, height };
}

/** Where a node goes that now stands between two others, and where those after it go to leave it room. */
export function roomFor(job: Job, places: Places, node: string, { from, to }: { from: string; to: string }): Places {
  const [at, before, after] = [places[node], places[from], places[to]];
  if (at === undefined || before === undefined || after === undefined || after.x <= before.x) return {};
  const x = Math.max(at.x, before.x + NODE_WIDTH + GAP.x);
  const shift = Math.max(0, x + NODE_WIDTH + GAP.x - after.x);
  const pushed = downstreamOf(job, to);
  const shifted = mapEntries(places, (place, name) => (pushed.has(name) ? { ...place, x: place.x + shift } : place));
  return { ...shifted, [node]: { ...at, x } };
}

/** The box's own place, or else the first below it at which it covers none of `taken`. */
export function clearPlace(box: Box, taken: readonly Box[]): Point {
  const y = taken
    .filter((other) => other.x < box.x + box.width && box.x < other.x + other.width)
    .sort((a, b) => a.y - b.y)
    .reduce(
      (top, other) => (other.y < top + box.height && top < other.y + other.height ? other.y + other.height + 80 : top),
      box.y,
    );
  return { x: box.x, y };
}
