import { FolderOpen, Import, Plus } from 'lucide-react';
import { useEffect, type KeyboardEvent } from 'react';
import { perform } from '../app/commands.ts';
import { IconButton } from '../controls/icon-button.tsx';
import { Message } from '../controls/message.tsx';
import { LessonRows } from '../lessons/lesson-rows.tsx';
import { refreshSources, useSources } from '../sources/source-store.ts';
import { attempt } from '../state/dialog.ts';
import { chooseProject } from '../state/project.ts';
import { useStudio } from '../state/store.ts';
import { ConnectionDialog } from './connection-dialog.tsx';
import { ConnectionList } from './connection-list.tsx';
import { DataFiles } from './data-files.tsx';
import { JobTree } from './job-tree.tsx';
import { SavedSchemas } from './saved-schemas.tsx';
import './project.css';

export function ProjectPanel() {
  const project = useStudio((studio) => studio.project);
  const savedFault = useSources((sources) => sources.savedFault);
  // A run may have written files.
  const running = useStudio(({ tabs }) => tabs.filter(({ run }) => run?.status === 'running').length);
  const folder = project?.folder;

  useEffect(() => {
    if (folder === undefined) return;
    const refresh = () => void refreshSources();
    refresh();
    addEventListener('focus', refresh);
    return () => removeEventListener('focus', refresh);
  }, [folder, running]);

  if (project === undefined) return null;
  return (
    <>
      <section className="project" aria-label="Project" onKeyDown={stepThroughRows}>
        <div className="heading">
          <h2 className="clip grow" title={project.folder}>
            {project.name}
          </h2>
          <IconButton icon={Plus} label="New job" onClick={() => perform('new-job')} />
          <IconButton icon={Import} label="Import from Talend" onClick={() => perform('import-talend')} />
          <IconButton icon={FolderOpen} label="Open a project" onClick={() => attempt(chooseProject)} />
        </div>
        <JobTree jobs={project.jobs} />
        <LessonRows />
        <DataFiles />
        <ConnectionList key={folder} />
        <SavedSchemas />
        {savedFault !== undefined && (
          <p className="field-problem" data-tone="error" role="alert">
            <Message text={savedFault} />
          </p>
        )}
      </section>
      <ConnectionDialog />
    </>
  );
}

function stepThroughRows(event: KeyboardEvent<HTMLElement>): void {
  const step = event.key === 'ArrowDown' ? 1 : event.key === 'ArrowUp' ? -1 : 0;
  const rows = [...event.currentTarget.querySelectorAll<HTMLElement>('button.side-row, input')];
  const at = rows.findIndex((row) => row === event.target);
  if (step === 0 || at < 0) return;
  event.preventDefault();
  rows[at + step]?.focus();
}
