import { listenToClipboard } from '../canvas/clipboard.ts';
import { listenForKeys } from '../commands/key-handler.ts';
import { attempt } from '../state/dialog.ts';
import { hasUnkeptEdits } from '../state/drafts.ts';
import { openPath } from '../state/project.ts';
import { perform } from './commands.ts';

export function listenToWindow(): void {
  listenForKeys();
  listenToClipboard();
  // Edits that the server keeps come back at the next start.
  addEventListener('beforeunload', (event) => {
    if (hasUnkeptEdits()) event.preventDefault();
  });
  addEventListener('dragover', refuseStrayFile);
  addEventListener('drop', refuseStrayFile);
  window.millraceDesktop?.onMenuCommand(perform);
}

/** Not before the first project has loaded, which would otherwise replace the one that was asked for. */
export function listenForPaths(): void {
  window.millraceDesktop?.onOpenPath((path) => attempt(() => openPath(path)));
}

/** The browser would open a file that nothing has taken, in place of the studio. */
function refuseStrayFile(event: DragEvent): void {
  if (event.defaultPrevented || !event.dataTransfer?.types.includes('Files')) return;
  event.preventDefault();
  event.dataTransfer.dropEffect = 'none';
}
