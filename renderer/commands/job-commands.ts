import { perform } from '../app/commands.ts';
import { redo, undo } from '../state/editing.ts';
import type { OpenJob } from '../state/open-job.ts';
import type { Command } from './command.ts';

const ON_A_JOB = { worksWhileTyping: true, isOffered: (open: OpenJob | undefined) => open !== undefined };

/** Text in these is not in the job yet, so they keep their own history. */
const HISTORY = { ...ON_A_JOB, group: 'Edit', yieldsTo: '.monaco-editor, [data-draft], [type=search]' } as const;

export const JOB_COMMANDS = {
  save: { ...ON_A_JOB, title: 'Save', group: 'Job', keys: ['Mod+S'], run: () => perform('save') },
  check: { ...ON_A_JOB, title: 'Check the job', group: 'Job', keys: ['Mod+Shift+B'], run: () => perform('check') },
  run: { ...ON_A_JOB, title: 'Run', group: 'Run', keys: ['Mod+Enter'], run: () => perform('run') },
  stop: { ...ON_A_JOB, title: 'Stop', group: 'Run', keys: ['Mod+.'], run: () => perform('stop') },
  undo: { ...HISTORY, title: 'Undo', keys: ['Mod+Z'], run: undo },
  redo: { ...HISTORY, title: 'Redo', keys: ['Mod+Shift+Z', 'Mod+Y'], run: redo },
} satisfies Record<string, Command>;
