import { activeJob } from '../state/store.ts';
import type { Command } from './command.ts';
import { isPlain, isStroke, typesCode } from './keys.ts';
import { offeredCommands } from './registry.ts';
import { start } from './start.ts';

const FIELDS = `input:not([type=checkbox], [type=radio]), textarea, select, [contenteditable]:not([contenteditable=false]),
  .monaco-editor`;
const WIDGETS = '[role=menu], [role=dialog], [role=alertdialog], [role=grid], [role=treegrid], [role=listbox]';

export function listenForKeys(): void {
  // Capturing comes before Monaco, which has its own use for Ctrl+Enter.
  addEventListener('keydown', onKey, { capture: true });
}

function onKey(event: KeyboardEvent): void {
  if (event.isComposing || document.querySelector('dialog:modal')) return;
  const command = offeredCommands(activeJob()).find((candidate) =>
    candidate.keys.some((keys) => isStroke(event, keys) && reaches(event, candidate, keys)),
  );
  if (command === undefined) return;
  event.preventDefault();
  event.stopPropagation();
  start(command);
}

/** Whether the focused element leaves these keys to the command. */
function reaches(event: KeyboardEvent, command: Command, keys: string): boolean {
  const isIn = (selector: string) => event.target instanceof Element && event.target.closest(selector) !== null;
  if (command.yieldsTo !== undefined && isIn(command.yieldsTo)) return false;
  if (command.needsCanvasFocus && event.target !== document.body && !isIn('.canvas')) return false;
  if (isPlain(keys)) return !isIn(FIELDS) && !isIn(WIDGETS);
  return !isIn(FIELDS) || (command.worksWhileTyping === true && !typesCode(event));
}
