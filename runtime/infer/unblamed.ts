import { messageOf } from '../../model/values/error-message.ts';
import { JobError } from '../run/job-error.ts';

/** A reader's error starts with its node's name, which says nothing where there is no job. */
export function unblamed(error: unknown): string {
  const node = error instanceof JobError ? error.failure.node : undefined;
  return messageOf(error).slice(node === undefined ? 0 : `${node}: `.length);
}
