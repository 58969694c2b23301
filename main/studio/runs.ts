import { randomUUID } from 'node:crypto';
import type { Diagnostic } from '../../model/diagnostic.ts';
import type { RunEvent } from '../../model/run-event.ts';
import { messageOf } from '../../runtime/run/job-error.ts';
import { compileJob } from '../jobs/compile.ts';
import { launchJob } from '../jobs/launch.ts';
import { secretEnvironment } from './secrets.ts';

/** One line of a run's stream. The first is `started`, and the last is `exited`. */
export type RunMessage =
  | { readonly kind: 'started'; readonly id: string }
  | { readonly kind: 'invalid'; readonly diagnostics: readonly Diagnostic[] }
  | RunEvent
  | { readonly kind: 'output'; readonly stream: 'stdout' | 'stderr'; readonly text: string }
  /** Without a code, the job was never launched. */
  | { readonly kind: 'exited'; readonly code?: number };

export interface RunRequest {
  readonly name: string;
  readonly text: string;
  /** Where the job's relative paths start. */
  readonly base: string;
  readonly environment?: string;
  readonly secrets: Readonly<Record<string, string>>;
}

type Send = (message: RunMessage) => void;

/** In characters per stream. A job can print far more than a page can hold. */
const MOST_OUTPUT = 500_000;

/** The jobs that the studio is running. */
export class Runs {
  readonly #active = new Map<string, { readonly stop: AbortController; readonly ended: Promise<void> }>();

  start(request: RunRequest, send: Send): { id: string; ended: Promise<void> } {
    const id = randomUUID();
    const stop = new AbortController();
    send({ kind: 'started', id });
    const ended = compileAndLaunch(request, send, stop.signal)
      .catch((error: unknown) => {
        send({ kind: 'output', stream: 'stderr', text: `${messageOf(error)}\n` });
        return 1;
      })
      .then((code) => {
        this.#active.delete(id);
        send({ kind: 'exited', code });
      });
    this.#active.set(id, { stop, ended });
    return { id, ended };
  }

  async cancel(id: string): Promise<void> {
    const run = this.#active.get(id);
    run?.stop.abort();
    await run?.ended;
  }

  async cancelAll(): Promise<void> {
    await Promise.all([...this.#active.keys()].map((id) => this.cancel(id)));
  }
}

async function compileAndLaunch(request: RunRequest, send: Send, stop: AbortSignal): Promise<number | undefined> {
  const { diagnostics, script } = await compileJob(request.name, request.text);
  if (script === undefined) send({ kind: 'invalid', diagnostics });
  if (script === undefined || stop.aborted) return undefined;
  const job = launchJob({
    script,
    base: request.base,
    args: request.environment === undefined ? [] : [`--env=${request.environment}`],
    env: secretEnvironment(request.secrets),
    onEvent: send,
    onOutput: limitedOutput(send),
  });
  stop.addEventListener('abort', () => job.cancel());
  return job.exited;
}

function limitedOutput(send: Send) {
  const room = { stdout: MOST_OUTPUT, stderr: MOST_OUTPUT };
  return (stream: 'stdout' | 'stderr', text: string) => {
    if (room[stream] < 0) return;
    send({ kind: 'output', stream, text: text.slice(0, room[stream]) });
    room[stream] -= text.length;
    if (room[stream] >= 0) return;
    send({
      kind: 'note',
      note: { message: 'The job prints more than the studio shows. `millrace run` prints it all.' },
    });
  };
}
