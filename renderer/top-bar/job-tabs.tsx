import { Workflow, X } from 'lucide-react';
import { IconButton } from '../controls/icon-button.tsx';
import { attempt } from '../state/dialog.ts';
import { closeJob, openJob } from '../state/job-files.ts';
import { isUnsaved, nameOf } from '../state/open-job.ts';
import { useStudio } from '../state/store.ts';

export function JobTabs() {
  const tabs = useStudio((studio) => studio.tabs);
  const activeFile = useStudio((studio) => studio.activeFile);
  return (
    <nav className="job-tabs" aria-label="Open jobs">
      {tabs.map((open) => (
        <div key={open.file} className="job-tab" data-active={open.file === activeFile}>
          <button
            title={open.file}
            aria-current={open.file === activeFile}
            onClick={() => attempt(() => openJob(open.file))}
          >
            <Workflow />
            <span className="clip">{nameOf(open.file)}</span>
            {isUnsaved(open) && <span className="unsaved" role="img" aria-label="unsaved" title="Unsaved edits" />}
          </button>
          <IconButton
            icon={X}
            label={`Close ${nameOf(open.file)}`}
            onClick={() => attempt(() => closeJob(open.file))}
          />
        </div>
      ))}
    </nav>
  );
}
