// Switching and ordering the open jobs.

import { Workflow } from 'lucide-react';
import { matching, offerChoices, type Choosing } from '../commands/choosing.ts';
import { attempt } from '../state/dialog.ts';
import { openJob } from '../state/job-files.ts';
import { isUnsaved, nameOf } from '../state/open-job.ts';
import { useStudio } from '../state/store.ts';

function activeIndex(): number {
  const { tabs, activeFile } = useStudio.getState();
  return tabs.findIndex(({ file }) => file === activeFile);
}

export async function stepTab(step: 1 | -1): Promise<void> {
  const { tabs } = useStudio.getState();
  const next = tabs.at((activeIndex() + step) % tabs.length);
  if (next) await openJob(next.file);
}

export function moveTab(file: string, to: number): void {
  useStudio.setState(({ tabs }) => {
    const moved = tabs.filter((open) => open.file === file);
    return { tabs: tabs.filter((open) => open.file !== file).toSpliced(Math.max(0, to), 0, ...moved) };
  });
}

export function shiftTab(step: 1 | -1): void {
  moveTab(useStudio.getState().activeFile ?? '', activeIndex() + step);
}

export function chooseTab(at?: Choosing['at']): void {
  const choices = useStudio.getState().tabs.map((open) => ({
    title: nameOf(open.file),
    icon: <Workflow />,
    detail: isUnsaved(open) ? 'unsaved' : undefined,
    choose: () => attempt(() => openJob(open.file)),
  }));
  offerChoices({
    label: 'Open jobs',
    placeholder: 'Search the open jobs',
    nothingFound: 'No open job has that name.',
    at,
    choicesFor: (query) => matching(choices, query),
  });
}
