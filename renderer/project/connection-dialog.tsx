import { FolderOpen } from 'lucide-react';
import { useState, type ComponentProps, type SubmitEvent } from 'react';
import { create } from 'zustand';
import type { Connection } from '../../model/project-file.ts';
import { counted } from '../controls/counted.ts';
import { showModally } from '../dialog/show-modally.ts';
import { Message } from '../controls/message.tsx';
import { pick } from '../sources/adding-files.ts';
import { keepPassword, lookInto, saveConnection } from '../sources/connections.ts';
import { useSources } from '../sources/source-store.ts';
import { messageOf } from '../state/dialog.ts';
import { connectionOf, draftOf, SSL_MODES, type Draft } from './connection-draft.ts';
import { openSection } from './side-section.tsx';

interface Edited {
  /** Absent for a new connection. */
  readonly name?: string;
  readonly connection?: Connection;
}

const useEdited = create<{ edited?: Edited }>(() => ({}));

export function editConnection(edited: Edited | undefined): void {
  useEdited.setState({ edited });
}

export function ConnectionDialog() {
  const { edited } = useEdited();
  return edited && <Dialog edited={edited} />;
}

function Dialog({ edited }: { edited: Edited }) {
  const { files, saved, passwords } = useSources();
  const [draft, setDraft] = useState(() => draftOf(edited.name, edited.connection, passwords.get(edited.name ?? '')));
  const [outcome, setOutcome] = useState<{ tone: 'succeeded' | 'error' | 'running'; text: string }>();
  const change = (changed: Partial<Draft>) => {
    setDraft((now) => ({ ...now, ...changed }));
    setOutcome(undefined);
  };
  const act = (action: () => Promise<void>) =>
    void action().catch((error: unknown) => setOutcome({ tone: 'error', text: messageOf(error) }));

  /** A path that the user has put into this form is a place that they have picked. */
  async function checked(): Promise<Connection> {
    const taken = Object.keys(saved?.connections ?? {}).filter((name) => name !== edited.name);
    const connection = connectionOf(draft, taken);
    return connection.kind === 'sqlite' ? { ...connection, path: await pick(connection.path) } : connection;
  }
  async function test(): Promise<void> {
    const connection = await checked();
    setOutcome({ tone: 'running', text: 'Connecting…' });
    const answer = await lookInto(draft.name, connection, { password: draft.password });
    setOutcome(
      answer && { tone: 'succeeded', text: `Connected. It has ${counted(answer.tables?.length ?? 0, 'table')}.` },
    );
  }
  async function save(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    await saveConnection(draft.name, await checked(), edited.name);
    keepPassword(draft.name, draft.password || undefined);
    openSection('Connections');
    editConnection(undefined);
  }
  async function browse(): Promise<void> {
    const place = await window.millraceDesktop?.pickFile('read');
    if (typeof place === 'string') change({ path: await pick(place) });
  }

  const field = (label: string, key: keyof Draft, input: ComponentProps<'input'> = {}) => (
    <label className="grow">
      {label}
      <input
        className="input"
        autoComplete="off"
        spellCheck={false}
        {...input}
        value={draft[key]}
        onChange={({ target }) => change({ [key]: target.value })}
      />
    </label>
  );
  const choice = (label: string, key: keyof Draft, options: Readonly<Record<string, string>>) => (
    <label className="grow">
      {label}
      <select className="input" value={draft[key]} onChange={({ target }) => change({ [key]: target.value })}>
        {Object.entries(options).map(([value, words]) => (
          <option key={value} value={value}>
            {words}
          </option>
        ))}
      </select>
    </label>
  );
  const title = edited.name === undefined ? 'Add a connection' : `Edit ${edited.name}`;

  return (
    <dialog
      className="dialog connection-dialog"
      aria-label={title}
      ref={showModally}
      onClose={() => editConnection(undefined)}
    >
      <form onSubmit={(event) => act(() => save(event))}>
        <h2>{title}</h2>
        <div className="fields">
          {field('Name', 'name', { placeholder: 'shop' })}
          {choice('Kind', 'kind', { sqlite: 'SQLite file', mysql: 'MySQL' })}
        </div>
        {draft.kind === 'sqlite' ? (
          <div className="fields">
            {field('File', 'path', { placeholder: 'data/shop.db', list: 'sqlite-files' })}
            <datalist id="sqlite-files">
              {files.map(({ kind, path }) => kind === 'sqlite' && <option key={path} value={path} />)}
            </datalist>
            {window.millraceDesktop && (
              <button type="button" className="button" onClick={() => act(browse)}>
                <FolderOpen /> Browse
              </button>
            )}
          </div>
        ) : (
          <>
            <div className="fields">
              {field('Host', 'host')}
              {field('Port', 'port', { placeholder: '3306', inputMode: 'numeric' })}
            </div>
            <div className="fields">
              {field('User', 'user')}
              {field('Password', 'password', { type: 'password' })}
            </div>
            <div className="fields">
              {field('Database', 'database')}
              {choice('TLS', 'sslMode', SSL_MODES)}
            </div>
            <p className="hint">The password is never saved in the project. Jobs get it as a secret variable.</p>
          </>
        )}
        {outcome && (
          <p className="field-problem" data-tone={outcome.tone} role={outcome.tone === 'error' ? 'alert' : 'status'}>
            <Message text={outcome.text} />
          </p>
        )}
        <footer>
          <button type="button" className="button" onClick={() => act(test)}>
            Test
          </button>
          <span className="grow" />
          <button type="button" className="button" onClick={() => editConnection(undefined)}>
            Cancel
          </button>
          <button className="button primary">Save</button>
        </footer>
      </form>
    </dialog>
  );
}
