// What has happened to a job outside the studio. None of it stops the user from working on.

import type { ReactNode } from 'react';
import { baseName } from '../../model/project-paths.ts';
import { messageOf } from '../../model/values/error-message.ts';
import { SeverityIcon } from '../controls/severity-icon.tsx';
import { download } from '../export/download.ts';
import { attempt } from '../state/dialog.ts';
import { keepEditsOver, loadFromDisk, useServer } from '../state/disk.ts';
import { hasUnkeptEdits, useDraftFault } from '../state/drafts.ts';
import { closeJob, saveActiveJob } from '../state/job-files.ts';
import { isUnsaved, type OpenJob } from '../state/open-job.ts';
import { updateJob } from '../state/store.ts';
import './notices.css';

export function Notices({ open }: { open: OpenJob }) {
  const isGone = useServer(({ isGone }) => isGone);
  const fault = useDraftFault(({ fault }) => fault);
  const { file, onDisk, onDiskNow, isRecovered } = open;
  const rescue: Actions = isUnsaved(open) ? { 'Download this job': () => downloadCopy(open) } : {};

  if (isGone) {
    return (
      <Notice actions={rescue}>
        <strong>The studio’s server has stopped.</strong> Start it again, and open the address that it prints.{' '}
        {hasUnkeptEdits()
          ? `Your latest edits come back only with --port ${location.port}.`
          : 'Your edits will be there.'}
      </Notice>
    );
  }
  if (onDiskNow === 'gone') {
    return (
      <Notice
        actions={{ 'Save it again': () => attempt(saveActiveJob), 'Close it': () => attempt(() => closeJob(file)) }}
      >
        <strong>This job’s file has been deleted or moved.</strong>
      </Notice>
    );
  }
  if (onDiskNow !== undefined) {
    return (
      <Notice
        actions={{
          'Keep my edits': () => keepEditsOver(file, onDiskNow),
          'Load the file': () => loadFromDisk(file, onDiskNow),
        }}
      >
        <strong>This job has changed on disk,</strong> and you have unsaved edits. If you load it, Undo brings them
        back.
      </Notice>
    );
  }
  if (isRecovered === true && isUnsaved(open)) {
    return (
      <Notice
        tone="hint"
        actions={{
          'Keep them': () => updateJob(file, () => ({ isRecovered: false })),
          'Discard them': () => loadFromDisk(file, onDisk),
        }}
      >
        <strong>Your unsaved edits are back.</strong>
      </Notice>
    );
  }
  if (fault === undefined || !isUnsaved(open)) return null;
  return (
    <Notice actions={rescue}>
      <strong>Unsaved edits would not survive a crash.</strong> {messageOf(fault)}
    </Notice>
  );
}

type Actions = Readonly<Record<string, () => void>>;

function Notice({
  tone = 'warning',
  actions,
  children,
}: {
  tone?: 'warning' | 'hint';
  actions: Actions;
  children: ReactNode;
}) {
  return (
    <div className="notice" role="alert" data-tone={tone}>
      <SeverityIcon severity={tone} />
      <p>{children}</p>
      {Object.entries(actions).map(([title, act]) => (
        <button key={title} className="button" onClick={act}>
          {title}
        </button>
      ))}
    </div>
  );
}

function downloadCopy({ file, text }: OpenJob): void {
  download(baseName(file), new Blob([text], { type: 'application/json' }));
}
