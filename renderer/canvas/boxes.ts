// The rectangles that nodes and notes cover, in the canvas's own units.

import type { Point } from '../../model/edits/nodes.ts';
import type { Note } from '../../model/job.ts';
import { NODE_WIDTH, type Shapes } from './shapes.ts';

/** The top left corner of each node. */
export type Places = Readonly<Record<string, Point>>;

export interface Box extends Point {
  readonly width: number;
  readonly height: number;
}

export function boxesOf(nodes: readonly string[], places: Places, shapes: Shapes): Box[] {
  return nodes.flatMap((node) => {
    const [at, shape] = [places[node], shapes[node]];
    return at && shape ? [{ ...at, width: NODE_WIDTH, height: shape.height }] : [];
  });
}

/** The box around some nodes. */
export function boundsOf(nodes: readonly string[], places: Places, shapes: Shapes): Box | undefined {
  return around(boxesOf(nodes, places, shapes));
}

export function boxOfNote({ at: [x, y], size: [width, height] }: Note): Box {
  return { x, y, width, height };
}

export function around(boxes: readonly Box[]): Box | undefined {
  if (boxes.length === 0) return undefined;
  const [x, y] = [Math.min(...boxes.map((box) => box.x)), Math.min(...boxes.map((box) => box.y))];
  const right = Math.max(...boxes.map((box) => box.x + box.width));
  return { x, y, width: right - x, height: Math.max(...boxes.map((box) => box.y + box.height)) - y };
}

export function middleOf({ x, y, width, height }: Box): Point {
  return { x: x + width / 2, y: y + height / 2 };
}

export function overlap(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}
