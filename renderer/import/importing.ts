import { parseResponse } from 'hono/client';
import { create } from 'zustand';
import type { FinishedImport, ImportApi } from '../../main/studio/import-api.ts';
import type { PathMapping } from '../../model/talend-import.ts';
import { refreshSources } from '../sources/source-store.ts';
import { clientOf } from '../state/api.ts';
import { attempt } from '../state/dialog.ts';
import { refreshJobList, reloadChangedJobs } from '../state/disk.ts';
import { seek } from '../state/editing.ts';
import { openJob, returnToProject } from '../state/job-files.ts';
import { projectFolder } from '../state/store.ts';

const importApi = clientOf<ImportApi>('api/import');

interface Importing {
  readonly isOpen: boolean;
  /** The last import stays at hand, since its report is a list to work through. */
  readonly last?: FinishedImport & { readonly folder: string };
}

export const useImporting = create<Importing>(() => ({ isOpen: false }));

export async function startImport(): Promise<void> {
  if (!(await returnToProject())) return;
  useImporting.setState(({ last }) => ({ isOpen: true, last: last?.folder === projectFolder() ? last : undefined }));
}

export function closeImport(): void {
  useImporting.setState({ isOpen: false });
}

export function showImported(file: string, node: string | undefined): void {
  closeImport();
  attempt(async () => {
    await openJob(file);
    if (node !== undefined) seek({ node });
  });
}

export function lookAt(source: string) {
  return parseResponse(importApi.look.$post({ json: { folder: projectFolder(), source } }));
}

/** Gives what is in the way, if nothing was written. */
export async function importJobs(request: { source: string; out: string; mappings: PathMapping[]; replace: boolean }) {
  const folder = projectFolder();
  const { finished, differing } = await parseResponse(importApi.write.$post({ json: { folder, ...request } }));
  if (finished === undefined) return differing;
  await Promise.all([refreshJobList(), refreshSources(), reloadChangedJobs()]);
  useImporting.setState({ isOpen: true, last: { ...finished, folder } });
  return undefined;
}
