// Keeps the store's components up with the project of the active job.

import { parseResponse } from 'hono/client';
import { create } from 'zustand';
import type { ComponentOutline } from '../../model/outline.ts';
import { NO_OWN_COMPONENTS, type OwnComponents } from '../../model/own-component.ts';
import { api } from './api.ts';
import { projectFolder, useStudio } from './store.ts';

export const useOwnComponents = create<OwnComponents>(() => NO_OWN_COMPONENTS);

let builtIn: readonly ComponentOutline[] = [];
let asked = 0;

export function watchComponents(components: readonly ComponentOutline[]): void {
  builtIn = components;
  useStudio.setState({ components });
  useStudio.subscribe((now, before) => {
    if (now.activeFile !== before.activeFile || now.project?.folder !== before.project?.folder)
      void refreshOwnComponents();
  });
}

export async function refreshOwnComponents(): Promise<void> {
  const [serial, file] = [++asked, useStudio.getState().activeFile];
  if (file === undefined) return;
  // If the server has gone, Check and Save say so.
  const json = { folder: projectFolder(), file };
  const own = await parseResponse(api['own-components'].$post({ json })).catch(() => undefined);
  if (own === undefined || serial !== asked) return;
  // A new list would draw every node again.
  if (JSON.stringify(own) === JSON.stringify(useOwnComponents.getState())) return;
  useOwnComponents.setState(own);
  useStudio.setState({ components: [...builtIn, ...own.outlines] });
}
