import type { RunFailure } from '../../model/run-event.ts';

/** The run cannot go on. The message is for the user: it names the place, the cause and what to do. */
export class JobError extends Error {
  readonly failure: RunFailure;

  /** With a `node`, the message is shown after that node's name. */
  constructor(message: string, place: { node?: string; link?: string } = {}) {
    super(place.node === undefined ? message : `${place.node}: ${message}`);
    this.failure = { message: this.message, ...place };
  }
}

/** The call is invalid, so nothing has run. */
export class UsageError extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
