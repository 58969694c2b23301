import { commitFocusedName } from '../app/commands.ts';
import { attempt } from '../state/dialog.ts';
import type { Command } from './command.ts';
import { describeKeys } from './keys.ts';

/** Runs a command, and tells the user if it fails. */
export function start(command: Command): void {
  commitFocusedName();
  attempt(async () => await command.run());
}

/** A tooltip: `Save (Ctrl+S)`. */
export function tipOf({ title, keys: [keys] }: Command): string {
  return keys === undefined ? title : `${title} (${describeKeys(keys)})`;
}
