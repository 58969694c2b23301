// Where the nodes stand.

import { Graph, layout, type EdgeLabel, type GraphLabel, type NodeLabel } from '@dagrejs/dagre';
import { mapEntries } from '../../model/edits/entries.ts';
import type { Point } from '../../model/edits/nodes.ts';
import { parseEndpoint, type Job } from '../../model/job.ts';
import { HEADER_HEIGHT, NODE_WIDTH, type Shapes } from './shapes.ts';

export type Places = Readonly<Record<string, Point>>;

/** Across, there is room for a link's label. */
const GAP = { x: 124, y: 64 };

/** Nodes that the job's `layout` leaves out are laid out below the others. */
export function placesOf(job: Job, shapes: Shapes): Places {
  const given = new Map(Object.entries(job.layout ?? {}).filter(([name]) => Object.hasOwn(shapes, name)));
  const unplaced = Object.fromEntries(Object.entries(shapes).filter(([name]) => !given.has(name)));
  const bottoms = [...given].map(([name, [, y]]) => y + (shapes[name]?.height ?? 0) + GAP.y);
  const top = Math.max(0, ...bottoms);
  return {
    ...mapEntries(Object.fromEntries(given), ([x, y]) => ({ x, y })),
    ...mapEntries(layOut(job, unplaced), ({ x, y }) => ({ x, y: y + top })),
  };
}

/** From left to right, along the links. */
export function layOut(job: Job, shapes: Shapes): Places {
  if (Object.keys(shapes).length === 0) return {};
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>();
  graph.setGraph({ rankdir: 'LR', ranksep: GAP.x, nodesep: GAP.y });
  // dagre keeps nodes in plain objects, where a name such as `constructor` would go wrong.
  const idOf = (name: string) => `node ${name}`;
  for (const [name, { height }] of Object.entries(shapes)) graph.setNode(idOf(name), { width: NODE_WIDTH, height });
  for (const link of Object.values(job.links ?? {})) {
    const [from, to] = [idOf(parseEndpoint(link.from).node), idOf(parseEndpoint(link.to).node)];
    if (graph.hasNode(from) && graph.hasNode(to)) graph.setEdge(from, to, {});
  }
  layout(graph);
  return mapEntries(shapes, ({ height }, name) => {
    const { x = 0, y = 0 } = graph.node(idOf(name));
    return { x: x - NODE_WIDTH / 2, y: y - height / 2 };
  });
}

/** The first free place after the node `after`, or else in the first column. */
export function freePlace(places: Places, shapes: Shapes, after: string | undefined): Point {
  const boxes = Object.entries(places).map(([name, at]) => ({ ...at, height: shapes[name]?.height ?? 0 }));
  const anchor = after === undefined ? undefined : places[after];
  const [first = { x: 0, y: 0 }] = boxes.toSorted((a, b) => a.x - b.x || a.y - b.y);
  const x = anchor ? anchor.x + NODE_WIDTH + GAP.x : first.x;
  return boxes
    .filter((box) => Math.abs(box.x - x) < NODE_WIDTH)
    .sort((a, b) => a.y - b.y)
    .reduce(
      (at, box) => (box.y < at.y + 2 * HEADER_HEIGHT ? { x, y: Math.max(at.y, box.y + box.height + GAP.y) } : at),
      { x, y: (anchor ?? first).y },
    );
}

/** The box around some nodes. */
export function boundsOf(names: readonly string[], places: Places, shapes: Shapes) {
  const boxes = names.flatMap((name) => {
    const [at, shape] = [places[name], shapes[name]];
    return at && shape ? [{ ...at, bottom: at.y + shape.height }] : [];
  });
  if (boxes.length === 0) return undefined;
  const [x, y] = [Math.min(...boxes.map((box) => box.x)), Math.min(...boxes.map((box) => box.y))];
  const right = Math.max(...boxes.map((box) => box.x)) + NODE_WIDTH;
  return { x, y, width: right - x, height: Math.max(...boxes.map((box) => box.bottom)) - y };
}
