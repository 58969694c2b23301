import { ArrowRight } from 'lucide-react';
import { useState } from 'react';
import { counted } from '../../model/values/counted.ts';
import { messageOf } from '../../model/values/error-message.ts';
import { Message } from '../controls/message.tsx';
import { closeImport, importJobs, lookAt } from './importing.ts';

interface Found {
  readonly jobs: number;
  readonly roots: readonly string[];
}

interface Outcome {
  readonly tone: 'running' | 'warning' | 'error';
  readonly text: string;
}

const MOST_NAMED = 5;

/** It looks at the source first, since only that tells which paths there are to map. */
export function ImportForm() {
  const [source, setSource] = useState('');
  const [found, setFound] = useState<Found>();
  const [out, setOut] = useState('talend');
  const [newRoots, setNewRoots] = useState<Partial<Record<string, string>>>({});
  const [outcome, setOutcome] = useState<Outcome>();
  const isBusy = outcome?.tone === 'running';
  const desktop = window.millraceDesktop;

  function act(text: string, action: () => Promise<Outcome | undefined>): void {
    setOutcome({ tone: 'running', text });
    action().then(setOutcome, (error: unknown) => setOutcome({ tone: 'error', text: messageOf(error) }));
  }
  function changeSource(place: string): void {
    setSource(place);
    setFound(undefined);
    setOutcome(undefined);
  }
  const look = (place: string) =>
    act('Reading…', async () => {
      setFound(await lookAt(unquoted(place)));
      return undefined;
    });
  function choose(place: string | null): void {
    if (place === null) return;
    changeSource(place);
    look(place);
  }
  const write = ({ jobs, roots }: Found, replace: boolean) =>
    act(`Converting and checking ${counted(jobs, 'job')}…`, async () => {
      const mappings = roots.map((from) => ({ from, to: unquoted(newRoots[from] ?? '') })).filter(({ to }) => to);
      const differing = await importJobs({ source: unquoted(source), out: out.trim(), mappings, replace });
      return differing && { tone: 'warning', text: inTheWay(differing) };
    });

  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        if (found) write(found, false);
        else look(source);
      }}
    >
      <h2>Import from Talend</h2>
      <p className="muted">
        What cannot be converted becomes a placeholder. No job is run, and passwords are left out.
      </p>
      <div className="import-line">
        <label className="grow">
          Project folder, job (.item) or export (.zip)
          <input
            className="input"
            autoFocus
            required
            readOnly={isBusy}
            spellCheck={false}
            placeholder="The whole path"
            value={source}
            onChange={({ target }) => changeSource(target.value)}
          />
        </label>
        {desktop && (
          <>
            <button
              type="button"
              className="button"
              disabled={isBusy}
              onClick={() => void desktop.pickFolder().then(choose)}
            >
              Folder…
            </button>
            <button
              type="button"
              className="button"
              disabled={isBusy}
              onClick={() => void desktop.pickFile('read').then(choose)}
            >
              File…
            </button>
          </>
        )}
      </div>
      {found && (
        <label>
          Into this folder of the project
          <input
            className="input"
            spellCheck={false}
            value={out}
            readOnly={isBusy}
            onChange={({ target }) => {
              setOut(target.value);
              setOutcome(undefined);
            }}
          />
        </label>
      )}
      {found && found.roots.length > 0 && (
        <div className="import-roots" role="group" aria-label="Paths">
          <p>The jobs have files under these folders. Where are they now?</p>
          {found.roots.map((root) => (
            <label key={root}>
              <code title={root}>{root}</code>
              <ArrowRight />
              <input
                className="input"
                spellCheck={false}
                placeholder="In the same place"
                value={newRoots[root] ?? ''}
                onChange={({ target }) => setNewRoots({ ...newRoots, [root]: target.value })}
              />
            </label>
          ))}
        </div>
      )}
      {outcome && (
        <p className="field-problem" data-tone={outcome.tone} role={isBusy ? 'status' : 'alert'}>
          <Message text={outcome.text} />
        </p>
      )}
      <footer>
        <button type="button" className="button" onClick={closeImport}>
          {isBusy && found ? 'Hide' : 'Cancel'}
        </button>
        {found && outcome?.tone === 'warning' && (
          <button type="button" className="button" onClick={() => write(found, true)}>
            Replace
          </button>
        )}
        <button className="button primary" disabled={isBusy}>
          {found ? `Import ${counted(found.jobs, 'job')}` : 'Next'}
        </button>
      </footer>
    </form>
  );
}

/** Windows puts quotes around a path that it copies. */
const unquoted = (place: string) => place.trim().replace(/^"(.*)"$/, '$1');

function inTheWay(differing: readonly string[]): string {
  const more = differing.length > MOST_NAMED ? ` and ${differing.length - MOST_NAMED} more` : '';
  const named = differing.slice(0, MOST_NAMED).join(', ');
  return `Nothing was written. The project has ${named}${more} with another content. Choose another folder, or replace what is there.`;
}
