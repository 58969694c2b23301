// Runs that write nothing, for the Partitions tab and Compare. They still run the job's code, so they need trust.

import path from 'node:path';
import { Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { z } from 'zod';
import { jobNameOf, MAX_PARTITIONS } from '../../model/job.ts';
import { compareJob } from '../jobs/compare.ts';
import { locateJob } from './job-files.ts';
import { traceLanes, type InspectedJob } from './lanes.ts';
import { mayRun, type Project } from './project.ts';
import { secretEnvironment } from './secrets.ts';
import { validated } from './validated.ts';

export type InspectApi = ReturnType<typeof createInspectApi>;

const inspection = z.object({
  folder: z.string(),
  file: z.string(),
  text: z.string(),
  environment: z.string().optional(),
  secrets: z.record(z.string(), z.string()).optional(),
  partitions: z.int().min(2).max(MAX_PARTITIONS),
});

const lanesRequest = inspection.extend({
  partitions: z.int().min(1).max(MAX_PARTITIONS),
  patienceMs: z.int().min(1).max(60_000).optional(),
});

export function createInspectApi(opened: (folder: string) => Project) {
  /** The signal ends the run when its request is dropped, since nobody could see or stop it then. */
  async function jobOf(request: z.infer<typeof inspection>, signal: AbortSignal): Promise<InspectedJob> {
    const { folder, file, text, environment, secrets = {}, partitions } = request;
    if (!mayRun(opened(folder), file)) throw new HTTPException(403, { message: 'This project is not trusted.' });
    return {
      name: jobNameOf(path.posix.basename(file)),
      text,
      base: path.dirname(await locateJob(folder, file)),
      args: environment === undefined ? [] : [`--env=${environment}`],
      env: secretEnvironment(secrets),
      partitions,
      signal,
    };
  }

  return new Hono()
    .post('/lanes', validated('json', lanesRequest), async (c) => {
      const request = c.req.valid('json');
      return c.json({ lanes: await traceLanes(await jobOf(request, c.req.raw.signal), request.patienceMs) });
    })
    .post('/compare', validated('json', inspection), async (c) =>
      c.json(await compareJob(await jobOf(c.req.valid('json'), c.req.raw.signal))),
    );
}
