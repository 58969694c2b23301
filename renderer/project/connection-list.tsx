import { ChevronRight, Database, Eye, Pencil, Plug, Plus, Table2, X } from 'lucide-react';
import { useState } from 'react';
import type { Connection } from '../../model/project-file.ts';
import { messageOf } from '../../model/values/error-message.ts';
import { IconButton } from '../controls/icon-button.tsx';
import { Message } from '../controls/message.tsx';
import { addTable, lookInto } from '../sources/connections.ts';
import { placeWords } from '../sources/database-field.tsx';
import { dragging } from '../sources/dropping.ts';
import { removeConnection } from '../sources/saving-connections.ts';
import { useSources } from '../sources/source-store.ts';
import { attempt } from '../state/dialog.ts';
import { editConnection } from './connection-dialog.tsx';
import { SideSection } from './side-section.tsx';

type Table = NonNullable<NonNullable<Awaited<ReturnType<typeof lookInto>>>['tables']>[number];

export function ConnectionList() {
  const connections = Object.entries(useSources((sources) => sources.saved?.connections) ?? {});
  return (
    <SideSection
      title="Connections"
      icon={Plug}
      count={connections.length}
      isUsuallyOpen={connections.length > 0}
      action={<IconButton icon={Plus} label="Add a connection" onClick={() => editConnection({})} />}
    >
      {connections.map(([name, connection]) => (
        <ConnectionRow key={JSON.stringify([name, connection])} {...{ name, connection }} />
      ))}
      {connections.length === 0 && (
        <li>
          <button className="side-hint link-button" onClick={() => editConnection({})}>
            Connect to a database
          </button>
        </li>
      )}
    </SideSection>
  );
}

function ConnectionRow({ name, connection }: { name: string; connection: Connection }) {
  /** Absent while it is closed, and empty while it connects. */
  const [shown, setShown] = useState<{ tables?: readonly Table[]; fault?: string }>();
  const connect = () => {
    setShown({});
    lookInto(name, connection).then(
      (answer) => setShown((now) => now && answer),
      (error: unknown) => setShown((now) => now && { fault: messageOf(error) }),
    );
  };
  return (
    <li>
      <div className="side-line">
        <button
          className="side-row"
          title={placeWords(connection)}
          aria-expanded={shown !== undefined}
          onClick={() => (shown ? setShown(undefined) : connect())}
        >
          <Database />
          <span className="clip">{name}</span>
          <ChevronRight className="twisty" />
        </button>
        <div className="side-actions">
          <IconButton icon={Pencil} label={`Edit ${name}`} onClick={() => editConnection({ name, connection })} />
          <IconButton
            icon={X}
            label={`Remove the connection ${name}`}
            onClick={() => attempt(() => removeConnection(name))}
          />
        </div>
      </div>
      {shown && (
        <ul className="side-items" aria-label={`Tables of ${name}`}>
          {shown.tables?.map((table) => (
            <TableRow key={table.name} connection={name} table={table} />
          ))}
          {shown.tables?.length === 0 && <li className="side-hint">It has no tables.</li>}
          {(shown.tables ?? shown.fault) === undefined && <li className="side-hint">Connecting…</li>}
          {shown.fault !== undefined && (
            <li>
              <p className="field-problem" data-tone="error" role="alert">
                <Message text={shown.fault} />{' '}
                <button className="link-button" onClick={connect}>
                  Try again
                </button>
              </p>
            </li>
          )}
        </ul>
      )}
    </li>
  );
}

function TableRow({ connection, table: { name, isView, columns } }: { connection: string; table: Table }) {
  const [showsColumns, setShowsColumns] = useState(false);
  return (
    <li>
      <div className="side-line">
        <button
          className="side-row"
          title={`${name}\nDrag it to the canvas, or click to add a reader`}
          {...dragging({ kind: 'table', connection, table: name })}
          onClick={() => attempt(() => addTable(connection, name))}
          onKeyDown={({ key }) => {
            if (key === 'ArrowRight' || key === 'ArrowLeft') setShowsColumns(key === 'ArrowRight');
          }}
        >
          {isView ? <Eye /> : <Table2 />}
          <span className="clip">{name}</span>
        </button>
        <button
          className="icon-button"
          aria-label={`Columns of ${name}`}
          title="Columns"
          aria-expanded={showsColumns}
          onClick={() => setShowsColumns(!showsColumns)}
        >
          <ChevronRight className="twisty" />
        </button>
      </div>
      {showsColumns && (
        <ul className="side-items">
          {columns.map((column) => (
            <li key={column.name} className="side-column" title={`${column.name} ${column.type}`}>
              <span className="clip">{column.name}</span>
              <small className="clip">{column.type.toLowerCase()}</small>
            </li>
          ))}
        </ul>
      )}
    </li>
  );
}
