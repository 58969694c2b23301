import path from 'node:path';
import type { z } from 'zod';
import { selfContained } from '../../../codegen/resolve/connections.ts';
import type { JobProject } from '../../../model/job-project.ts';
import { locateJob } from '../job-files.ts';
import { projectOfJob } from '../job-project.ts';
import { mayRun, untrusted, type Project } from '../project.ts';
import { nameOf, type runRequest } from '../requests.ts';
import { secretEnvironment } from '../runs/secrets.ts';

/** A job as it is in its tab, with all that it takes to compile and start it. */
export interface RequestedJob {
  readonly name: string;
  readonly text: string;
  readonly project?: JobProject;
  readonly base: string;
  readonly args: readonly string[];
  readonly env: Readonly<Record<string, string>>;
}

/** One that may run, until its signal ends it. */
export interface InspectedJob extends RequestedJob {
  readonly signal: AbortSignal;
}

/**
 * Refuses a project that is not trusted. The signal ends the run when its request is dropped, since nobody could see or
 * stop it then.
 */
export async function inspectedJob(
  project: Project,
  request: z.infer<typeof runRequest>,
  signal: AbortSignal,
): Promise<InspectedJob> {
  if (!mayRun(project, request.file)) throw untrusted();
  return { ...(await requestedJob(project, request)), signal };
}

/** It may be checked without trust, but not run. */
export async function requestedJob(
  project: Project,
  { folder, file, text, environment, secrets = {} }: z.infer<typeof runRequest>,
): Promise<RequestedJob> {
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
