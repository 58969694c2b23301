import { CircleCheck, Construction, FileX } from 'lucide-react';
import type { FinishedImport } from '../../main/studio/import-api.ts';
import { summaryOf, type ImportedJob, type ImportRemark } from '../../model/talend-import.ts';
import { counted } from '../controls/counted.ts';
import { Message } from '../controls/message.tsx';
import { attempt } from '../state/dialog.ts';
import { openJob } from '../state/job-files.ts';
import { nameOf } from '../state/open-job.ts';
import { closeImport, useImporting } from './importing.ts';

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
      {secrets.length > 0 && <Message text={`A run will ask for ${names(secrets)}.`} />}
      {report.roots.length > 0 && <Message text={`Paths under ${names(report.roots)} are as they were.`} />}
      <p className="muted">
        <Message text={`The whole report is in \`${reportFile}\`.`} />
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
  function open(): void {
    closeImport();
    attempt(() => openJob(file));
  }
  return (
    <li data-tone={isDone ? 'succeeded' : 'warning'}>
      {isDone ? <CircleCheck /> : <Construction />}
      <button className="link-button clip" title={`Open ${file}`} onClick={open}>
        {nameOf(file)}
      </button>
      <small>{isDone ? 'Converted' : `${todos.length} to do`}</small>
      {!isDone && <Remarks remarks={todos} />}
      {notes.length > 0 && (
        <details>
          <summary>{counted(notes.length, 'note')}</summary>
          <Remarks remarks={notes} />
        </details>
      )}
    </li>
  );
}

function Remarks({ remarks }: { remarks: readonly ImportRemark[] }) {
  return (
    <ul>
      {remarks.map(({ node, text }, at) => (
        <li key={at}>
          <Message text={node === undefined ? text : `\`${node}\`: ${text}`} />
        </li>
      ))}
    </ul>
  );
}
