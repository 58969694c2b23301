import { Columns3, MoveRight, StickyNote } from 'lucide-react';
import { componentOf } from '../../model/edits/link-lists.ts';
import { searchJob, type Match } from '../../model/job-search.ts';
import { offerChoices } from '../commands/choosing.ts';
import { ComponentIcon } from '../controls/component-icon.tsx';
import { drawn } from './drawn.ts';
import { goTo } from './selecting.ts';

const ICONS = new Map([
  ['link', <MoveRight />],
  ['column', <Columns3 />],
  ['note', <StickyNote />],
]);

/** How much of a long text is shown before what was found. */
const LEAD_IN = 24;

export function offerFind(): void {
  const now = drawn();
  if (now === undefined) return;
  const { job, open, components } = now;
  const iconOf = ({ kind, place }: Match) =>
    ICONS.get(kind) ?? <ComponentIcon component={componentOf(job, components, place.node ?? '')} />;
  offerChoices({
    label: 'Find in the job',
    placeholder: 'Find a name, a component, a setting or a column',
    nothingFound: 'The job has no such text.',
    choicesFor: (query) =>
      searchJob(job, open.outline, components, query)
        .filter(({ kind }) => query.trim() !== '' || kind === 'node')
        .map((match) => {
          const start = match.text.toLowerCase().indexOf(query.trim().toLowerCase()) - LEAD_IN;
          const title = start > 0 ? `…${match.text.slice(start)}` : match.text;
          return { title, detail: match.where, icon: iconOf(match), choose: () => goTo(match.place) };
        }),
  });
}
