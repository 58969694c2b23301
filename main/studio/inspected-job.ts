import path from 'node:path';
import type { z } from 'zod';
import { selfContained } from '../../codegen/resolve/connections.ts';
import { locateJob } from './job-files.ts';
import { projectOfJob } from './job-project.ts';
import type { InspectedJob } from './lanes.ts';
import { mayRun, untrusted, type Project } from './project.ts';
import { nameOf, type runRequest } from './requests.ts';
import { secretEnvironment } from './secrets.ts';

/**
 * Refuses a project that is not trusted. The signal ends the run when its request is dropped, since nobody could see or
 * stop it then.
 */
export async function inspectedJob(
  project: Project,
  request: z.infer<typeof runRequest>,
  signal: AbortSignal,
): Promise<Omit<InspectedJob, 'partitions'>> {
  if (!mayRun(project, request.file)) throw untrusted();
  return { ...(await requestedJob(project, request)), signal };
}

/** It may be checked without trust, but not run. */
export async function requestedJob(
  project: Project,
  { folder, file, text, environment, secrets = {} }: z.infer<typeof runRequest>,
): Promise<Omit<InspectedJob, 'partitions' | 'signal'>> {
  const jobProject = await projectOfJob(project, file, text);
  return {
    name: nameOf(file),
    text: selfContained(text, jobProject),
    project: jobProject,
    base: path.dirname(await locateJob(folder, file)),
    args: environment === undefined ? [] : [`--env=${environment}`],
    env: secretEnvironment(secrets),
  };
}
