// Going into the selected element: its name, its text or its settings.

import { focusPanel } from '../app/panels.ts';
import { hasMapEditor, openMapEditor } from '../map-editor/opening.ts';
import { attempt } from '../state/dialog.ts';
import { calledFile } from '../state/called-job.ts';
import { openJob } from '../state/job-files.ts';
import { activeJob } from '../state/store.ts';
import { useCanvas } from './canvas-store.ts';
import { wholeSelection } from './drawn.ts';
import { revealSelection } from './selecting.ts';

export function renameSelected(): void {
  const { nodes, links, notes } = wholeSelection(activeJob()?.selection ?? {});
  revealSelection();
  useCanvas.setState({ editing: { node: nodes[0], link: links[0], note: notes[0] } });
}

export function openSelected(): void {
  const open = activeJob();
  const { nodes, notes } = wholeSelection(open?.selection ?? {});
  const called = open && nodes[0] !== undefined ? calledFile(open, nodes[0]) : undefined;
  if (notes.length > 0) renameSelected();
  else if (called !== undefined) attempt(() => openJob(called));
  else if (open && nodes[0] !== undefined && hasMapEditor(open, nodes[0])) openMapEditor(nodes[0]);
  else focusPanel('inspector');
}
