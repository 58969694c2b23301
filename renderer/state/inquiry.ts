// A run that writes nothing, made to learn something of a job.

import type { Job } from '../../model/job.ts';
import type { JobOutline } from '../../model/outline.ts';

export interface Inquiry<Result> {
  /** What was last asked about. See `subjectOf`. */
  readonly subject: string;
  /** `unasked` waits for the user, who must first allow the run, and `slow` took too long to go on unasked. */
  readonly status: 'loading' | 'answered' | 'refused' | 'stopped' | 'unasked' | 'slow';
  /** Why it was refused. */
  readonly reason?: string;
  /** The last one, which stays in sight until the next is there. */
  readonly answer?: Answer<Result>;
}

export interface Answer<Result> {
  readonly subject: string;
  /** As it ran. */
  readonly job: Job;
  readonly outline: JobOutline;
  readonly result: Result;
}
