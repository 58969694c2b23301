import type { Command } from '../commands/command.ts';
import type { OpenJob } from '../state/open-job.ts';
import { activeJob } from '../state/store.ts';
import { backToCanvas } from './cell-editing.ts';
import { hasMapEditor, mapInEditor, openMapEditor } from './opening.ts';
import { addOutput, fillByName } from './row-actions.ts';
import { readSample, stepSample } from './sample.ts';

const IN_EDITOR = {
  group: 'Map',
  worksWhileTyping: true,
  isOffered: (open: OpenJob | undefined) => open !== undefined && mapInEditor(open) !== undefined,
} as const;

/** The selected map, or else the job's only one. */
function mapToOpen(open: OpenJob | undefined): string | undefined {
  if (open === undefined || mapInEditor(open) !== undefined) return undefined;
  const maps = Object.keys(open.job?.nodes ?? {}).filter((node) => hasMapEditor(open, node));
  return maps.length === 1 ? maps[0] : maps.find((node) => open.selection.nodes.includes(node));
}

export const MAP_COMMANDS: readonly Command[] = [
  {
    ...IN_EDITOR,
    title: 'Edit the map',
    keys: ['Alt+M'],
    isOffered: (open) => mapToOpen(open) !== undefined,
    run: () => openMapEditor(mapToOpen(activeJob()) ?? ''),
  },
  { ...IN_EDITOR, title: 'Back to the canvas', keys: ['Alt+M'], run: backToCanvas },
  { ...IN_EDITOR, title: 'Map by name', keys: ['Alt+N'], run: () => fillByName() },
  { ...IN_EDITOR, title: 'Add an output', keys: ['Alt+Shift+N'], worksWhileTyping: false, run: addOutput },
  { ...IN_EDITOR, title: 'Previous sample row', keys: ['Alt+['], run: () => stepSample(-1) },
  { ...IN_EDITOR, title: 'Next sample row', keys: ['Alt+]'], run: () => stepSample(1) },
  { ...IN_EDITOR, title: 'Read the sample rows', keys: ['Alt+Shift+M'], run: readSample },
];
