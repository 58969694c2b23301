import { focusCentre, focusPanel, togglePanel } from '../app/panels.ts';
import { switchTheme } from '../app/theme.ts';
import { mapInEditor } from '../map-editor/opening.ts';
import { returnToManual } from '../state/manual.ts';
import type { OpenJob } from '../state/open-job.ts';
import { useStudio } from '../state/store.ts';
import { chooseTab, shiftTab, stepTab } from '../top-bar/tabs.tsx';
import type { Command } from './command.ts';

const ANYWHERE = { group: 'View', worksWhileTyping: true } as const;
const hasPanels = (open: OpenJob | undefined) => open === undefined || mapInEditor(open) === undefined;
const SIDE = { ...ANYWHERE, isOffered: hasPanels };
const BESIDE_A_JOB = { ...ANYWHERE, isOffered: (open: OpenJob | undefined) => open !== undefined && hasPanels(open) };
const VIEW = { ...ANYWHERE, isOffered: (open: OpenJob | undefined) => open?.job !== undefined };
const TABS = { ...ANYWHERE, group: 'Job', isOffered: () => useStudio.getState().tabs.length > 1 } as const;

export const WINDOW_COMMANDS = {
  toProject: { ...SIDE, title: 'Go to the project panel', keys: ['Alt+1'], run: () => focusPanel('side') },
  toCanvas: { ...VIEW, title: 'Go to the canvas', keys: ['Alt+2'], run: () => focusCentre('canvas') },
  toInspector: { ...BESIDE_A_JOB, title: 'Go to the inspector', keys: ['Alt+3'], run: () => focusPanel('inspector') },
  toBottom: { ...BESIDE_A_JOB, title: 'Go to the bottom panel', keys: ['Alt+4'], run: () => focusPanel('bottom') },
  toCode: { ...VIEW, title: 'Show the generated code', keys: ['Alt+5'], run: () => focusCentre('code') },
  toJson: { ...VIEW, title: 'Show the job’s JSON', keys: ['Alt+6'], run: () => focusCentre('json') },
  side: { ...SIDE, title: 'Show or hide the project panel', keys: ['Mod+B'], run: () => togglePanel('side') },
  inspector: {
    ...BESIDE_A_JOB,
    title: 'Show or hide the inspector',
    keys: ['Mod+I'],
    yieldsTo: '.monaco-editor',
    run: () => togglePanel('inspector'),
  },
  bottom: {
    ...BESIDE_A_JOB,
    title: 'Show or hide the bottom panel',
    keys: ['Mod+J'],
    run: () => togglePanel('bottom'),
  },
  manual: { ...ANYWHERE, title: 'Open the manual', keys: ['F1'], run: returnToManual },
  theme: { ...ANYWHERE, title: 'Switch between light and dark', keys: ['Mod+Shift+D'], run: switchTheme },
  tabs: { ...TABS, title: 'List the open jobs', keys: ['Alt+7'], run: () => chooseTab() },
  previousTab: { ...TABS, title: 'Previous tab', keys: ['Alt+8', 'Mod+PageUp'], run: () => stepTab(-1) },
  nextTab: { ...TABS, title: 'Next tab', keys: ['Alt+9', 'Mod+PageDown'], run: () => stepTab(1) },
  tabLeft: { ...TABS, title: 'Move the tab left', keys: ['Alt+Shift+8'], run: () => shiftTab(-1) },
  tabRight: { ...TABS, title: 'Move the tab right', keys: ['Alt+Shift+9'], run: () => shiftTab(1) },
} satisfies Record<string, Command>;
