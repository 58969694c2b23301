import { Info, TriangleAlert, X } from 'lucide-react';
import { useState } from 'react';
import { withAnswer } from '../../model/edits/readers.ts';
import { itemsOf, textAt } from '../../model/edits/setting-values.ts';
import type { Answer, InferenceNote } from '../../model/inference.ts';
import type { JobNode } from '../../model/job.ts';
import { IconButton } from '../controls/icon-button.tsx';
import { editJob } from '../state/editing.ts';
import type { OpenJob } from '../state/open-job.ts';
import { SourceMessage } from './source-message.tsx';
import { notesKey, setNotes, useSources } from './source-store.ts';

const MOST_SHOWN = 3;

/** What inference could not settle, with a button for each answer, and then what it decided. */
export function InferenceNotes({ open, node }: { open: OpenJob; node: string }) {
  const key = notesKey(open, node);
  const notes = useSources((sources) => sources.notes[key]) ?? [];
  const [showsAll, setShowsAll] = useState(false);
  const sorted = notes
    .filter((note) => !isFollowed(note, open.job?.nodes[node]))
    .toSorted((a, b) => Number(b.kind === 'doubt') - Number(a.kind === 'doubt'));
  if (sorted.length === 0) return null;
  // A last note takes no more room than the button that would show it.
  const shown = showsAll || sorted.length === MOST_SHOWN + 1 ? sorted : sorted.slice(0, MOST_SHOWN);
  const dismiss = (note: InferenceNote) =>
    setNotes(
      key,
      notes.filter((other) => other !== note),
    );
  const answer = (note: InferenceNote, chosen: Answer) => {
    // A file has one decimal mark, so one answer settles every column that asks for it.
    const settled = notes.flatMap((other) => {
      const same =
        other === note ? chosen : chosen.settings && other.answers?.find(({ label }) => label === chosen.label);
      return same ? [{ other, same }] : [];
    });
    editJob((job) => settled.reduce((now, { other, same }) => withAnswer(now, node, other.column ?? '', same), job));
    setNotes(
      key,
      notes.filter((one) => !settled.some(({ other }) => other === one)),
    );
  };
  return (
    <ul className="inference-notes" aria-label="Notes on the columns">
      {shown.map((note) => (
        <li key={note.message} data-tone={note.kind === 'doubt' ? 'warning' : 'remark'}>
          {note.kind === 'doubt' ? <TriangleAlert /> : <Info />}
          <div className="grow">
            <SourceMessage text={note.answers?.length ? firstSentence(note.message) : note.message} />
            <div className="answers">
              {note.answers?.map((one) => (
                <button key={one.label} className="button" title={one.column.format} onClick={() => answer(note, one)}>
                  {one.label}
                </button>
              ))}
            </div>
          </div>
          <IconButton icon={X} label="Dismiss this note" onClick={() => dismiss(note)} />
        </li>
      ))}
      {shown.length < sorted.length && (
        <li>
          <button className="link-button" onClick={() => setShowsAll(true)}>
            Show {sorted.length - shown.length} more
          </button>
        </li>
      )}
    </ul>
  );
}

/** Whether the user has given the column, by hand, the type that a remark offers. */
function isFollowed({ kind, column, answers = [] }: InferenceNote, reader: JobNode | undefined): boolean {
  const meant = itemsOf(reader?.columns).find((item) =>
    [textAt(item, ['name']), textAt(item, ['from'])].includes(column),
  );
  return kind === 'remark' && answers.some((answer) => answer.column.type === textAt(meant, ['type']));
}

/** The rest names the settings that the buttons make. */
function firstSentence(message: string): string {
  return message.replace(/\. (Set|To read) .*$/s, '.');
}
