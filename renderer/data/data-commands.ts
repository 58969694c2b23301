import type { Command } from '../commands/command.ts';

export const DATA_COMMANDS: readonly Command[] = [];
