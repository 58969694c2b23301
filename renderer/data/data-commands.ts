import type { Command } from '../commands/command.ts';
import { DEBUG_COMMANDS } from '../debug/debug-commands.ts';
import { showRunView } from '../run/run-store.ts';
import type { OpenJob } from '../state/open-job.ts';
import { activeJob, showBottomTab } from '../state/store.ts';
import { readRows, toggleProfile } from './data-store.ts';
import { showRecorder } from './recording.ts';

const ON_A_JOB = {
  group: 'Run',
  worksWhileTyping: true,
  isOffered: (open: OpenJob | undefined) => open?.job !== undefined && open.editedMap === undefined,
} as const;

export const DATA_COMMANDS: readonly Command[] = [
  { ...ON_A_JOB, title: 'Show the rows of the selection', keys: ['Alt+P'], run: () => readRows() },
  { ...ON_A_JOB, title: 'Read a larger sample', keys: ['Shift+F7'], run: () => readRows('larger') },
  {
    ...ON_A_JOB,
    title: 'Show or hide the column profile',
    keys: ['Shift+F6'],
    run() {
      showBottomTab('data');
      toggleProfile();
    },
  },
  {
    ...ON_A_JOB,
    title: 'Record a test',
    keys: ['Alt+R'],
    run() {
      showBottomTab('data');
      showRecorder(activeJob()?.file);
    },
  },
  { ...ON_A_JOB, title: 'Show earlier runs', keys: ['Alt+H'], run: () => showRunView('history') },
  ...Object.values(DEBUG_COMMANDS),
];
