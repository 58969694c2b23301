import type { Command } from '../commands/command.ts';

export const MAP_COMMANDS: readonly Command[] = [];
