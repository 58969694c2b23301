import type { Command } from '../commands/command.ts';

export const SOURCE_COMMANDS: readonly Command[] = [];
