import path from 'node:path';
import { Hono } from 'hono';
import { stream } from 'hono/streaming';
import { z } from 'zod';
import { locateJob } from './job-files.ts';
import { projectOfJob } from './job-project.ts';
import { mayRun, untrusted, type Project } from './project.ts';
import { editedJob, jobPlace, nameOf, runRequest } from './requests.ts';
import { earlierRuns, forgetRuns } from './run-history.ts';
import type { Runs } from './runs.ts';
import { secretsToAsk } from './secrets.ts';
import { validated } from './validated.ts';

export function createRunsApi(opened: (folder: string) => Project, runs: Runs) {
  return new Hono()
    .post('/needs', validated('json', editedJob), async (c) => {
      const { folder, file, text } = c.req.valid('json');
      const trust = !mayRun(opened(folder), file);
      return c.json({ trust, secrets: secretsToAsk(text, await projectOfJob(opened(folder), file, text)) });
    })
    .post('/run', validated('json', runRequest), async (c) => {
      const { folder, file, text, environment, secrets = {} } = c.req.valid('json');
      if (!mayRun(opened(folder), file)) throw untrusted();
      const jobPath = await locateJob(folder, file);
      const base = path.dirname(jobPath);
      c.header('content-type', 'application/x-ndjson');
      return stream(c, async (lines) => {
        let written: Promise<unknown> = Promise.resolve();
        const run = runs.start({ name: nameOf(file), text, base, jobPath, environment, secrets }, (message) => {
          written = lines.writeln(JSON.stringify(message));
        });
        // Nobody could see or stop a run whose page has gone.
        lines.onAbort(() => runs.cancel(run.id));
        await run.ended;
        await written;
      });
    })
    .post('/history', validated('json', jobPlace), async (c) => {
      const { folder, file } = c.req.valid('json');
      return c.json({ runs: await earlierRuns(await locateJob(opened(folder).folder, file)) });
    })
    .delete('/history', validated('json', jobPlace), async (c) => {
      const { folder, file } = c.req.valid('json');
      await forgetRuns(await locateJob(opened(folder).folder, file));
      return c.json({});
    })
    .post('/cancel', validated('json', z.object({ id: z.string() })), async (c) => {
      await runs.cancel(c.req.valid('json').id);
      return c.json({});
    });
}
