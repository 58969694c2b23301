import type { Command } from '../commands/command.ts';
import { editConnection } from '../project/connection-dialog.tsx';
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

export const SOURCE_COMMANDS: readonly Command[] = [
  { title: 'Add a reader for a file…', group: 'Sources', keys: ['Alt+O'], run: chooseFiles },
  { title: 'Browse the data files', group: 'Sources', keys: ['Alt+B'], run: () => showSection('Data files') },
  { title: 'Add a connection…', group: 'Sources', keys: ['Alt+K'], run: () => editConnection({}) },
  { title: 'Browse the connections', group: 'Sources', keys: ['Alt+Shift+K'], run: () => showSection('Connections') },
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
