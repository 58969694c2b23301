// Where the nodes stand, and where there is room for another.

import { mapEntries } from '../../model/edits/entries.ts';
import { downstreamOf } from '../../model/edits/links.ts';
import type { Point } from '../../model/edits/nodes.ts';
import type { Job } from '../../model/job.ts';
import { GAP, layOut, SUBJOB_GAP } from './automatic-layout.ts';
import { boxesOf, type Box, type Places } from './boxes.ts';
import { HEADER_HEIGHT, NODE_WIDTH, type Shapes } from './shapes.ts';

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

/** Where a node goes that now stands between two others, and where those after it go to leave it room. */
export function roomFor(job: Job, shapes: Shapes, node: string, { from, to }: { from: string; to: string }): Places {
  const places = placesOf(job, shapes);
  const [at, before, after] = boxesOf([node, from, to], places, shapes);
  if (at === undefined || before === undefined || after === undefined) return {};
  if (after.x <= before.x) {
    // Pushing makes no room on a link that runs backwards.
    const others = Object.keys(shapes).filter((name) => name !== node);
    return { [node]: clearPlace(at, boxesOf(others, places, shapes)) };
  }
  const x = Math.max(at.x, before.x + NODE_WIDTH + GAP.x);
  const shift = Math.max(0, x + NODE_WIDTH + GAP.x - after.x);
  const pushed = downstreamOf(job, to);
  const shifted = mapEntries(places, (place, name) => (pushed.has(name) ? { ...place, x: place.x + shift } : place));
  return { ...shifted, [node]: { x, y: at.y } };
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
