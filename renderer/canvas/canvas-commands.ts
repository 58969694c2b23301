import type { Command } from '../commands/command.ts';
import { hasMapEditor, mapInEditor, openMapEditor } from '../map-editor/opening.ts';
import { deleteSelection } from '../state/editing.ts';
import type { OpenJob } from '../state/open-job.ts';
import { activeJob } from '../state/store.ts';

function showsCanvas(open: OpenJob | undefined): open is OpenJob {
  return open?.job !== undefined && open.view === 'canvas' && mapInEditor(open) === undefined;
}

export const CANVAS_COMMANDS = {
  open: {
    title: 'Open the map editor',
    group: 'Canvas',
    keys: ['Enter'],
    needsCanvasFocus: true,
    yieldsTo: 'button',
    isOffered: (open) => showsCanvas(open) && hasMapEditor(open, open.selection.nodes[0] ?? ''),
    run: () => openMapEditor(activeJob()?.selection.nodes[0] ?? ''),
  },
  delete: {
    title: 'Delete',
    group: 'Edit',
    keys: ['Delete', 'Backspace'],
    needsCanvasFocus: true,
    isOffered: showsCanvas,
    run: deleteSelection,
  },
} satisfies Record<string, Command>;
