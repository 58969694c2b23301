// Adding a node from a searchable list of components.

import { groupTitleOf } from '../../model/component-groups.ts';
import { addLink, isFull, type Port } from '../../model/edits/links.ts';
import { addNode, type Point } from '../../model/edits/nodes.ts';
import type { ComponentOutline } from '../../model/outline.ts';
import { matching, offerChoices, type Choice } from '../commands/choosing.ts';
import { ComponentIcon } from '../controls/component-icon.tsx';
import { useStudio } from '../state/store.ts';
import { placeComponent } from './canvas-actions.ts';
import { isPassedThrough } from './component-drag.ts';
import { commit, drawn, type Drawn } from './drawn.ts';
import { freePlace } from './places.ts';
import { selectedStops, showSelection } from './selecting.ts';
import { cornerAround, HEADER_HEIGHT, NODE_WIDTH } from './shapes.ts';
import { inWindow, middlePlace, pointerPlace } from './view.ts';
import { routeOf } from './wires.ts';

/** `query` is what the user has typed so far. With `at`, the node goes there whatever is selected. */
export function offerNodes(query = '', at?: Point): void {
  const now = drawn();
  if (now === undefined) return;
  const choices = at ? componentChoices(({ name }) => placeComponent(name, cornerAround(at))) : additions();
  const [link] = now.selection.links;
  const placeholder = !at && link !== undefined ? `Add a node into ${link}…` : 'Add a node…';
  offer(choices, { query, placeholder, at: at ? inWindow(at) : popupPlace(now) });
}

/** Into the selected link, or linked after the selected node, or else at the pointer, unless a node is there. */
export function additions(): Choice[] {
  const now = drawn();
  if (now === undefined) return [];
  const wire = now.wires.find(({ id }) => id === now.selection.links[0]);
  if (wire)
    return componentChoices(({ name }) => placeComponent(name, cornerAround(routeOf(wire)), wire.id), isPassedThrough);

  const [node] = now.selection.nodes;
  const from = node === undefined ? undefined : nextOutput(now, node);
  const pointer = node === undefined ? pointerPlace() : undefined;
  const corner = pointer && cornerAround(pointer);
  const add = (component: ComponentOutline) => {
    if (from && component.inputs.length > 0) addLinked(component, freePlace(now.places, now.shapes, node), { from });
    else placeComponent(component.name, corner && isFree(now, corner) ? corner : undefined);
  };
  if (from === undefined) return componentChoices(add);
  // After a node, "csv" more likely means the writer.
  const takesRows = ({ inputs }: ComponentOutline) => inputs.length > 0;
  return [...componentChoices(add, takesRows), ...componentChoices(add, (component) => !takesRows(component))];
}

/** For a link that was drawn from a port and let go over nothing. */
export function offerLinkedNodes(end: { from: Port } | { to: Port }, at: Point): void {
  const now = drawn();
  if (now === undefined || ('to' in end && isFull(now.job, now.components, end.to))) return;
  const corner = { x: 'from' in end ? at.x : at.x - NODE_WIDTH, y: at.y - HEADER_HEIGHT / 2 };
  const choices = componentChoices(
    (component) => addLinked(component, corner, end),
    ({ inputs, outputs }) => ('from' in end ? inputs.length > 0 : outputs.some(({ role }) => role === 'main')),
  );
  const placeholder = 'from' in end ? `Add a node after ${end.from.node}…` : `Add a node before ${end.to.node}…`;
  offer(choices, { placeholder, at: inWindow(at) });
}

/** In the window: below what is selected, or else at the pointer. */
export function popupPlace(now: Drawn): Point {
  const box = selectedStops(now).at(-1)?.box;
  return inWindow(box ? { x: box.x, y: box.y + box.height + 12 } : (pointerPlace() ?? middlePlace()));
}

function offer(choices: readonly Choice[], how: { query?: string; placeholder: string; at: Point }): void {
  offerChoices({
    label: 'Add a node',
    nothingFound: 'No component that fits here has that name.',
    ...how,
    choicesFor: (query) => matching(choices, query),
  });
}

function componentChoices(
  add: (component: ComponentOutline) => void,
  fits: (component: ComponentOutline) => boolean = () => true,
): Choice[] {
  const { components } = useStudio.getState();
  const choiceOf = (component: ComponentOutline): Choice => {
    const { name, title, family, aliases } = component;
    // A reader and a writer can have one title, and a search shows them without their headings.
    const isShared = components.some((other) => other !== component && other.title === title);
    return {
      title: isShared ? `${title} (${family})` : title,
      group: groupTitleOf(component),
      icon: <ComponentIcon component={component} />,
      detail: aliases.find((alias) => alias !== title),
      aliases: [name, name.replaceAll('-', ' '), ...aliases],
      choose() {
        add(component);
        showSelection();
      },
    };
  };
  return components.filter(fits).map(choiceOf);
}

function addLinked(component: ComponentOutline, at: Point, end: { from: Port } | { to: Port }): void {
  const now = drawn();
  if (now === undefined) return;
  const { job, name } = addNode(now.job, component, at, now.connections);
  const own = (ports: ComponentOutline['inputs']) => ({ node: name, port: ports[0]?.name ?? '' });
  const [from, to] = 'from' in end ? [end.from, own(component.inputs)] : [own(component.outputs), end.to];
  commit(addLink(job, now.components, from, to).job, { nodes: [name] });
}

/** The first main output that has no link yet, or else the first. A writer has none: rows do not go on from it. */
function nextOutput({ shapes, wires }: Drawn, node: string): Port | undefined {
  const outputs = shapes[node]?.outputs.filter(({ role }) => role === 'main') ?? [];
  const isLinked = (port: string) => wires.some(({ from }) => from.node === node && from.port === port);
  const output = outputs.find(({ name }) => !isLinked(name)) ?? outputs[0];
  return output && { node, port: output.name };
}

function isFree({ places, shapes }: Drawn, { x, y }: Point): boolean {
  return Object.entries(places).every(
    ([name, at]) =>
      Math.abs(at.x - x) > NODE_WIDTH || y + HEADER_HEIGHT < at.y || y > at.y + (shapes[name]?.height ?? 0),
  );
}
