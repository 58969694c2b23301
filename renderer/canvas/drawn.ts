import { moveNodes } from '../../model/edits/nodes.ts';
import type { Job } from '../../model/job.ts';
import { mapInEditor } from '../map-editor/opening.ts';
import { editJob } from '../state/editing.ts';
import { NOTHING, type OpenJob } from '../state/open-job.ts';
import { activeJob, useStudio } from '../state/store.ts';
import type { CanvasSelection } from './element-ids.ts';
import { placesOf } from './places.ts';
import { shapesOf } from './shapes.ts';
import { isInert } from './view.ts';
import { wiresOf } from './wires.ts';

export type Drawn = NonNullable<ReturnType<typeof drawn>>;

/** A lesson's canvas is inert until the learner has made a prediction. */
export function showsCanvas(open: OpenJob | undefined): open is OpenJob {
  const isInView = open?.job !== undefined && open.view === 'canvas' && mapInEditor(open) === undefined;
  return isInView && !isInert();
}

/** The active job, with every node pinned where it is drawn: an edit must not shuffle an automatic layout. */
export function drawn() {
  const open = activeJob();
  if (open?.job === undefined) return undefined;
  const { components } = useStudio.getState();
  const shapes = shapesOf(open.job, open.outline, components);
  const places = placesOf(open.job, shapes);
  const wires = wiresOf(open.job, shapes, places);
  const selection = wholeSelection(open.selection);
  const connections = Object.keys(open.outline.connections ?? {});
  return { open, components, connections, shapes, places, wires, selection, job: moveNodes(open.job, places) };
}

export function wholeSelection(selection: Partial<CanvasSelection>): Required<CanvasSelection> {
  return { ...NOTHING, notes: [], ...selection };
}

/** One step for undo. */
export function commit(job: Job, selection: Partial<CanvasSelection>, gesture?: string): void {
  editJob(() => job, { select: wholeSelection(selection), gesture });
}
