import path from 'node:path';
import { Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { stream } from 'hono/streaming';
import { z } from 'zod';
import { locateJob } from './job-files.ts';
import { mayRun, type Project } from './project.ts';
import { editedJob, nameOf, runRequest } from './requests.ts';
import type { Runs } from './runs.ts';
import { missingSecrets } from './secrets.ts';
import { validated } from './validated.ts';

export function createRunsApi(opened: (folder: string) => Project, runs: Runs) {
  return new Hono()
    .post('/needs', validated('json', editedJob), (c) => {
      const { folder, file, text } = c.req.valid('json');
      return c.json({ trust: !mayRun(opened(folder), file), secrets: missingSecrets(text) });
    })
    .post('/run', validated('json', runRequest), async (c) => {
      const { folder, file, text, environment, secrets = {} } = c.req.valid('json');
      if (!mayRun(opened(folder), file)) throw new HTTPException(403, { message: 'This project is not trusted.' });
      const base = path.dirname(await locateJob(folder, file));
      c.header('content-type', 'application/x-ndjson');
      return stream(c, async (lines) => {
        let written: Promise<unknown> = Promise.resolve();
        const run = runs.start({ name: nameOf(file), text, base, environment, secrets }, (message) => {
          written = lines.writeln(JSON.stringify(message));
        });
        // Nobody could see or stop a run whose page has gone.
        lines.onAbort(() => runs.cancel(run.id));
        await run.ended;
        await written;
      });
    })
    .post('/cancel', validated('json', z.object({ id: z.string() })), async (c) => {
      await runs.cancel(c.req.valid('json').id);
      return c.json({});
    });
}
