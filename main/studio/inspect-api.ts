// Runs that write nothing, for Data, Partitions, Compare and Debug. They still run the job's code, so they need trust.

import path from 'node:path';
import { Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { z } from 'zod';
import { MAX_PARTITIONS } from '../../model/job.ts';
import { compareJob } from '../jobs/compare.ts';
import { locateJob } from './job-files.ts';
import { traceLanes, type InspectedJob } from './lanes.ts';
import { previewLinks } from './preview.ts';
import { mayRun, type Project } from './project.ts';
import { nameOf, runRequest } from './requests.ts';
import { secretEnvironment } from './secrets.ts';
import { validated } from './validated.ts';

export type InspectApi = ReturnType<typeof createInspectApi>;

const inspection = runRequest.extend({ partitions: z.int().min(2).max(MAX_PARTITIONS) });

const lanesRequest = inspection.extend({
  partitions: z.int().min(1).max(MAX_PARTITIONS),
  patienceMs: z.int().min(1).max(60_000).optional(),
});

const previewRequest = runRequest.extend({
  target: z.union([z.object({ link: z.string() }), z.object({ node: z.string(), port: z.string() })]),
  rows: z.int().min(1).max(100_000).optional(),
  patienceMs: z.int().min(1).max(120_000).optional(),
});

/**
 * Refuses a project that is not trusted. The signal ends the run when its request is dropped, since nobody could see or
 * stop it then.
 */
export async function inspectedJob(
  project: Project,
  { folder, file, text, environment, secrets = {} }: z.infer<typeof runRequest>,
  signal: AbortSignal,
): Promise<Omit<InspectedJob, 'partitions'>> {
  if (!mayRun(project, file)) throw new HTTPException(403, { message: 'This project is not trusted.' });
  return {
    name: nameOf(file),
    text,
    base: path.dirname(await locateJob(folder, file)),
    args: environment === undefined ? [] : [`--env=${environment}`],
    env: secretEnvironment(secrets),
    signal,
  };
}

export function createInspectApi(opened: (folder: string) => Project) {
  async function jobOf(request: z.infer<typeof inspection>, signal: AbortSignal): Promise<InspectedJob> {
    return { ...(await inspectedJob(opened(request.folder), request, signal)), partitions: request.partitions };
  }

  return new Hono()
    .post('/preview', validated('json', previewRequest), async (c) => {
      const request = c.req.valid('json');
      const job = await inspectedJob(opened(request.folder), request, c.req.raw.signal);
      return c.json(await previewLinks(job, [request.target], request));
    })
    .post('/lanes', validated('json', lanesRequest), async (c) => {
      const request = c.req.valid('json');
      return c.json({ lanes: await traceLanes(await jobOf(request, c.req.raw.signal), request.patienceMs) });
    })
    .post('/compare', validated('json', inspection), async (c) =>
      c.json(await compareJob(await jobOf(c.req.valid('json'), c.req.raw.signal))),
    );
}
