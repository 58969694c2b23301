import type { RunReport } from '../../model/run-event.ts';
import type { TraceRequest } from '../../model/trace.ts';
import { UsageError } from '../../runtime/run/job-error.ts';
import { launchJob, type Launch } from './launch.ts';

export interface Tracing extends Pick<Launch, 'script' | 'base' | 'args' | 'env' | 'onChannel'> {
  readonly partitions: number;
  readonly request: TraceRequest;
  readonly signal?: AbortSignal;
  /** A run that takes longer is stopped, and its report says `cancelled`. */
  readonly patienceMs?: number;
}

export type TraceReport = Pick<RunReport, 'status' | 'elapsedMs' | 'trace' | 'failure'> &
  Partial<Pick<RunReport, 'subjobs'>>;

const GRACE_MS = 1000;

/** Runs a built job with its writers left out. The report has the trace, also if the run failed. */
export async function traceJob(tracing: Tracing): Promise<TraceReport> {
  const { partitions, request, signal, patienceMs, args, ...launch } = tracing;
  signal?.throwIfAborted();
  const reports: RunReport[] = [];
  let said = '';
  const job = launchJob({
    ...launch,
    args: [...args, `--partitions=${partitions}`, `--trace=${JSON.stringify(request)}`],
    onEvent: (event) => event.kind === 'finished' && reports.push(event.report),
    onOutput: (_stream, text) => (said += text),
  });
  const cancel = () => job.cancel(GRACE_MS);
  const patience = patienceMs === undefined ? undefined : AbortSignal.timeout(patienceMs);
  for (const stop of [signal, patience]) stop?.addEventListener('abort', cancel);
  const code = await job.exited.finally(() => {
    for (const stop of [signal, patience]) stop?.removeEventListener('abort', cancel);
  });
  signal?.throwIfAborted();
  const [report] = reports;
  if (report) return report;
  if (patience?.aborted) return { status: 'cancelled', elapsedMs: patienceMs ?? 0 };
  if (code === 2) throw new UsageError(said.replace(/^error: /, '').trim());
  throw new Error(`the job's process ended with code ${code} before it could report. It may have run out of memory.`);
}
