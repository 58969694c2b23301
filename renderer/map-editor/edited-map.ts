// The map that is in the editor, for the actions that read or change it.

import type { SettingPath } from '../../model/diagnostic.ts';
import { draftOf } from '../../model/edits/map-draft.ts';
import { listLookups } from '../../model/edits/map-edits.ts';
import { setSetting } from '../../model/edits/settings.ts';
import { formatJob } from '../../model/job-text.ts';
import { parseEndpoint, type Job } from '../../model/job.ts';
import { editJob } from '../state/editing.ts';
import type { OpenJob } from '../state/open-job.ts';
import { activeJob, updateJob } from '../state/store.ts';
import { mapInEditor } from './opening.ts';
import { sheetOf } from './sheet-layout.ts';
import type { Sheet } from './sheet.ts';

const NO_MAP = sheetOf({ lookups: [], vars: [], outputs: [] }, () => undefined);

let last: (Pick<OpenJob, 'job' | 'outline'> & { readonly node: string; readonly sheet: Sheet }) | undefined;

export function sheetFor({ job, outline }: OpenJob, node: string): Sheet {
  if (job === undefined) return NO_MAP;
  if (last?.job === job && last.outline === outline && last.node === node) return last.sheet;
  const draft = draftOf(job, node);
  const known = (link: string) => (Object.hasOwn(outline.links, link) ? outline.links[link]?.columns : undefined);
  const enters = (link: string) => parseEndpoint(job.links?.[link]?.to ?? '').node === node;
  last = { job, outline, node, sheet: sheetOf(draft, (link) => (enters(link) ? known(link) : undefined)) };
  return last.sheet;
}

export function editedNode(): string {
  const open = activeJob();
  return (open && mapInEditor(open)) ?? '';
}

export function currentSheet(): Sheet {
  const open = activeJob();
  return open ? sheetFor(open, editedNode()) : NO_MAP;
}

export function editMap(edit: (job: Job, node: string) => Job, gesture?: string): void {
  const node = editedNode();
  editJob((job) => edit(listLookups(job, node), node), { gesture });
}

export function setInMap(path: SettingPath, value: unknown, gesture?: string): void {
  editMap((job, node) => setSetting(job, node, path, value), gesture);
}

/** Sets values without making a step for undo: they go when the step before is undone. */
export function amendMap(file: string, node: string, changesOf: (sheet: Sheet) => [SettingPath, unknown][]): void {
  updateJob(file, (open) => {
    const changes = changesOf(sheetFor(open, node));
    if (open.job === undefined || changes.length === 0) return {};
    const job = changes.reduce((edited, [path, value]) => setSetting(edited, node, path, value), open.job);
    return { job, text: formatJob(job) };
  });
}
