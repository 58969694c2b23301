// Which element the keyboard goes to next.

import type { Point } from '../../model/edits/nodes.ts';
import type { Job } from '../../model/job.ts';
import { boundsOf, boxOfNote, middleOf, type Box, type Places } from './boxes.ts';
import { noteId } from './element-ids.ts';
import type { Shapes } from './shapes.ts';
import { routeOf, type Wire } from './wires.ts';

export interface Stop {
  readonly kind: 'node' | 'edge';
  readonly id: string;
  readonly box: Box;
  readonly wire?: Wire;
}

const LABEL = { width: 80, height: 24 };

/** Each node followed by its links, in the file's order, and then the notes. */
export function stopsOf(scene: { job: Job; shapes: Shapes; places: Places; wires: readonly Wire[] }): Stop[] {
  const { job, shapes, places, wires } = scene;
  const labelOf = (wire: Wire): Stop => {
    const { x, y } = routeOf(wire);
    return { kind: 'edge', id: wire.id, wire, box: { x: x - LABEL.width / 2, y: y - LABEL.height / 2, ...LABEL } };
  };
  const nodes = Object.keys(shapes).flatMap((id): Stop[] => {
    const box = boundsOf([id], places, shapes);
    return box ? [{ kind: 'node', id, box }, ...wires.filter(({ from }) => from.node === id).map(labelOf)] : [];
  });
  const notes = (job.notes ?? []).map((note, at): Stop => ({ kind: 'node', id: noteId(at), box: boxOfNote(note) }));
  return [...nodes, ...notes];
}

/** Right and left follow the links where there are any. Otherwise it is the nearest that lies that way. */
export function stopToward(stops: readonly Stop[], start: Stop, way: Point): Stop | undefined {
  const [near, far] = way.x > 0 ? (['from', 'to'] as const) : (['to', 'from'] as const);
  const isLinked = ({ kind, id, wire }: Stop) =>
    start.wire ? kind === 'node' && id === start.wire[far].node : wire?.[near].node === start.id;
  const linked = way.x === 0 ? [] : stops.filter(isLinked);
  const origin = middleOf(start.box);
  return (linked.length > 0 ? linked : stops)
    .map((stop) => {
      const [dx, dy] = [middleOf(stop.box).x - origin.x, middleOf(stop.box).y - origin.y];
      return { stop, ahead: dx * way.x + dy * way.y, aside: Math.abs(dx * way.y + dy * way.x) };
    })
    .filter(({ ahead, aside }) => linked.length > 0 || ahead > aside / 4)
    .sort((a, b) => a.ahead + 3 * a.aside - (b.ahead + 3 * b.aside))[0]?.stop;
}
