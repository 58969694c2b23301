import { FileUp, FolderOpen, GraduationCap, Import, Plus } from 'lucide-react';
import { useState } from 'react';
import { perform } from '../app/commands.ts';
import { showLessonList } from '../lessons/opening.ts';
import { useWords } from '../lessons/words.ts';
import { chooseFiles } from '../sources/adding-files.ts';
import { dropSource, holdsSource } from '../sources/dropping.ts';
import { attempt } from '../state/dialog.ts';
import { chooseProject } from '../state/project.ts';
import { useStudio } from '../state/store.ts';

export function NoOpenJob() {
  const project = useStudio((studio) => studio.project);
  const { takeLesson, language } = useWords();
  const [isOver, setOver] = useState(false);
  if (project === undefined) return null;
  return (
    <main
      className="empty no-open-job"
      onDragOver={(event) => {
        if (!holdsSource(event.dataTransfer)) return;
        event.preventDefault();
        setOver(true);
      }}
      onDragLeave={() => setOver(false)}
      onDrop={(event) => {
        event.preventDefault();
        setOver(false);
        dropSource(event.dataTransfer);
      }}
    >
      <h2>{project.jobs.length === 0 ? 'This project has no jobs yet' : 'Choose a job on the left'}</h2>
      <p>A job reads rows, transforms them and writes them. You draw it, and Millrace writes the TypeScript.</p>
      <button className="drop-zone" data-over={isOver} onClick={() => attempt(chooseFiles)}>
        <FileUp />
        <strong>Drop a data file here, or choose one</strong>
        CSV, Excel, JSON, XML, Parquet or Avro. It starts a new job, with its columns inferred.
      </button>
      <div>
        <button className="button primary" onClick={() => perform('new-job')}>
          <Plus /> Create a job
        </button>
        <button className="button" onClick={() => attempt(chooseProject)}>
          <FolderOpen /> Open another project
        </button>
        <button className="button" onClick={() => perform('import-talend')}>
          <Import /> Import Talend jobs
        </button>
        <button className="button" lang={language} onClick={() => attempt(showLessonList)}>
          <GraduationCap /> {takeLesson}
        </button>
      </div>
    </main>
  );
}
