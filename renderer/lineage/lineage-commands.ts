import type { Command } from '../commands/command.ts';
import type { OpenJob } from '../state/open-job.ts';
import { activeJob } from '../state/store.ts';
import { showLineage, useLineage } from './lineage-store.ts';

export const LINEAGE_COMMANDS: readonly Command[] = [
  {
    title: 'Show the lineage of the link’s next column',
    group: 'View',
    keys: ['Alt+L'],
    isOffered: (open) => columnsOfSelection(open).length > 0,
    run() {
      const columns = columnsOfSelection(activeJob());
      const { chosen } = useLineage.getState();
      const at = columns.findIndex(({ link, column }) => link === chosen?.link && column === chosen.column);
      const next = columns[(at + 1) % columns.length];
      if (next) showLineage(next.link, next.column);
    },
  },
];

function columnsOfSelection(open: OpenJob | undefined) {
  const [link] = open?.selection.links ?? [];
  if (link === undefined) return [];
  return (open?.outline.links[link]?.columns ?? []).map(({ name }) => ({ link, column: name }));
}
