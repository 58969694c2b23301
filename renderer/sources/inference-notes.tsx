import { Info, TriangleAlert, X } from 'lucide-react';
import { useState } from 'react';
import { withAnswer } from '../../model/edits/readers.ts';
import type { Answer, InferenceNote } from '../../model/inference.ts';
import { IconButton } from '../controls/icon-button.tsx';
import { Message } from '../controls/message.tsx';
import { editJob } from '../state/editing.ts';
import type { OpenJob } from '../state/open-job.ts';
import { notesKey, setNotes, useSources } from './source-store.ts';

const MOST_SHOWN = 3;

/** What inference could not settle, with a button for each answer, and then what it decided. */
export function InferenceNotes({ open, node }: { open: OpenJob; node: string }) {
  const key = notesKey(open, node);
  const notes = useSources((sources) => sources.notes[key]) ?? [];
  const [showsAll, setShowsAll] = useState(false);
  if (notes.length === 0) return null;
  const sorted = notes.toSorted((a, b) => Number(b.kind === 'doubt') - Number(a.kind === 'doubt'));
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
      {sorted.slice(0, showsAll ? undefined : MOST_SHOWN).map((note) => (
        <li key={note.message} data-tone={note.kind === 'doubt' ? 'warning' : 'remark'}>
          {note.kind === 'doubt' ? <TriangleAlert /> : <Info />}
          <div className="grow">
            <Message text={note.answers?.length ? firstSentence(note.message) : note.message} />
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
      {!showsAll && notes.length > MOST_SHOWN && (
        <li>
          <button className="link-button" onClick={() => setShowsAll(true)}>
            Show {notes.length - MOST_SHOWN} more
          </button>
        </li>
      )}
    </ul>
  );
}

/** The rest names the settings that the buttons make. */
function firstSentence(message: string): string {
  return message.replace(/\. (Set|To read) .*$/s, '.');
}
