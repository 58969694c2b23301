// What the fields of a node's form do to the job.

import { formatPath, type SettingPath } from '../../model/diagnostic.ts';
import { setChoice } from '../../model/edits/choices.ts';
import { withColumnsAndCells } from '../../model/edits/fixed-rows.ts';
import { componentOf } from '../../model/edits/link-lists.ts';
import { itemsOf, valueAt } from '../../model/edits/setting-values.ts';
import { setSetting, withColumnType } from '../../model/edits/settings.ts';
import { editJob } from '../state/editing.ts';
import type { Form } from './form.ts';
import { isCellTable } from './schema-reading.ts';

export function changeSetting(node: string, path: SettingPath, value: unknown): void {
  editJob((job) => setSetting(job, node, path, value));
}

/** As `changeSetting`, but undone together with the keys before it. */
export function typeSetting(node: string, path: SettingPath, value: unknown): void {
  editJob((job) => setSetting(job, node, path, value), { gesture: formatPath([node, ...path]) });
}

/** Changes a list as it is now, which may be newer than what is drawn. */
export function changeList(
  node: string,
  path: SettingPath,
  change: (items: readonly unknown[]) => readonly unknown[],
  isRequired: boolean,
): void {
  editJob((job, components) => {
    const items = change(itemsOf(valueAt(job.nodes[node], path)));
    const rows = componentOf(job, components, node)?.settings.properties?.rows;
    if (path.join() === 'columns' && isCellTable(rows ?? {})) return withColumnsAndCells(job, node, items);
    return setSetting(job, node, path, items.length > 0 || isRequired ? items : undefined);
  });
}

export function setColumnType(node: string, column: SettingPath, type: string): void {
  editJob((job) => setSetting(job, node, column, withColumnType(valueAt(job.nodes[node], column), type)));
}

/** For a setting marked `resets`. */
export function resetTo({ node, settings }: Form, path: SettingPath, choice: string | undefined): void {
  editJob((job) => setChoice(job, node, settings, path, choice));
}
