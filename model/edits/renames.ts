// A rename has two parts. The name itself changes at once. What reads it follows, as the compiler finds it.

import { z } from 'zod';
import type { SettingPath } from '../diagnostic.ts';
import type { Job, JobLink } from '../job.ts';
import type { ComponentOutline } from '../outline.ts';
import { renameLink } from './links.ts';
import { renameNode } from './nodes.ts';
import { withSection } from './sections.ts';
import { textAt, valueAt } from './setting-values.ts';
import { setSetting } from './settings.ts';
import { setTriggerCondition } from './triggers.ts';
import { renameVariable } from './variables.ts';

export const renameSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('link'), from: z.string(), to: z.string() }),
  z.object({ kind: z.literal('node'), from: z.string(), to: z.string() }),
  z.object({ kind: z.literal('context'), from: z.string(), to: z.string() }),
  /** Of a setting marked `name`. */
  z.object({
    kind: z.literal('setting'),
    node: z.string(),
    path: z.array(z.union([z.string(), z.int()])).readonly(),
    to: z.string(),
    /** Of a reader's column: its source has the new name, and not the old one. */
    corrects: z.boolean().optional(),
  }),
]);

export type Rename = z.infer<typeof renameSchema>;

export type Consequence =
  | { readonly node: string; readonly path: SettingPath; readonly before?: unknown; readonly after?: unknown }
  | { readonly link: string; readonly before: JobLink; readonly after: JobLink }
  /** Of a trigger's condition. */
  | { readonly trigger: number; readonly before: string; readonly after: string };

export function withNewName(job: Job, components: readonly ComponentOutline[], rename: Rename): Job {
  if (rename.kind === 'link') return renameLink(job, components, rename.from, rename.to);
  if (rename.kind === 'node') return renameNode(job, rename.from, rename.to);
  if (rename.kind === 'context') return renameVariable(job, rename.from, rename.to);
  return setSetting(job, rename.node, rename.path, rename.to);
}

export function hasNewName(job: Job, rename: Rename): boolean {
  if (rename.kind === 'setting') return textAt(job.nodes[rename.node], rename.path) === rename.to;
  return Object.hasOwn({ link: job.links, node: job.nodes, context: job.context }[rename.kind] ?? {}, rename.to);
}

/** Whatever the user has edited in the meantime is left as they made it. */
export function withConsequences(job: Job, consequences: readonly Consequence[]): Job {
  return consequences.reduce((edited, change) => {
    if ('trigger' in change) {
      const isUnedited = edited.triggers?.[change.trigger]?.condition === change.before;
      return isUnedited ? setTriggerCondition(edited, change.trigger, change.after) : edited;
    }
    const now = 'link' in change ? edited.links?.[change.link] : valueAt(edited.nodes[change.node], change.path);
    if (JSON.stringify(now) !== JSON.stringify(change.before)) return edited;
    return 'link' in change
      ? withSection(edited, 'links', { ...edited.links, [change.link]: change.after })
      : setSetting(edited, change.node, change.path, change.after);
  }, job);
}
