import { Database, Files, FileText, Plus } from 'lucide-react';
import { useState } from 'react';
import type { DataFile } from '../../main/studio/sources/data-files.ts';
import { baseName } from '../../model/project-paths.ts';
import { IconButton } from '../controls/icon-button.tsx';
import { addProjectFiles, chooseFiles } from '../sources/adding-files.ts';
import { dragging } from '../sources/dropping.ts';
import { sizeWords } from '../sources/size-words.ts';
import { useSources } from '../sources/source-store.ts';
import { attempt } from '../state/dialog.ts';
import { editConnection } from './connection-dialog.tsx';
import { SideSection } from './side-section.tsx';

/** More files than this get a search field, and close their section at first. */
const FEW_FILES = 8;
const MOST_SHOWN = 100;

export function DataFiles() {
  const files = useSources((sources) => sources.files);
  const copying = useSources((sources) => sources.copying);
  const [sought, setSought] = useState('');
  const found = files.filter(({ path }) => path.toLowerCase().includes(sought.trim().toLowerCase()));
  return (
    <SideSection
      title="Data files"
      icon={Files}
      count={files.length}
      isUsuallyOpen={files.length > 0 && files.length <= FEW_FILES}
      action={<IconButton icon={Plus} label="Add a reader for a file" onClick={() => attempt(chooseFiles)} />}
    >
      {(files.length > FEW_FILES || sought !== '') && (
        <li>
          <input
            className="input"
            type="search"
            aria-label="Search data files"
            placeholder="Search files"
            value={sought}
            onChange={({ target }) => setSought(target.value)}
          />
        </li>
      )}
      {copying.map(({ path, done }) => (
        <li key={path} className="side-row" title={`Copying to ${path}`}>
          <FileText />
          <span className="clip">{baseName(path)}</span>
          <small>{Math.floor(done * 100)}%</small>
        </li>
      ))}
      {found.slice(0, MOST_SHOWN).map((file) => (
        <li key={file.path}>
          <FileRow file={file} />
        </li>
      ))}
      {found.length > MOST_SHOWN && (
        <li className="side-hint">Search to find the other {found.length - MOST_SHOWN}.</li>
      )}
      {files.length + copying.length === 0 && (
        <li>
          <button className="side-hint link-button" onClick={() => attempt(chooseFiles)}>
            Choose a data file, or drop one on the canvas
          </button>
        </li>
      )}
    </SideSection>
  );
}

function FileRow({ file: { path, size, kind } }: { file: DataFile }) {
  if (kind === 'sqlite') {
    return (
      <button
        className="side-row"
        title={`${path}\nAdd a connection to it`}
        onClick={() => editConnection({ connection: { kind, path } })}
      >
        <Database />
        <span className="clip">{baseName(path)}</span>
      </button>
    );
  }
  return (
    <button
      className="side-row"
      title={`${path}, ${sizeWords(size)}\nDrag it to the canvas, or click to add a reader`}
      {...dragging({ kind: 'file', path })}
      onClick={() => attempt(() => addProjectFiles([path]))}
    >
      <FileText />
      <span className="clip">{baseName(path)}</span>
    </button>
  );
}
