// What the gestures on the canvas do to the job.

import type { Connection } from '@xyflow/react';
import { addLink, canLink } from '../../model/edits/links.ts';
import { addNode, moveNodes, type Point } from '../../model/edits/nodes.ts';
import { addTrigger } from '../../model/edits/triggers.ts';
import { changeSelection, editJob, seek } from '../state/editing.ts';
import { NOTHING } from '../state/open-job.ts';
import { activeJob, useStudio } from '../state/store.ts';
import { TRIGGER_HANDLE, triggerIndexOf, type FlowEdge } from './flow-elements.ts';
import { freePlace, layOut, placesOf, type Places } from './places.ts';
import { shapesOf } from './shapes.ts';

export const COMPONENT_DRAG_TYPE = 'application/x-millrace-component';

/** The active job, with every node pinned where it is drawn: an edit must not shuffle an automatic layout. */
function drawn() {
  const open = activeJob();
  if (open?.job === undefined) return undefined;
  const { components } = useStudio.getState();
  const shapes = shapesOf(open.job, open.outline, components);
  const places = placesOf(open.job, shapes);
  return { open, components, shapes, places, job: moveNodes(open.job, places) };
}

/** Without a place, a reader goes into the first column and any other node after the selected one. */
export function placeComponent(name: string, at?: Point): void {
  const now = drawn();
  const component = now?.components.find((candidate) => candidate.name === name);
  if (now === undefined || component === undefined) return;
  const after =
    component.inputs.length > 0 ? (now.open.selection.nodes[0] ?? Object.keys(now.job.nodes).at(-1)) : undefined;
  const added = addNode(now.job, component, at ?? freePlace(now.places, now.shapes, after));
  editJob(() => added.job, { select: { nodes: [added.name] } });
  if (at === undefined) seek({ node: added.name });
}

export function move(places: Places): void {
  const now = drawn();
  if (now) editJob(() => moveNodes(now.job, places));
}

export function tidy(): void {
  const now = drawn();
  if (now) editJob((job) => moveNodes(job, layOut(job, now.shapes)));
}

function portsOf({ source, sourceHandle, target, targetHandle }: Connection | FlowEdge) {
  return [
    { node: source, port: sourceHandle ?? '' },
    { node: target, port: targetHandle ?? '' },
  ] as const;
}

export function canConnect(connection: Connection | FlowEdge): boolean {
  const open = activeJob();
  const [from, to] = portsOf(connection);
  if (open?.job === undefined || (from.port === TRIGGER_HANDLE) !== (to.port === TRIGGER_HANDLE)) return false;
  if (from.port !== TRIGGER_HANDLE) return canLink(open.job, useStudio.getState().components, from, to);
  return (
    from.node !== to.node && !open.outline.subjobs.some((nodes) => nodes.includes(from.node) && nodes.includes(to.node))
  );
}

export function connect(connection: Connection): void {
  const now = drawn();
  const [from, to] = portsOf(connection);
  if (now === undefined) return;
  if (from.port === TRIGGER_HANDLE) {
    editJob(() => addTrigger(now.job, from.node, to.node), { select: { triggers: [now.job.triggers?.length ?? 0] } });
  } else {
    const added = addLink(now.job, now.components, from, to);
    editJob(() => added.job, { select: { links: [added.name] } });
  }
}

export function selectNode(name: string, selected: boolean): void {
  changeSelection((selection) => ({ ...selection, nodes: toggled(selection.nodes, name, selected) }));
}

export function selectEdge(id: string, selected: boolean): void {
  const index = triggerIndexOf(id);
  changeSelection((selection) =>
    index === undefined
      ? { ...selection, links: toggled(selection.links, id, selected) }
      : { ...selection, triggers: toggled(selection.triggers, index, selected) },
  );
}

export function selectOnlyEdge(id: string): void {
  changeSelection(() => NOTHING);
  selectEdge(id, true);
}

function toggled<Item>(items: readonly Item[], item: Item, isIn: boolean): Item[] {
  return [...items.filter((other) => other !== item), ...(isIn ? [item] : [])];
}
