// One run of a job, as the messages of its stream build it up.

import type { RunMessage } from '../../main/studio/runs.ts';
import type { RunFailure, RunNote, RunProgress, RunReport } from '../../model/run-event.ts';

export interface Run {
  readonly id?: string;
  /** Of the job as it ran. See `meaningOf`. */
  readonly meaning?: string;
  readonly status: 'running' | RunReport['status'];
  readonly isStopping?: boolean;
  readonly progress?: RunProgress;
  readonly failure?: RunFailure;
  readonly notes: readonly RunNote[];
  readonly stdout: string;
  readonly stderr: string;
}

export const NEW_RUN: Run = { status: 'running', notes: [], stdout: '', stderr: '' };

export function advance(run: Run, message: RunMessage): Run {
  switch (message.kind) {
    case 'started':
      return { ...run, id: message.id };
    case 'invalid':
      return failed(run, 'The job has errors, so it did not start.');
    case 'progress':
      return { ...run, progress: message.progress };
    case 'note':
      return { ...run, notes: [...run.notes, message.note] };
    case 'output':
      return { ...run, [message.stream]: run[message.stream] + message.text };
    case 'finished':
      return { ...run, status: message.report.status, progress: message.report, failure: message.report.failure };
    case 'exited':
      if (run.status !== 'running') return run;
      // Without a report, all that the job had to say is on standard error.
      if (run.isStopping) return { ...run, status: 'cancelled' };
      return failed({ ...run, stderr: '' }, run.stderr.trim() || `The job ended with exit code ${message.code ?? 1}.`);
  }
}

export function failed(run: Run, message: string): Run {
  return { ...run, status: 'failed', failure: { message } };
}

/** The rows that have crossed a link, in all partitions. */
export function rowsOn(run: Run | undefined, link: string): number | undefined {
  const links = run?.progress?.links ?? {};
  return Object.hasOwn(links, link) ? links[link]?.reduce((sum, rows) => sum + rows, 0) : undefined;
}
