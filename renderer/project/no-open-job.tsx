import { FolderOpen, GraduationCap, Plus } from 'lucide-react';
import { perform } from '../app/commands.ts';
import { showLessonList } from '../lessons/opening.ts';
import { useWords } from '../lessons/words.ts';
import { attempt } from '../state/dialog.ts';
import { chooseProject } from '../state/project.ts';
import { useStudio } from '../state/store.ts';

export function NoOpenJob() {
  const project = useStudio((studio) => studio.project);
  const { takeLesson, language } = useWords();
  if (project === undefined) return null;
  return (
    <main className="empty no-open-job">
      <h2>{project.jobs.length === 0 ? 'This project has no jobs yet' : 'Choose a job on the left'}</h2>
      <p>A job reads rows, transforms them and writes them. You draw it, and Millrace writes the TypeScript.</p>
      <div>
        <button className="button primary" onClick={() => perform('new-job')}>
          <Plus /> Create a job
        </button>
        <button className="button" onClick={() => attempt(chooseProject)}>
          <FolderOpen /> Open another project
        </button>
        <button className="button" lang={language} onClick={() => attempt(showLessonList)}>
          <GraduationCap /> {takeLesson}
        </button>
      </div>
    </main>
  );
}
