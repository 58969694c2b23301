// Applies the pure edits of model/edits to the active job.

import type { Place } from '../../model/diagnostic.ts';
import { withNewName, type Rename } from '../../model/edits/renames.ts';
import { formatJob } from '../../model/job-text.ts';
import type { Job } from '../../model/job.ts';
import type { ComponentOutline } from '../../model/outline.ts';
import { followRename } from './consequences.ts';
import { NOTHING, redone, revised, undone, withText, type OpenJob, type Selection, type View } from './open-job.ts';
import { activeJob, updateActiveJob, useStudio } from './store.ts';

type Edit = (job: Job, components: readonly ComponentOutline[]) => Job;

export function editJob(edit: Edit, { gesture, select }: { gesture?: string; select?: Partial<Selection> } = {}): void {
  updateActiveJob((open) => {
    if (open.job === undefined) return open;
    const job = edit(open.job, useStudio.getState().components);
    // Working on keeps recovered edits. An offer to discard them would now take the new ones too.
    const edited = { ...revised(open, { job, text: formatJob(job) }, gesture), isRecovered: false };
    return select ? { ...edited, selection: { ...NOTHING, ...select } } : edited;
  });
}

export function editText(text: string): void {
  updateActiveJob((open) => ({ ...withText(open, text, 'text'), isRecovered: false }));
}

export function undo(): void {
  updateActiveJob(undone);
}

export function redo(): void {
  updateActiveJob(redone);
}

export function nameNode(from: string, to: string): void {
  renameInActiveJob({ kind: 'node', from, to }, { nodes: [to] });
}

export function nameLink(from: string, to: string): void {
  const isSelected = activeJob()?.selection.links.includes(from);
  renameInActiveJob({ kind: 'link', from, to }, isSelected ? { links: [to] } : undefined);
}

export function renameInActiveJob(rename: Rename, select?: Partial<Selection>): void {
  const open = activeJob();
  if (open?.job === undefined) return;
  editJob((job, components) => withNewName(job, components, rename), { select });
  // Only `errors` reads nodes by name. Without it no server is needed, and one may be down.
  if (rename.kind !== 'node' || /\berrors\s*[.[?!]/.test(open.text)) followRename(open.file, open.job, rename);
}

export function showView(view: View): void {
  updateActiveJob(() => ({ view, gesture: undefined, sought: undefined }));
}

export function changeSelection(change: (selection: Selection) => Selection): void {
  updateActiveJob(({ selection }) => ({ selection: change(selection), sought: undefined }));
}

export function seek(place: Place): void {
  updateActiveJob((open) => seeking(open, place));
}

/** Selects a place, and asks the canvas, the inspector or the text to show it. */
export function seeking({ job, view }: OpenJob, place: Place): Partial<OpenJob> {
  const { node, link, path: [section, index] = [] } = place;
  const sought = { ...place };
  const at = (selection: Partial<Selection>): Partial<OpenJob> => ({
    sought,
    selection: { ...NOTHING, ...selection },
    view: view === 'json' && place.line !== undefined ? 'json' : 'canvas',
  });
  if (job === undefined) return { sought };
  if (link !== undefined && job.links?.[link]) return at({ links: [link] });
  if (node !== undefined && job.nodes[node]) return at({ nodes: [node] });
  if (section === 'triggers' && typeof index === 'number') return at({ triggers: [index] });
  const hasForm = section === 'context' || place.line === undefined;
  return hasForm ? at({}) : { sought, view: 'json' };
}
