import type { Place } from '../../model/diagnostic.ts';
import type { Point } from '../../model/edits/nodes.ts';
import { focusCentre } from '../app/panels.ts';
import { changeSelection, seek } from '../state/editing.ts';
import { around } from './boxes.ts';
import { drawn, type Drawn } from './drawn.ts';
import { noteId, selectedIds, selectionOf, type Ids } from './element-ids.ts';
import { stopsOf, stopToward, type Stop } from './navigation.ts';
import { bringIntoSight, focusCanvas } from './view.ts';

export function select(ids: Partial<Ids>): void {
  changeSelection(() => selectionOf({ nodes: [], edges: [], ...ids }));
}

/** A box changes many at once, and they are one change of the store. */
export function changeSelected(kind: keyof Ids, changes: readonly { id: string; selected: boolean }[]): void {
  if (changes.length === 0) return;
  changeSelection((selection) => {
    const ids = selectedIds(selection);
    const chosen = new Set(ids[kind]);
    for (const { id, selected } of changes) {
      if (selected) chosen.add(id);
      else chosen.delete(id);
    }
    return selectionOf({ ...ids, [kind]: [...chosen] });
  });
}

export function selectNothing(): void {
  select({});
  focusCanvas();
}

export function selectAll(): void {
  const now = drawn();
  if (now) select({ nodes: stopsOf(now).flatMap(({ kind, id }) => (kind === 'node' ? id : [])) });
}

export function selectedStops(now: Drawn, stops = stopsOf(now)): Stop[] {
  const { nodes, edges } = selectedIds(now.selection);
  const stopOf = (kind: Stop['kind']) => (id: string) =>
    stops.find((stop) => stop.kind === kind && stop.id === id) ?? [];
  return [...edges.flatMap(stopOf('edge')), ...nodes.flatMap(stopOf('node'))];
}

/** With nothing selected, any way leads to the first node. `adds` keeps the nodes that are selected. */
export function goToward(way: Point, { adds = false } = {}): void {
  visit((stops, start) => {
    const among = adds ? stops.filter(({ kind }) => kind === 'node') : stops;
    return start ? stopToward(among, start, way) : stops[0];
  }, adds);
}

export function goInOrder(step: 1 | -1): void {
  visit((stops, start) => (start ? stops.at((stops.indexOf(start) + step) % stops.length) : stops[0]));
}

function visit(next: (stops: readonly Stop[], start: Stop | undefined) => Stop | undefined, adds = false): void {
  const now = drawn();
  if (now === undefined) return;
  const stops = stopsOf(now);
  const stop = next(stops, selectedStops(now, stops).at(-1));
  if (stop === undefined) return;
  const kept = adds ? selectedIds(now.selection).nodes.filter((id) => id !== stop.id) : [];
  select(stop.kind === 'node' ? { nodes: [...kept, stop.id] } : { edges: [stop.id] });
  showSelection();
}

export function goTo({ note, ...place }: Place & { readonly note?: number }): void {
  focusCentre('canvas');
  if (note === undefined) seek(place);
  else select({ nodes: [noteId(note)] });
  revealSelection();
}

export function showSelection(): void {
  revealSelection();
  focusCanvas();
}

export function revealSelection(): void {
  const now = drawn();
  if (now === undefined) return;
  const stops = stopsOf(now);
  const [last, whole] = [selectedStops(now, stops).at(-1), around(stops.map(({ box }) => box))];
  if (last && whole) bringIntoSight(last.box, whole);
}
