import { environmentOf, type OpenJob } from './open-job.ts';
import { projectFolder } from './store.ts';

/** What the server needs to run a job as it is in its tab, in whole or in part. */
export function runRequest(open: OpenJob, secrets = open.secrets) {
  return { folder: projectFolder(), file: open.file, text: open.text, environment: environmentOf(open), secrets };
}
