import { Info, KeyRound } from 'lucide-react';
import type { RunProgress } from '../../model/run-event.ts';
import { counted } from '../controls/counted.ts';
import { Message } from '../controls/message.tsx';
import { SeverityIcon } from '../controls/severity-icon.tsx';
import type { OpenJob } from '../state/open-job.ts';
import type { Run } from '../state/run.ts';
import { forgetSecrets } from '../state/running.ts';

const STATUS_WORDS: Record<Run['status'], string> = {
  running: 'Running',
  succeeded: 'Succeeded',
  failed: 'Failed',
  cancelled: 'Stopped',
};

export function RunLog({ open: { file, run, secrets } }: { open: OpenJob }) {
  if (run === undefined) return <p className="empty">Run the job to see its rows and its output here.</p>;
  return (
    <div className="run-log">
      <header>
        <span className="pill" role="status" data-tone={run.status}>
          {run.status === 'running' && run.isStopping ? 'Stopping' : STATUS_WORDS[run.status]}
        </span>
        <span className="grow">{run.progress && totalsOf(run.progress)}</span>
        {Object.keys(secrets).length > 0 && (
          <button className="text-button" onClick={() => forgetSecrets(file)}>
            <KeyRound /> Forget secrets
          </button>
        )}
      </header>
      {run.failure && (
        <p role="alert">
          <SeverityIcon severity="error" />
          <Message text={run.failure.message} />
        </p>
      )}
      {run.notes.map((note, at) => (
        <p key={at} className="muted">
          <Info />
          <Message text={note.message} />
        </p>
      ))}
      {run.stdout !== '' && <pre aria-label="Output">{run.stdout}</pre>}
      {run.stderr !== '' && (
        <details className="muted">
          <summary>Standard error</summary>
          <pre>{run.stderr}</pre>
        </details>
      )}
    </div>
  );
}

function totalsOf({ rows, elapsedMs }: RunProgress): string {
  const [written, rejected] = [rows.written, rows.rejected].map((count) => count.toLocaleString('en'));
  const seconds = (elapsedMs / 1000).toFixed(2);
  return `${counted(rows.read, 'row')} read · ${written} written · ${rejected} rejected · ${seconds} s`;
}
