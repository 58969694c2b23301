import { offerNodes } from '../canvas/adding.tsx';
import { showsCanvas } from '../canvas/drawn.ts';
import { activeJob } from '../state/store.ts';
import type { Command } from './command.ts';
import { isFocusIn, isFocusOnCanvas, isTyping, ownsPlainKeys } from './focus.ts';
import { isPlain, isStroke, typedBy, typesCode } from './keys.ts';
import { offeredCommands } from './registry.ts';
import { start } from './start.ts';

export function listenForKeys(): void {
  // Capturing comes before Monaco, which has its own use for Ctrl+Enter.
  addEventListener('keydown', onKey, { capture: true });
}

function onKey(event: KeyboardEvent): void {
  const action = event.isComposing || document.querySelector('dialog:modal') ? undefined : actionFor(event);
  if (action === undefined) return;
  event.preventDefault();
  event.stopPropagation();
  action();
}

function actionFor(event: KeyboardEvent): (() => void) | undefined {
  const open = activeJob();
  const command = offeredCommands(open).find((candidate) =>
    candidate.keys.some((keys) => isStroke(event, keys) && reaches(event, candidate, keys)),
  );
  if (command) return command.isBrowsersOwn ? undefined : () => start(command);
  const letter = event.altKey ? '' : (typedBy(event) ?? '');
  const addsNode = /\p{L}/u.test(letter) && showsCanvas(open) && isFocusOnCanvas() && !ownsPlainKeys();
  return addsNode ? () => offerNodes(letter) : undefined;
}

/** Whether the focused element leaves these keys to the command. */
function reaches(event: KeyboardEvent, command: Command, keys: string): boolean {
  if (command.yieldsTo !== undefined && isFocusIn(command.yieldsTo)) return false;
  if (command.needsCanvasFocus && !isFocusOnCanvas()) return false;
  if (isPlain(keys)) return !ownsPlainKeys();
  return !isTyping() || (command.worksWhileTyping === true && !typesCode(event));
}
