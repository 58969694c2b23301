// Renames that the rest of the job follows. Each is one step for undo.

import type { SettingPath } from '../../model/diagnostic.ts';
import { setSetting } from '../../model/edits/settings.ts';
import { renameVariable } from '../../model/edits/variables.ts';
import { editJob } from './editing.ts';

/** For a setting marked `name`: a column that the node declares, or a map's variable. */
export function renameSetting(node: string, path: SettingPath, to: string): void {
  editJob((job) => setSetting(job, node, path, to));
}

export function renameContextVariable(from: string, to: string): void {
  editJob((job) => renameVariable(job, from, to));
}
