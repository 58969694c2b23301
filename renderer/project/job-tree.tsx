import { Folder, FolderOpen } from 'lucide-react';
import { useState } from 'react';
import { nameOf } from '../state/open-job.ts';
import { useStudio } from '../state/store.ts';
import { JobRow } from './job-row.tsx';

/** In a project of more jobs than this, folders start closed. */
const FEW_JOBS = 12;

/** The jobs under `prefix`: first its own, then its folders. */
export function JobTree({ jobs, prefix = '' }: { jobs: readonly string[]; prefix?: string }) {
  const activeFile = useStudio((studio) => studio.activeFile);
  const folders = new Map<string, string[]>();
  for (const file of jobs) {
    const folder = /^[^/]*(?=\/)/.exec(file.slice(prefix.length))?.[0] ?? '';
    folders.set(folder, [...(folders.get(folder) ?? []), file]);
  }
  // A folder that holds one job, and is named after it, says nothing more.
  const isPlain = ([folder, [only = '', ...others]]: [string, string[]]) =>
    folder === '' || (others.length === 0 && nameOf(only) === folder);
  return (
    <ul className={prefix === '' ? 'job-list' : 'side-items'}>
      {[...folders]
        .filter(isPlain)
        .flatMap(([, files]) => files)
        .map((file) => (
          <JobRow key={file} file={file} isActive={file === activeFile} />
        ))}
      {[...folders]
        .filter((entry) => !isPlain(entry))
        .map(([name, files]) => (
          <JobFolder
            key={name}
            {...{ name, files, prefix }}
            isUsuallyOpen={jobs.length <= FEW_JOBS || files.includes(activeFile ?? '')}
          />
        ))}
    </ul>
  );
}

interface FolderProps {
  readonly name: string;
  readonly files: readonly string[];
  readonly prefix: string;
  readonly isUsuallyOpen: boolean;
}

function JobFolder({ name, files, prefix, isUsuallyOpen }: FolderProps) {
  const [chosen, setChosen] = useState<boolean>();
  const isOpen = chosen ?? isUsuallyOpen;
  return (
    <li>
      <button className="side-row" aria-expanded={isOpen} onClick={() => setChosen(!isOpen)}>
        {isOpen ? <FolderOpen /> : <Folder />}
        <span className="clip">{name}</span>
        <small>{files.length}</small>
      </button>
      {isOpen && <JobTree jobs={files} prefix={`${prefix}${name}/`} />}
    </li>
  );
}
