import { FolderOpen, Plus, Workflow } from 'lucide-react';
import { perform } from '../app/commands.ts';
import { IconButton } from '../controls/icon-button.tsx';
import { LessonRows } from '../lessons/lesson-rows.tsx';
import { attempt } from '../state/dialog.ts';
import { openJob } from '../state/job-files.ts';
import { nameOf } from '../state/open-job.ts';
import { chooseProject } from '../state/project.ts';
import { useStudio } from '../state/store.ts';
import './project.css';

export function ProjectPanel() {
  const project = useStudio((studio) => studio.project);
  const activeFile = useStudio((studio) => studio.activeFile);
  if (project === undefined) return null;
  return (
    <section aria-label="Project">
      <div className="heading">
        <h2 className="clip grow" title={project.folder}>
          {project.name}
        </h2>
        <IconButton icon={Plus} label="New job" onClick={() => perform('new-job')} />
        <IconButton icon={FolderOpen} label="Open a project" onClick={() => attempt(chooseProject)} />
      </div>
      <ul className="job-list">
        {project.jobs.map((file) => (
          <li key={file}>
            <button
              className="side-row"
              title={file}
              aria-current={file === activeFile}
              onClick={() => attempt(() => openJob(file))}
            >
              <Workflow />
              <span className="clip">{nameOf(file)}</span>
              <small className="clip">{folderOf(file)}</small>
            </button>
          </li>
        ))}
      </ul>
      <LessonRows />
    </section>
  );
}

/** A folder named after its job says nothing more. */
function folderOf(file: string): string {
  const folder = file.split('/').slice(0, -1).join('/');
  return folder === nameOf(file) ? '' : folder;
}
