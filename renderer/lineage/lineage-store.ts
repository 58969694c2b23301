import { parseResponse } from 'hono/client';
import { create } from 'zustand';
import type { Lineage, LinkColumn } from '../../model/lineage.ts';
import { referencesApi } from '../state/api.ts';
import { renamesFollowed } from '../state/consequences.ts';
import { attempt } from '../state/dialog.ts';
import { activeJob, projectFolder, useStudio } from '../state/store.ts';

/** `lit` is the lineage of `chosen`, in the active job. */
export const useLineage = create<{ lit?: Lineage; chosen?: LinkColumn }>(() => ({}));

let asked = 0;

export function showLineage(link: string, column: string): void {
  attempt(() => light({ link, column }));
}

export function clearLineage(): void {
  asked++;
  useLineage.setState({ lit: undefined, chosen: undefined });
}

async function light(chosen: LinkColumn): Promise<void> {
  const serial = ++asked;
  // A job that is half renamed has errors, which would hide the column.
  await renamesFollowed();
  const open = activeJob();
  if (open?.job === undefined) {
    clearLineage();
    return;
  }
  const lit = await parseResponse(
    referencesApi.lineage.$post({ json: { folder: projectFolder(), file: open.file, text: open.text, ...chosen } }),
  );
  if (serial !== asked || activeJob()?.file !== open.file) return;
  if (lit.nodes.length === 0) clearLineage();
  else useLineage.setState({ lit, chosen });
}

// It follows the edits of its job, and ends with its column or when another job comes forward.
useStudio.subscribe((now, before) => {
  const { lit, chosen } = useLineage.getState();
  if (lit === undefined || chosen === undefined) return;
  const checked = ({ tabs, activeFile }: typeof now) => tabs.find(({ file }) => file === activeFile)?.checkedText;
  if (now.activeFile !== before.activeFile || now.project?.folder !== before.project?.folder) clearLineage();
  else if (checked(now) !== checked(before)) light(chosen).catch(clearLineage);
});
