import { create } from 'zustand';
import { ARROW_COMMANDS, CANVAS_COMMANDS } from '../canvas/canvas-commands.ts';
import { DATA_COMMANDS } from '../data/data-commands.ts';
import { EXPORT_COMMANDS } from '../export/export-commands.ts';
import { LINEAGE_COMMANDS } from '../lineage/lineage-commands.ts';
import { MAP_COMMANDS } from '../map-editor/map-commands.ts';
import { SOURCE_COMMANDS } from '../sources/source-commands.ts';
import type { OpenJob } from '../state/open-job.ts';
import { activeJob } from '../state/store.ts';
import { openCommandPalette } from './command-palette.tsx';
import type { Command } from './command.ts';
import { JOB_COMMANDS } from './job-commands.ts';
import { WINDOW_COMMANDS } from './window-commands.ts';

export const useKeyList = create(() => ({ isShown: false }));

export const SHOW_COMMANDS: Command = {
  title: 'Command palette',
  group: 'View',
  keys: ['Mod+K', 'Mod+Shift+P'],
  worksWhileTyping: true,
  run: () => openCommandPalette(offeredCommands(activeJob()).filter((command) => command !== SHOW_COMMANDS)),
};

export const SHOW_KEYS: Command = {
  title: 'List the keys',
  group: 'View',
  keys: ['?'],
  run: () => useKeyList.setState({ isShown: true }),
};

/** Where two that are offered share a key, the first has it. */
export const COMMANDS: readonly Command[] = [
  SHOW_COMMANDS,
  SHOW_KEYS,
  ...Object.values(JOB_COMMANDS),
  ...Object.values(EXPORT_COMMANDS),
  ...MAP_COMMANDS,
  ...SOURCE_COMMANDS,
  ...DATA_COMMANDS,
  ...LINEAGE_COMMANDS,
  ...Object.values(CANVAS_COMMANDS),
  ...ARROW_COMMANDS,
  ...Object.values(WINDOW_COMMANDS),
];

export function offeredCommands(open: OpenJob | undefined): Command[] {
  return COMMANDS.filter(({ isOffered }) => isOffered?.(open) ?? true);
}
