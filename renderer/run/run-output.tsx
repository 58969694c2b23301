import { Info } from 'lucide-react';
import { Message } from '../controls/message.tsx';
import type { Run } from '../state/run.ts';

export function RunOutput({ run: { notes, stdout, stderr } }: { run: Run }) {
  return (
    <>
      {notes.map((note, at) => (
        <p key={at} className="muted">
          <Info />
          <Message text={note.message} />
        </p>
      ))}
      {stdout !== '' && <pre aria-label="Output">{stdout}</pre>}
      {stderr !== '' && (
        <details className="muted">
          <summary>Standard error</summary>
          <pre>{stderr}</pre>
        </details>
      )}
    </>
  );
}
