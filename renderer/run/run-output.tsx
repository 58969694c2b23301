import { Info } from 'lucide-react';
import { Message } from '../controls/message.tsx';
import { SeverityIcon } from '../controls/severity-icon.tsx';
import { seek } from '../state/editing.ts';
import type { Run } from '../state/run.ts';
import { otherErrors } from './other-errors.ts';

export function RunOutput({ run }: { run: Run }) {
  const { notes, stdout, ran } = run;
  const stderr = otherErrors(run);
  // A called job's warning names a node of that job.
  const isOwn = (node: string) => ran?.job?.nodes[node]?.component === 'warn';
  return (
    <>
      {notes.map(({ message, node, isWarning }, at) => (
        <p key={at} className={isWarning ? undefined : 'muted'}>
          {isWarning ? <SeverityIcon severity="warning" /> : <Info />}
          <Message text={message} />
          {node !== undefined && isOwn(node) && (
            <button className="link-button" onClick={() => seek({ node })}>
              {node}
            </button>
          )}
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
