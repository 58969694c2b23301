import { CircleCheck, Construction, FileX } from 'lucide-react';
import type { FinishedImport } from '../../main/studio/import-api.ts';
import { summaryOf, type ImportedJob, type ImportRemark } from '../../model/talend-import.ts';
import { counted } from '../../model/values/counted.ts';
import { Message } from '../controls/message.tsx';
import { nameOf } from '../state/open-job.ts';
import { closeImport, showImported, useImporting } from './importing.ts';

export function ImportReportView({ finished: { report, out, reportFile } }: { finished: FinishedImport }) {
  const jobs = report.jobs.toSorted((a, b) => Math.sign(b.todos.length) - Math.sign(a.todos.length));
  const secrets = [...new Set(jobs.flatMap((job) => job.secrets))];
  const names = (list: readonly string[]) => list.map((name) => `\`${name}\``).join(', ');
  return (
    <div className="import-report">
      <h2>{summaryOf(report)}</h2>
      <ul className="import-jobs">
        {jobs.map((job) => (
          <JobLine key={job.file} job={job} file={out + job.file} />
        ))}
        {report.skipped
          .filter(({ isLoss }) => isLoss)
          .map(({ source, reason }) => (
            <li key={source} data-tone="error">
              <FileX />
              <span className="clip" title={source}>
                {source}
              </span>
              <small>Not imported</small>
              <Remarks remarks={[{ text: reason }]} />
            </li>
          ))}
      </ul>
      {jobs.some(({ todos }) => todos.length > 0) && (
        <p>
          To replace a placeholder, add the nodes that do its work, drag its links and triggers over to them by their
          ends, and delete it.
        </p>
      )}
      {secrets.length > 0 && <Message text={`A run will ask for ${names(secrets)}.`} />}
      {report.roots.length > 0 && <Message text={`Paths under ${names(report.roots)} are as they were.`} />}
      <p className="muted">
        <Message
          text={`Choose Import from Talend again to come back to this list. It is also saved as \`${reportFile}\`.`}
        />
      </p>
      <footer>
        <button className="button" onClick={() => useImporting.setState({ last: undefined })}>
          Import more
        </button>
        <button className="button primary" autoFocus onClick={closeImport}>
          Close
        </button>
      </footer>
    </div>
  );
}

function JobLine({ job: { todos, notes }, file }: { job: ImportedJob; file: string }) {
  const isDone = todos.length === 0;
  return (
    <li data-tone={isDone ? 'succeeded' : 'warning'}>
      {isDone ? <CircleCheck /> : <Construction />}
      <button className="link-button clip" title={`Open ${file}`} onClick={() => showImported(file, todos[0]?.node)}>
        {nameOf(file)}
      </button>
      <small>{isDone ? 'Converted' : `${todos.length} to do`}</small>
      {!isDone && <Remarks remarks={todos} file={file} />}
      {notes.length > 0 && (
        <details>
          <summary>{counted(notes.length, 'note')}</summary>
          <Remarks remarks={notes} file={file} />
        </details>
      )}
    </li>
  );
}

/** With the job's `file`, each remark leads to its node. */
function Remarks({ remarks, file }: { remarks: readonly ImportRemark[]; file?: string }) {
  return (
    <ul>
      {remarks.map(({ node, text }, at) => (
        <li key={at}>
          {node !== undefined && file !== undefined && (
            <>
              <button className="link-button" title="Show the node" onClick={() => showImported(file, node)}>
                <code>{node}</code>
              </button>
              {': '}
            </>
          )}
          <Message text={text} />
        </li>
      ))}
    </ul>
  );
}
