import type { Point } from '../../model/edits/nodes.ts';
import { addNotes, changeNote } from '../../model/edits/notes.ts';
import type { Note } from '../../model/job.ts';
import { activeJob } from '../state/store.ts';
import { boundsOf } from './boxes.ts';
import { useCanvas } from './canvas-store.ts';
import { commit, drawn, wholeSelection } from './drawn.ts';
import { revealSelection } from './selecting.ts';
import { middlePlace, pointerPlace } from './view.ts';

export const LEAST_NOTE = { width: 80, height: 40 };
const NEW_NOTE = { width: 220, height: 90 };

const adding = (index: number) => `add note ${index}`;

/** At the pointer, or else above the selected nodes or the whole job, clear of a subjob's title. */
export function addNote(at = pointerPlace()): void {
  const now = drawn();
  if (now?.open.job === undefined) return;
  const nodes = now.selection.nodes.length > 0 ? now.selection.nodes : Object.keys(now.shapes);
  const below = boundsOf(nodes, now.places, now.shapes);
  const { x, y }: Point = at ?? (below ? { x: below.x, y: below.y - NEW_NOTE.height - 56 } : middlePlace());
  const index = now.job.notes?.length ?? 0;
  const added = addNotes(now.job, [
    { text: '', at: [Math.round(x), Math.round(y)], size: [NEW_NOTE.width, NEW_NOTE.height] },
  ]);
  commit(added.job, { notes: added.indexes }, adding(index));
  useCanvas.setState({ editing: { note: index } });
  revealSelection();
}

/** A new note and its first text are one step for undo. */
export function writeNote(index: number, text: string): void {
  const open = activeJob();
  const before = open?.job?.notes?.[index]?.text;
  if (open?.job === undefined || before === undefined || before === text) return;
  const gesture = before === '' ? adding(index) : undefined;
  commit(changeNote(open.job, index, { text }), wholeSelection(open.selection), gesture);
}

export function resizeNote(index: number, { width, height }: typeof LEAST_NOTE, gesture?: string): void {
  const job = activeJob()?.job;
  const size: Note['size'] = [
    Math.round(Math.max(width, LEAST_NOTE.width)),
    Math.round(Math.max(height, LEAST_NOTE.height)),
  ];
  if (job === undefined || job.notes?.[index]?.size.join() === size.join()) return;
  commit(changeNote(job, index, { size }), { notes: [index] }, gesture);
}

export function scaleSelectedNote(factor: number): void {
  const now = drawn();
  const index = now?.selection.notes[0] ?? -1;
  const size = now?.job.notes?.[index]?.size;
  if (size) resizeNote(index, { width: size[0] * factor, height: size[1] * factor }, `scale note ${index}`);
}
