// Which panels are collapsed, and how the keyboard moves between them.

import { flushSync } from 'react-dom';
import { create } from 'zustand';
import { focusCanvas } from '../canvas/view.ts';
import { isFocusIn } from '../commands/focus.ts';
import type { View } from '../state/open-job.ts';
import { preferences } from '../state/preferences.ts';
import { activeJob, updateActiveJob, useStudio } from '../state/store.ts';

export type PanelName = 'side' | 'inspector' | 'bottom' | 'minimap';

/** What takes the focus in each panel: the first selector that finds something. */
const ENTRIES = {
  side: ['[aria-current=true]', 'button, input'],
  inspector: [
    '.inspector-body :is(input, textarea, select, button):enabled:not(.component-links *)',
    'input, textarea, select',
    'button',
  ],
  bottom: ['[role=tab][data-state=active]', 'button'],
};

const keyOf = (panel: PanelName) => `${panel}-panel`;

/** The user's choices. The minimap has none at first, and then shows only for a large job. */
export const usePanels = create<Partial<Record<PanelName, boolean>>>(() => ({}));

export function restorePanels(): void {
  for (const panel of ['side', 'inspector', 'bottom', 'minimap'] as const) {
    const kept = preferences.getItem(keyOf(panel));
    if (kept !== null) usePanels.setState({ [panel]: kept === 'shown' });
  }
  // Whatever turns to a tab of the bottom panel, as a run does, has something to show there.
  useStudio.subscribe((now, before) => {
    const isRunning = ({ tabs }: typeof now) => tabs.some(({ run }) => run?.status === 'running');
    if (now.bottomTab !== before.bottomTab || (isRunning(now) && !isRunning(before))) showPanel('bottom', true);
  });
}

export function showPanel(panel: PanelName, isShown: boolean): void {
  if ((usePanels.getState()[panel] ?? (panel === 'minimap' ? undefined : true)) === isShown) return;
  preferences.setItem(keyOf(panel), isShown ? 'shown' : 'hidden');
  usePanels.setState({ [panel]: isShown });
}

export function togglePanel(panel: keyof typeof ENTRIES): void {
  if (isFocusIn(`#${panel}`)) focusCanvas();
  showPanel(panel, usePanels.getState()[panel] === false);
}

export function focusPanel(panel: keyof typeof ENTRIES): void {
  flushSync(() => showPanel(panel, true));
  const found = ENTRIES[panel].map((entry) => document.getElementById(panel)?.querySelector<HTMLElement>(entry));
  found.find(Boolean)?.focus();
}

export function focusCentre(view: View): void {
  if (activeJob()?.job === undefined) return;
  flushSync(() => updateActiveJob(() => ({ view, editedMap: undefined, gesture: undefined, sought: undefined })));
  if (view === 'canvas') focusCanvas();
  else document.querySelector<HTMLElement>('.view-switch [data-state=active]')?.focus();
}
