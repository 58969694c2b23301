// Keys, native menus and window events, each bound to the action that a button also has.

import type { MenuCommand } from '../../model/desktop-bridge.ts';
import { checkNow } from '../state/checking.ts';
import { attempt, useDialog } from '../state/dialog.ts';
import { deleteSelection, redo, undo } from '../state/editing.ts';
import { newJob, reloadChangedJobs, saveActiveJob } from '../state/job-files.ts';
import { useManual } from '../state/manual.ts';
import { isUnsaved } from '../state/open-job.ts';
import { openPath } from '../state/project.ts';
import { runActiveJob, stopActiveJob } from '../state/running.ts';
import { activeJob, useStudio } from '../state/store.ts';

const COMMANDS: Record<MenuCommand, () => Promise<unknown>> = {
  'new-job': newJob,
  save: saveActiveJob,
  check: checkNow,
  run: runActiveJob,
  stop: stopActiveJob,
};

/** With Ctrl, or with Command on a Mac. */
const COMMAND_KEYS: Partial<Record<string, MenuCommand>> = { s: 'save', enter: 'run', '.': 'stop' };

export function perform(command: MenuCommand): void {
  if (useDialog.getState().question) return;
  commitFocusedName();
  attempt(COMMANDS[command]);
}

export function listenForCommands(): void {
  // Capturing comes before Monaco, which has its own use for Ctrl+Enter.
  addEventListener('keydown', onKey, { capture: true });
  addEventListener('focus', () => void reloadChangedJobs());
  addEventListener('beforeunload', (event) => {
    if (useStudio.getState().tabs.some(isUnsaved)) event.preventDefault();
  });
  window.millraceDesktop?.onMenuCommand(perform);
}

/** Not before the first project has loaded, which would otherwise replace the one that was asked for. */
export function listenForPaths(): void {
  window.millraceDesktop?.onOpenPath((path) => attempt(() => openPath(path)));
}

function onKey(event: KeyboardEvent): void {
  const action = useDialog.getState().question || useManual.getState().place ? undefined : actionFor(event);
  if (action === undefined) return;
  event.preventDefault();
  event.stopPropagation();
  action();
}

function actionFor(event: KeyboardEvent): (() => void) | undefined {
  const key = event.key.toLowerCase();
  const isIn = (selector: string) => event.target instanceof Element && event.target.closest(selector) !== null;
  if (!event.ctrlKey && !event.metaKey) {
    const isOnCanvas = activeJob()?.view === 'canvas' && !isIn('input, textarea, select, .inspector, [role=menu]');
    return isOnCanvas && (key === 'delete' || key === 'backspace') ? deleteSelection : undefined;
  }
  const command = COMMAND_KEYS[key];
  if (command) return () => perform(command);
  if (isIn('.monaco-editor, [data-draft], [type=search]')) return undefined;
  if (key === 'z') return event.shiftKey ? redo : undo;
  return key === 'y' ? redo : undefined;
}

/** A name takes effect when its field is left, and a command should see it. */
function commitFocusedName(): void {
  const focused = document.activeElement;
  if (focused instanceof HTMLElement && focused.matches('[data-draft]')) focused.blur();
}
