// Has the server work out what must follow a rename, and applies that.

import { parseResponse } from 'hono/client';
import { hasNewName, withConsequences, type Consequence, type Rename } from '../../model/edits/renames.ts';
import { formatJob } from '../../model/job-text.ts';
import type { Job } from '../../model/job.ts';
import { referencesApi } from './api.ts';
import { attempt } from './dialog.ts';
import type { Revision } from './open-job.ts';
import { activeJob, projectFolder, updateJob } from './store.ts';

let pending: Promise<unknown> = Promise.resolve();

/** Saving and running wait for this, or they would get a job that is only half renamed. */
export function renamesFollowed(): Promise<unknown> {
  return pending;
}

/** `before` is the job as it was without the new name. */
export async function consequencesOf(before: Job, rename: Rename): Promise<readonly Consequence[]> {
  const json = { folder: projectFolder(), file: activeJob()?.file, text: JSON.stringify(before), rename };
  return (await parseResponse(referencesApi.rename.$post({ json }))).consequences;
}

/** Renames can come faster than answers, so each is told of those that were applied since its `before`. */
let applied: (readonly Consequence[])[] = [];
let waiting = 0;

/** Amends every revision that has the new name, so that undo and redo never show half a rename. */
export function followRename(file: string, before: Job, rename: Rename): void {
  const known = applied.length;
  waiting++;
  const followed = pending.then(async () => {
    const consequences = await consequencesOf(withConsequences(before, applied.slice(known).flat()), rename);
    applied.push(consequences);
    const amended = ({ job, text }: Revision): Revision => {
      const whole = job && hasNewName(job, rename) ? withConsequences(job, consequences) : job;
      return whole === undefined || whole === job ? { job, text } : { job: whole, text: formatJob(whole) };
    };
    updateJob(file, (open) => {
      const since = open.past.findLastIndex(({ job }) => job === before);
      const past = open.past.map((revision, at) => (since >= 0 && at > since ? amended(revision) : revision));
      return { ...amended(open), past, future: open.future.map(amended) };
    });
  });
  pending = followed
    .catch(() => undefined)
    .then(() => {
      if (--waiting === 0) applied = [];
    });
  attempt(() => followed);
}
