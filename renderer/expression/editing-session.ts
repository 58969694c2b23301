import type { SettingPath } from '../../model/diagnostic.ts';

/** How the user left an expression: by Enter, Tab, Shift+Tab or Escape, or by moving the focus elsewhere. */
export type Leaving = 'enter' | 'next' | 'previous' | 'cancel' | 'blur';

/** The expression that the shared editor is lent to. */
export interface EditingSession {
  readonly node: string;
  readonly path: SettingPath;
  readonly label: string;
  readonly onText: (text: string) => void;
  readonly onLeave: (how: Leaving) => void;
  /** Asks for the first repair of its fault. */
  readonly onRepair: () => void;
}
