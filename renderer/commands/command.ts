import type { OpenJob } from '../state/open-job.ts';

export const GROUPS = ['Job', 'Run', 'Edit', 'Canvas', 'Map', 'Sources', 'Debug', 'View'] as const;

/** An action. The command palette lists it, and its keys start it. */
export interface Command {
  readonly title: string;
  readonly group: (typeof GROUPS)[number];
  /** Such as `Mod+Shift+Z`, `Alt+2` or `F10`, where `Mod` is Ctrl, or Command on a Mac. The first is shown. */
  readonly keys: readonly string[];
  /** Its keys work even while a field has the focus. */
  readonly worksWhileTyping?: boolean;
  /** Its keys work only while the canvas has the focus, or nothing has. */
  readonly needsCanvasFocus?: boolean;
  /** A selector for the elements that have their own use for its keys. */
  readonly yieldsTo?: string;
  /** The browser turns its keys into an event, such as `paste`, and that starts the action. */
  readonly isBrowsersOwn?: boolean;
  /** Without it, the command is always offered. */
  readonly isOffered?: (open: OpenJob | undefined) => boolean;
  readonly run: () => unknown;
}
