// Puts new readers into a job.

import { parseResponse } from 'hono/client';
import { freeName } from '../../model/edits/names.ts';
import { moveNodes, type Point } from '../../model/edits/nodes.ts';
import { addReader, stemOf, type NewReader } from '../../model/edits/readers.ts';
import { emptyJob } from '../../model/edits/sections.ts';
import type { Inference, InferenceNote } from '../../model/inference.ts';
import { jobNameFault } from '../../model/job-name.ts';
import { formatJob } from '../../model/job-text.ts';
import { JOB_SUFFIX, type Job } from '../../model/job.ts';
import { pathFromJob } from '../../model/project-paths.ts';
import { freePlace, placesOf } from '../canvas/places.ts';
import { HEADER_HEIGHT, NODE_WIDTH, shapesOf } from '../canvas/shapes.ts';
import { focusCanvas } from '../canvas/view.ts';
import { isTyping } from '../commands/focus.ts';
import { api } from '../state/api.ts';
import { refreshJobList } from '../state/disk.ts';
import { editJob, seek } from '../state/editing.ts';
import { openJob } from '../state/job-files.ts';
import { nameOf } from '../state/open-job.ts';
import { activeJob, projectFolder, useStudio } from '../state/store.ts';
import { isReader } from './inferring.ts';
import { notesKey, setNotes } from './source-store.ts';

export interface FoundReader extends NewReader {
  readonly notes: readonly InferenceNote[];
}

/** From one reader's corner to the next one's, where several are dropped at once. Each will be in a subjob's area. */
const STEP_DOWN = 170;

/** Gives the file of the job that a source goes into. With none open, that is a new one named after the source. */
export async function jobForSource(source: string): Promise<string> {
  const open = activeJob();
  if (open) return open.file;
  const taken = useStudio.getState().project?.jobs.map(nameOf) ?? [];
  const wanted = stemOf(source)
    .replace(/[^\p{L}\p{N}_]+/gu, '-')
    .replace(/^-|-$/g, '');
  const file = freeName(jobNameFault(wanted) === undefined ? wanted : 'job', taken) + JOB_SUFFIX;
  await parseResponse(
    api.job.$put({ json: { folder: projectFolder(), file, text: formatJob(emptyJob()), version: null } }),
  );
  await refreshJobList();
  await openJob(file);
  return file;
}

/** `path` starts at the project's folder. */
export function fileReader(
  jobFile: string,
  path: string,
  found: { component: string; inference: Inference },
): FoundReader {
  const { columns, settings, notes } = found.inference;
  return {
    source: path,
    node: { component: found.component, path: pathFromJob(jobFile, path), ...settings, columns },
    notes,
  };
}

/** One step for undo. Without a place, they go into the first column. */
export function placeReaders(file: string, readers: readonly FoundReader[], at?: Point): void {
  const open = activeJob();
  if (open?.file !== file) throw new Error(`You have left ${nameOf(file)}, so no reader was added to it.`);
  if (open.job === undefined) throw new Error(`${nameOf(file)} is damaged. Mend it before you add a reader.`);
  const { components } = useStudio.getState();
  const shapes = (job: Job) => shapesOf(job, open.outline, components);
  // Nodes are pinned where they are drawn, or an automatic layout would shuffle them.
  let job = moveNodes(open.job, placesOf(open.job, shapes(open.job)));
  const placed = readers.map((reader, index) => {
    const place = at
      ? { x: at.x, y: at.y + index * STEP_DOWN }
      : freePlace(placesOf(job, shapes(job)), shapes(job), undefined);
    const added = addReader(job, reader, place);
    job = added.job;
    return { name: added.name, notes: reader.notes };
  });
  const shown = placed.find(({ notes }) => notes.some(({ kind }) => kind === 'doubt')) ?? placed[0];
  if (shown === undefined) return;
  for (const { name, notes } of placed) setNotes(notesKey({ ...open, job }, name), notes);
  editJob(() => job, { select: { nodes: [shown.name] } });
  if (at === undefined) seek({ node: shown.name });
  // The next thing typed is the name of the node that follows it.
  if (!isTyping()) focusCanvas();
}

/** The reader under the pointer, when a node that is dropped there would have its corner at `corner`. */
export function readerAt(corner: Point): string | undefined {
  const open = activeJob();
  if (open?.job === undefined) return undefined;
  const shapes = shapesOf(open.job, open.outline, useStudio.getState().components);
  const [x, y] = [corner.x + NODE_WIDTH / 2, corner.y + HEADER_HEIGHT / 2];
  return Object.entries(placesOf(open.job, shapes)).find(
    ([name, at]) =>
      x >= at.x &&
      x <= at.x + NODE_WIDTH &&
      y >= at.y &&
      y <= at.y + (shapes[name]?.height ?? 0) &&
      isReader(open, name),
  )?.[0];
}
