// The actions that the native menus have too.

import type { MenuCommand } from '../../model/desktop-bridge.ts';
import { startImport } from '../import/importing.ts';
import { checkNow } from '../state/checking.ts';
import { attempt, useDialog } from '../state/dialog.ts';
import { newJob, saveActiveJob } from '../state/job-files.ts';
import { runActiveJob, stopActiveJob } from '../state/running.ts';

const ACTIONS: Record<MenuCommand, () => Promise<unknown>> = {
  'new-job': newJob,
  'import-talend': startImport,
  save: saveActiveJob,
  check: checkNow,
  run: runActiveJob,
  stop: stopActiveJob,
};

export function perform(command: MenuCommand): void {
  if (useDialog.getState().question) return;
  commitFocusedName();
  attempt(ACTIONS[command]);
}

/** A name takes effect when its field is left, and a command should see it. */
export function commitFocusedName(): void {
  const focused = document.activeElement;
  if (focused instanceof HTMLElement && focused.matches('[data-draft]')) focused.blur();
}
