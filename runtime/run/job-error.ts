import type { RunFailure } from '../../model/run-event.ts';
import { messageOf } from '../../model/values/error-message.ts';

/** The run cannot go on. The message is for the user: it names the place, the cause and what to do. */
export class JobError extends Error {
  readonly failure: RunFailure;
  /** The row that failed, as it is: with its secrets. */
  row?: object;

  /** With a `node`, the message is shown after that node's name. */
  constructor(message: string, place: { node?: string; link?: string } = {}) {
    super(place.node === undefined ? message : `${place.node}: ${message}`);
    this.failure = { message: this.message, ...place };
  }

  /** For a failure that comes from another thread. */
  static from(failure: RunFailure, row?: object): JobError {
    return Object.assign(new JobError(failure.message), { failure, row });
  }
}

/** What `die` throws. No further subjob runs, except those after the job. */
export class JobEnd extends JobError {
  constructor(message: string, node: string, exitCode: number) {
    super(message, { node });
    Object.assign(this.failure, { exitCode });
  }
}

/** Passes on a failure that has been reported already. */
export class PassedOn extends Error {
  constructor(readonly failure: RunFailure) {
    super(failure.message);
  }
}

/** The call is invalid, so nothing has run. */
export class UsageError extends Error {}

export function failureOf(error: unknown): RunFailure {
  return error instanceof JobError ? error.failure : { message: messageOf(error) };
}

export function failedRowOf(error: unknown): object | undefined {
  return error instanceof JobError ? error.row : undefined;
}
