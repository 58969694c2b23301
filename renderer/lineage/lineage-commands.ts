import type { Command } from '../commands/command.ts';

export const LINEAGE_COMMANDS: readonly Command[] = [];
