import { applies, schemaAt, type NodeSettings } from '../applying-settings.ts';
import type { SettingPath } from '../diagnostic.ts';
import type { Job } from '../job.ts';
import { setSetting } from './settings.ts';

/** Sets a setting, and removes those beside it that then do not apply. */
export function setChoice(job: Job, node: string, known: NodeSettings, path: SettingPath, choice: unknown): Job {
  const chosen = setSetting(job, node, path, choice);
  const owner = path.slice(0, -1);
  return Object.keys(schemaAt(known.schema, owner)?.properties ?? {})
    .filter((key) => !applies({ ...known, values: chosen.nodes[node] }, [...owner, key]))
    .reduce((edited, key) => setSetting(edited, node, [...owner, key], undefined), chosen);
}
