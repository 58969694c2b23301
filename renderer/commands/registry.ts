import { CANVAS_COMMANDS } from '../canvas/canvas-commands.ts';
import { DATA_COMMANDS } from '../data/data-commands.ts';
import { LINEAGE_COMMANDS } from '../lineage/lineage-commands.ts';
import { MAP_COMMANDS } from '../map-editor/map-commands.ts';
import { SOURCE_COMMANDS } from '../sources/source-commands.ts';
import type { OpenJob } from '../state/open-job.ts';
import type { Command } from './command.ts';
import { JOB_COMMANDS } from './job-commands.ts';

/** Where two that are offered share a key, the first has it. */
export const COMMANDS: readonly Command[] = [
  ...Object.values(JOB_COMMANDS),
  ...MAP_COMMANDS,
  ...SOURCE_COMMANDS,
  ...DATA_COMMANDS,
  ...LINEAGE_COMMANDS,
  ...Object.values(CANVAS_COMMANDS),
];

export function offeredCommands(open: OpenJob | undefined): Command[] {
  return COMMANDS.filter(({ isOffered }) => isOffered?.(open) ?? true);
}
