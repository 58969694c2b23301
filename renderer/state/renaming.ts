// Renames that the rest of the job follows. Each is one step for undo.

import type { SettingPath } from '../../model/diagnostic.ts';
import { renameInActiveJob } from './editing.ts';

/** For a setting marked `name`: a column that the node declares, or a map's variable. */
export function renameSetting(node: string, path: SettingPath, to: string, corrects = false): void {
  renameInActiveJob({ kind: 'setting', node, path, to, corrects });
}

export function renameContextVariable(from: string, to: string): void {
  renameInActiveJob({ kind: 'context', from, to });
}
