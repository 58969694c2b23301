import { create } from 'zustand';
import type { ProjectView } from '../../main/studio/api.ts';
import type { ComponentOutline } from '../../model/outline.ts';
import type { OpenJob } from './open-job.ts';

export type BottomTab = 'problems' | 'data' | 'partitions' | 'compare' | 'run' | 'debug' | 'plan';

interface Studio {
  readonly components: readonly ComponentOutline[];
  /** Absent until the page has loaded it. */
  readonly project?: ProjectView;
  readonly tabs: readonly OpenJob[];
  readonly activeFile?: string;
  readonly bottomTab: BottomTab;
}

export const useStudio = create<Studio>(() => ({ components: [], tabs: [], bottomTab: 'problems' }));

export function useActiveJob(): OpenJob | undefined {
  return useStudio(({ tabs, activeFile }) => tabs.find(({ file }) => file === activeFile));
}

export function useComponents(): readonly ComponentOutline[] {
  return useStudio(({ components }) => components);
}

export function jobInTab(file: string | undefined): OpenJob | undefined {
  return useStudio.getState().tabs.find((open) => open.file === file);
}

export function activeJob(): OpenJob | undefined {
  return jobInTab(useStudio.getState().activeFile);
}

export function projectFolder(): string {
  return useStudio.getState().project?.folder ?? '';
}

export function updateJob(file: string | undefined, update: (open: OpenJob) => Partial<OpenJob>): void {
  useStudio.setState(({ tabs }) => ({
    tabs: tabs.map((open) => (open.file === file ? { ...open, ...update(open) } : open)),
  }));
}

export function updateActiveJob(update: (open: OpenJob) => Partial<OpenJob>): void {
  updateJob(useStudio.getState().activeFile, update);
}

export function showBottomTab(bottomTab: BottomTab): void {
  useStudio.setState({ bottomTab });
}
