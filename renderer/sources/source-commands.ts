import type { Command } from '../commands/command.ts';
import { useLessons } from '../lessons/lesson-store.ts';
import { editConnection } from '../project/connection-dialog.tsx';
import { deleteJob, duplicateJob, renameJob } from '../project/job-actions.ts';
import { showSection } from '../project/side-section.tsx';
import { seek } from '../state/editing.ts';
import { activeJob } from '../state/store.ts';
import { chooseFiles } from './adding-files.ts';
import { inferColumns, selectedReader } from './inferring.ts';
import { saveSchema } from './schemas.ts';

function forReader(title: string, keys: string, run: (node: string) => Promise<void>): Command {
  return {
    title,
    group: 'Sources',
    keys: [keys],
    worksWhileTyping: true,
    isOffered: (open) => selectedReader(open) !== undefined,
    run() {
      const node = selectedReader(activeJob());
      return node === undefined ? undefined : run(node);
    },
  };
}

/** A lesson has its guide in place of the project panel. */
const showsProject = () => useLessons.getState().visit === undefined;

function forJob(title: string, keys: string, run: (file: string) => Promise<void>): Command {
  return {
    title,
    group: 'Job',
    keys: [keys],
    isOffered: (open) => open !== undefined && showsProject(),
    run: () => run(activeJob()?.file ?? ''),
  };
}

function inPanel(title: string, keys: string, run: () => void): Command {
  return { title, group: 'Sources', keys: [keys], worksWhileTyping: true, isOffered: showsProject, run };
}

export const SOURCE_COMMANDS: readonly Command[] = [
  { title: 'Add a reader for a file…', group: 'Sources', keys: ['Alt+O'], worksWhileTyping: true, run: chooseFiles },
  inPanel('Browse the data files', 'Alt+B', () => showSection('Data files')),
  inPanel('Add a connection…', 'Alt+K', () => editConnection({})),
  inPanel('Browse the connections', 'Alt+Shift+K', () => showSection('Connections')),
  forJob('Rename the job…', 'Alt+Shift+O', renameJob),
  forJob('Duplicate the job…', 'Alt+Shift+B', duplicateJob),
  forJob('Delete the job…', 'Alt+Shift+G', deleteJob),
  forReader('Infer columns', 'Alt+I', inferColumns),
  forReader('Save the schema…', 'Alt+Shift+I', saveSchema),
  {
    title: 'Edit context variables and environments',
    group: 'Sources',
    keys: ['Alt+G'],
    isOffered: (open) => open?.job !== undefined,
    run: () => seek({ path: ['context'] }),
  },
];
