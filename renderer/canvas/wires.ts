// Where the links and triggers run.

import { getBezierPath, getSmoothStepPath, Position } from '@xyflow/react';
import type { Port } from '../../model/edits/links.ts';
import type { Point } from '../../model/edits/nodes.ts';
import { parseEndpoint, type Job, type Trigger } from '../../model/job.ts';
import type { PortOutline } from '../../model/outline.ts';
import { middleOf, type Box, type Places } from './boxes.ts';
import { TRIGGER_HANDLE, triggerId } from './element-ids.ts';
import { NODE_WIDTH, type PortShape, type Shapes } from './shapes.ts';

export interface Wire {
  readonly id: string;
  readonly label: string;
  readonly role: PortOutline['role'] | Trigger['on'];
  readonly from: Port & Point;
  readonly to: Port & Point;
}

export function isTrigger(role: Wire['role']): boolean {
  return role === 'ok' || role === 'error' || role === 'if' || role === 'body';
}

const LONGEST_CONDITION = 32;

function triggerLabel({ on, condition = '' }: Trigger): string {
  const line = condition.replace(/\s+/g, ' ').trim() || '…';
  if (on === 'if') return `if ${line.length > LONGEST_CONDITION ? `${line.slice(0, LONGEST_CONDITION - 1)}…` : line}`;
  return on === 'body' ? 'body' : `on ${on}`;
}

/** Those whose nodes exist. */
export function wiresOf(job: Job, shapes: Shapes, places: Places): Wire[] {
  const end = (node: string, port: string, x: number, y: number) => {
    const at = places[node] ?? { x: 0, y: 0 };
    return { node, port, x: at.x + x, y: at.y + y };
  };
  const shapeOf = (node: string) => (Object.hasOwn(shapes, node) ? shapes[node] : undefined);
  const portAt = (ports: readonly PortShape[] | undefined, port: string | undefined) =>
    ports?.find(({ name }) => port === undefined || name === port);

  const links = Object.entries(job.links ?? {}).flatMap(([id, link]): Wire[] => {
    const [from, to] = [parseEndpoint(link.from), parseEndpoint(link.to)];
    const [output, input] = [portAt(shapeOf(from.node)?.outputs, from.port), portAt(shapeOf(to.node)?.inputs, to.port)];
    if (output === undefined || input === undefined) return [];
    const role = output.role === 'reject' ? 'reject' : input.role;
    const ends = { from: end(from.node, output.name, NODE_WIDTH, output.y), to: end(to.node, input.name, 0, input.y) };
    return [{ id, label: id, role, ...ends }];
  });
  const triggers = (job.triggers ?? []).flatMap((trigger, index): Wire[] => {
    const { from, on, to } = trigger;
    const source = shapeOf(from);
    if (source === undefined || shapeOf(to) === undefined) return [];
    const ends = {
      from: end(from, TRIGGER_HANDLE, NODE_WIDTH / 2, source.height),
      to: end(to, TRIGGER_HANDLE, NODE_WIDTH / 2, 0),
    };
    return [{ id: triggerId(index), label: triggerLabel(trigger), role: on, ...ends }];
  });
  return [...links, ...triggers];
}

/** An SVG path, and the point on it where the label stands. */
export function routeOf({ role, from, to }: { role: Wire['role']; from: Point; to: Point }): { path: string } & Point {
  const ends = {
    sourceX: from.x,
    sourceY: from.y,
    sourcePosition: isTrigger(role) ? Position.Bottom : Position.Right,
    targetX: to.x,
    targetY: to.y,
    targetPosition: isTrigger(role) ? Position.Top : Position.Left,
  };
  // A curve would cut across the nodes that a link passes on its way back.
  const [path, x, y] =
    isTrigger(role) || to.x < from.x
      ? getSmoothStepPath({ ...ends, borderRadius: 12, offset: isTrigger(role) ? 20 : 7 })
      : getBezierPath(ends);
  return { path, x, y };
}

/** Of the links that pass through the box, the one nearest to its middle. */
export function linkThrough(wires: readonly Wire[], box: Box): Wire | undefined {
  const middle = middleOf(box);
  const distanceOf = ({ x, y }: Point) =>
    Math.abs(x - middle.x) <= box.width / 2 && Math.abs(y - middle.y) <= box.height / 2
      ? Math.hypot(x - middle.x, y - middle.y)
      : Infinity;
  return wires
    .filter(({ role }) => !isTrigger(role))
    .map((wire) => ({ wire, distance: Math.min(...STEPS.map((step) => distanceOf(along(wire, step)))) }))
    .filter(({ distance }) => distance < Infinity)
    .sort((a, b) => a.distance - b.distance)[0]?.wire;
}

/** Not the very ends, where a node that is only put beside another would touch its links. */
const STEPS = Array.from({ length: 17 }, (_, at) => (at + 2) / 20);

function along({ from, to }: Wire, t: number): Point {
  if (to.x < from.x) return { x: from.x + (to.x - from.x) * t, y: (from.y + to.y) / 2 };
  const [across, down] = [1.5 * t * (1 - t) + t ** 3, t * t * (3 - 2 * t)];
  return { x: from.x + (to.x - from.x) * across, y: from.y + (to.y - from.y) * down };
}
