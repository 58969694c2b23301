import type { Point } from '../../model/edits/nodes.ts';
import { showPanel, usePanels } from '../app/panels.ts';
import type { Command } from '../commands/command.ts';
import { clearLineage, useLineage } from '../lineage/lineage-store.ts';
import type { OpenJob } from '../state/open-job.ts';
import { activeJob } from '../state/store.ts';
import { offerNodes } from './adding.tsx';
import { nudge, remove, tidy } from './canvas-actions.ts';
import { useCanvas } from './canvas-store.ts';
import { copy, duplicate, paste } from './clipboard.ts';
import { showsCanvas, wholeSelection } from './drawn.ts';
import { offerFind } from './finding.tsx';
import { offerLinks, offerTriggers } from './linking.tsx';
import { addNote, scaleSelectedNote } from './note-actions.ts';
import { openSelected, renameSelected } from './opening.ts';
import { goInOrder, goToward, selectAll, selectNothing } from './selecting.ts';
import { fitJob, zoomTo } from './view.ts';

type Kind = keyof ReturnType<typeof wholeSelection>;

const EVERY_KIND: readonly Kind[] = ['nodes', 'links', 'triggers', 'notes'];
const LEAST_NODES_FOR_MINIMAP = 15;

function countOf({ selection }: OpenJob, kinds: readonly Kind[]): number {
  return kinds.reduce((sum, kind) => sum + wholeSelection(selection)[kind].length, 0);
}

const ON_CANVAS = { group: 'Canvas', needsCanvasFocus: true, isOffered: showsCanvas } as const;
const WITH_NODES = {
  group: 'Canvas',
  isOffered: (open?: OpenJob) => showsCanvas(open) && Object.keys(open.job?.nodes ?? {}).length > 0,
} as const;

const withSome = (...kinds: Kind[]) =>
  ({
    ...ON_CANVAS,
    group: 'Edit',
    isOffered: (open?: OpenJob) => showsCanvas(open) && countOf(open, kinds) > 0,
  }) as const;

const withOne = (...kinds: Kind[]) => ({
  ...ON_CANVAS,
  isOffered: (open?: OpenJob) => showsCanvas(open) && countOf(open, kinds) === 1 && countOf(open, EVERY_KIND) === 1,
});

/** Over a job that is fitted, it would show nothing more, and would hide a corner. */
export function showsMinimap(choice: boolean | undefined, open: OpenJob | undefined, isTakenOver = false): boolean {
  return choice ?? (isTakenOver && Object.keys(open?.job?.nodes ?? {}).length >= LEAST_NODES_FOR_MINIMAP);
}

const WAYS = { Left: { x: -1, y: 0 }, Right: { x: 1, y: 0 }, Up: { x: 0, y: -1 }, Down: { x: 0, y: 1 } };

/** Each stands for four commands, one per arrow. */
export const ARROW_USES: readonly { title: string; modifiers: string; run: (way: Point) => void }[] = [
  { title: 'Go to a neighbour', modifiers: 'Mod+', run: goToward },
  { title: 'Also select a neighbour', modifiers: 'Mod+Shift+', run: (way) => goToward(way, { adds: true }) },
  { title: 'Move', modifiers: '', run: (way) => nudge(way, 10) },
  { title: 'Move far', modifiers: 'Shift+', run: (way) => nudge(way, 50) },
];

export const ARROW_COMMANDS: readonly Command[] = ARROW_USES.flatMap(({ title, modifiers, run }) =>
  Object.entries(WAYS).map(([name, way]) => ({
    ...ON_CANVAS,
    title: `${title}: ${name.toLowerCase()}`,
    keys: [`${modifiers}Arrow${name}`],
    run: () => run(way),
  })),
);

export const CANVAS_COMMANDS = {
  add: { ...ON_CANVAS, title: 'Add a node', keys: ['/', 'Insert'], run: () => offerNodes() },
  note: { ...ON_CANVAS, title: 'Add a note', keys: ['#'], run: () => addNote() },
  link: { ...withOne('nodes'), title: 'Link to another node', keys: ['Mod+L', '>'], run: offerLinks },
  relink: { ...withOne('links', 'triggers'), title: 'Reconnect', keys: ['Mod+L', '>'], run: offerLinks },
  trigger: { ...withOne('nodes'), title: 'Add a trigger', keys: ['Mod+Shift+L', '!'], run: offerTriggers },
  open: { ...withOne(...EVERY_KIND), title: 'Edit', keys: ['Enter'], yieldsTo: '.floating', run: openSelected },
  rename: {
    ...withOne('nodes', 'links', 'notes'),
    title: 'Rename',
    keys: ['F2'],
    run: renameSelected,
  },
  growNote: { ...withOne('notes'), title: 'Enlarge the note', keys: ['}'], run: () => scaleSelectedNote(1.2) },
  shrinkNote: { ...withOne('notes'), title: 'Shrink the note', keys: ['{'], run: () => scaleSelectedNote(1 / 1.2) },

  cut: {
    ...withSome('nodes', 'notes'),
    title: 'Cut',
    keys: ['Mod+X'],
    isBrowsersOwn: true,
    run: () => copy({ cuts: true }),
  },
  copy: { ...withSome('nodes', 'notes'), title: 'Copy', keys: ['Mod+C'], isBrowsersOwn: true, run: () => copy() },
  paste: { ...ON_CANVAS, group: 'Edit', title: 'Paste', keys: ['Mod+V'], isBrowsersOwn: true, run: () => paste() },
  duplicate: { ...withSome('nodes', 'notes'), title: 'Duplicate', keys: ['Mod+D'], run: duplicate },
  delete: { ...withSome(...EVERY_KIND), title: 'Delete', keys: ['Delete', 'Backspace'], run: () => remove() },
  deleteAndJoin: {
    ...withSome('nodes'),
    title: 'Delete and join the neighbours',
    keys: ['Shift+Delete', 'Shift+Backspace'],
    run: () => remove({ joins: true }),
  },
  selectAll: { ...ON_CANVAS, group: 'Edit', title: 'Select all', keys: ['Mod+A'], run: selectAll },
  clearLineage: {
    title: 'Clear the lineage',
    group: 'Canvas',
    keys: ['Escape'],
    isOffered: (open) => showsCanvas(open) && useLineage.getState().lit !== undefined,
    run: clearLineage,
  },
  selectNothing: { ...withSome(...EVERY_KIND), title: 'Select nothing', keys: ['Escape'], run: selectNothing },
  find: {
    ...WITH_NODES,
    group: 'Edit',
    title: 'Find in the job',
    keys: ['Mod+F'],
    worksWhileTyping: true,
    yieldsTo: '.monaco-editor',
    run: offerFind,
  },

  next: { ...ON_CANVAS, title: 'Go to the next node or link', keys: [']', 'PageDown'], run: () => goInOrder(1) },
  previous: { ...ON_CANVAS, title: 'Go to the previous one', keys: ['[', 'PageUp'], run: () => goInOrder(-1) },
  tidy: { ...WITH_NODES, title: 'Lay out automatically', keys: ['Mod+Shift+F'], run: tidy },
  zoomIn: { ...ON_CANVAS, title: 'Zoom in', keys: ['+', '='], run: () => zoomTo((zoom) => zoom * 1.2) },
  zoomOut: { ...ON_CANVAS, title: 'Zoom out', keys: ['-'], run: () => zoomTo((zoom) => zoom / 1.2) },
  fit: { ...ON_CANVAS, ...WITH_NODES, title: 'Fit the job', keys: ['0'], run: fitJob },
  actualSize: { ...ON_CANVAS, title: 'Zoom to 100%', keys: ['1'], run: () => zoomTo(() => 1) },
  minimap: {
    ...WITH_NODES,
    title: 'Show or hide the minimap',
    keys: ['Mod+Shift+M'],
    run: () =>
      showPanel('minimap', !showsMinimap(usePanels.getState().minimap, activeJob(), useCanvas.getState().isTakenOver)),
  },
} satisfies Record<string, Command>;
