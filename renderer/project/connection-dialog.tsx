import { useState, type SubmitEvent } from 'react';
import { create } from 'zustand';
import { filesOf, withFiles, type Connection } from '../../model/project-file.ts';
import { counted } from '../../model/values/counted.ts';
import { messageOf } from '../../model/values/error-message.ts';
import { showModally } from '../dialog/show-modally.ts';
import { Message } from '../controls/message.tsx';
import { pick } from '../sources/adding-files.ts';
import { lookInto } from '../sources/connections.ts';
import { keepPassword } from '../sources/passwords.ts';
import { saveConnection } from '../sources/saving-connections.ts';
import { useSources } from '../sources/source-store.ts';
import { changed, connectionOf, draftOf, type Draft } from './connection-draft.ts';
import { ConnectionFields } from './connection-fields.tsx';
import { openSection } from './side-section.tsx';

interface Edited {
  /** Absent for a new connection. */
  readonly name?: string;
  readonly connection?: Connection;
  readonly onSaved?: (name: string) => void;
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
  const { saved, passwords } = useSources();
  const [draft, setDraft] = useState(() => draftOf(edited.name, edited.connection, passwords.get(edited.name ?? '')));
  const [outcome, setOutcome] = useState<{ tone: 'succeeded' | 'error' | 'running'; text: string }>();
  const change = (fields: Partial<Draft>) => {
    setDraft((now) => changed(now, fields));
    setOutcome(undefined);
  };
  const act = (action: () => Promise<void>) =>
    void action().catch((error: unknown) => setOutcome({ tone: 'error', text: messageOf(error) }));

  /** A path that the user has put into this form is a place that they have picked. */
  async function checked(): Promise<Connection> {
    const taken = Object.keys(saved?.connections ?? {}).filter((name) => name !== edited.name);
    const connection = connectionOf(draft, taken);
    const picked = new Map<string, string>();
    for (const file of filesOf(connection)) picked.set(file, await pick(file));
    // A relative path stays as it is, since it also holds on the machines of others.
    return withFiles(connection, (file) => (file.startsWith('../') ? file : (picked.get(file) ?? file)));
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
    if (!(await saveConnection(draft.name, await checked(), edited.name))) return;
    // An empty password that has just passed the test need not be asked for.
    keepPassword(draft.name, draft.password || (outcome?.tone === 'succeeded' ? '' : undefined));
    openSection('Connections');
    editConnection(undefined);
    edited.onSaved?.(draft.name);
  }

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
        <ConnectionFields {...{ draft, change, act }} />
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
