// What the gestures on the canvas do to nodes and notes.

import { removeLinks } from '../../model/edits/links.ts';
import { addNode, moveNodes, removeNodes, type Point } from '../../model/edits/nodes.ts';
import { moveNote, removeNotes } from '../../model/edits/notes.ts';
import { removeAndJoin, spliceNode } from '../../model/edits/rewiring.ts';
import { removeTriggers } from '../../model/edits/triggers.ts';
import type { Job } from '../../model/job.ts';
import { seek } from '../state/editing.ts';
import { layOut } from './automatic-layout.ts';
import { boxesOf, boxOfNote, type Places } from './boxes.ts';
import { commit, drawn, type Drawn } from './drawn.ts';
import { noteIndexOf } from './element-ids.ts';
import { clearPlace, freePlace, roomFor } from './places.ts';
import { goToward, selectedStops } from './selecting.ts';
import { shapesOf } from './shapes.ts';
import { fitJob, focusCanvas, keepFitted } from './view.ts';

/** Without a place, a reader goes into the first column and any other node after the selected one. */
export function placeComponent(name: string, at?: Point, intoLink?: string): void {
  const now = drawn();
  const component = now?.components.find((candidate) => candidate.name === name);
  if (now === undefined || component === undefined) return;
  const after = component.inputs.length > 0 ? (now.selection.nodes[0] ?? Object.keys(now.job.nodes).at(-1)) : undefined;
  const added = addNode(now.job, component, at ?? freePlace(now.places, now.shapes, after), now.connections);
  commit(spliced(now, added.job, added.name, intoLink), { nodes: [added.name] });
  if (intoLink !== undefined) requestAnimationFrame(keepFitted);
  if (at === undefined) seek({ node: added.name });
  focusCanvas();
}

/** `places` are by React Flow's ids. A single node may have been dropped on a link. */
export function move(places: Places, { intoLink, gesture }: { intoLink?: string; gesture?: string } = {}): void {
  const now = drawn();
  if (now === undefined) return;
  const moved = Object.entries(places).reduce((job, [id, at]) => {
    const note = noteIndexOf(id);
    return note === undefined ? moveNodes(job, { [id]: at }) : moveNote(job, note, at);
  }, now.job);
  commit(spliced(now, moved, Object.keys(places)[0] ?? '', intoLink), now.selection, gesture);
  if (intoLink !== undefined) requestAnimationFrame(keepFitted);
}

function spliced({ open, components, wires }: Drawn, job: Job, node: string, link: string | undefined): Job {
  const wire = wires.find(({ id }) => id === link);
  if (wire === undefined) return job;
  const shapes = shapesOf(job, open.outline, components);
  const room = roomFor(job, shapes, node, { from: wire.from.node, to: wire.to.node });
  return moveNodes(spliceNode(job, components, wire.id, node), room);
}

/** Steps in a row are undone together. With nothing to move, the arrows choose instead. */
export function nudge(way: Point, distance: number): void {
  const now = drawn();
  const stops = now ? selectedStops(now).filter(({ kind }) => kind === 'node') : [];
  if (stops.length === 0) {
    goToward(way);
    return;
  }
  const places = stops.map(
    ({ id, box }) => [id, { x: box.x + way.x * distance, y: box.y + way.y * distance }] as const,
  );
  move(Object.fromEntries(places), { gesture: `nudge ${stops.map(({ id }) => id).join()}` });
}

export function remove({ joins = false } = {}): void {
  const now = drawn();
  if (now === undefined) return;
  const { job, components, selection } = now;
  const unlinked = removeLinks(
    removeTriggers(removeNotes(job, selection.notes), selection.triggers),
    components,
    selection.links,
  );
  commit((joins ? removeAndJoin : removeNodes)(unlinked, components, selection.nodes), {});
}

/** A note stays where it is, unless a node would cover it. */
export function tidy(): void {
  const now = drawn();
  if (now === undefined) return;
  const places = layOut(now.job, now.shapes);
  const taken = boxesOf(Object.keys(places), places, now.shapes);
  const tidied = (now.job.notes ?? []).map(boxOfNote).reduce(
    (job, box, index) => {
      const at = clearPlace(box, taken);
      if (at.y !== box.y) taken.push({ ...box, ...at });
      return moveNote(job, index, at);
    },
    moveNodes(now.job, places),
  );
  commit(tidied, now.selection);
  requestAnimationFrame(fitJob);
}
