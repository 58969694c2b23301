import { JobError } from '../run/job-error.ts';

/** A driver cannot go on. The message names the database and the cause; the reader or writer adds its node. */
export class DatabaseError extends Error {}

/** Names the node in a DatabaseError, and leaves any other error as it is. */
export function blame(error: unknown, node: string, lead = ''): unknown {
  return error instanceof DatabaseError ? new JobError(lead + error.message, { node }) : error;
}
