// The studio's API. The page imports its type, so the two cannot drift apart. A refusal is plain text for the user.

import path from 'node:path';
import { Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { stream } from 'hono/streaming';
import { z } from 'zod';
import { componentOutlines } from '../../components-lib/index.ts';
import { hasErrors } from '../../model/diagnostic.ts';
import { jobNameOf } from '../../model/job.ts';
import { createInspectApi } from './inspect-api.ts';
import { locateJob, readJob, saveJob } from './job-files.ts';
import { createLessonsApi } from './lessons/lessons-api.ts';
import { listJobs, mayRun, OpenFolders, openProject, type Project } from './project.ts';
import type { Runs } from './runs.ts';
import { missingSecrets } from './secrets.ts';
import { validated } from './validated.ts';

export type StudioApi = ReturnType<typeof createApi>;

export interface ProjectView {
  readonly folder: string;
  readonly name: string;
  readonly jobs: readonly string[];
  readonly namedJob?: string;
}

/** A request names the project's folder, so that a page left open on one project cannot write into the next. */
const inProject = z.object({ folder: z.string() });
const jobPlace = inProject.extend({ file: z.string() });
const jobText = z.object({ text: z.string() });
const editedJob = jobPlace.extend(jobText.shape);
const runRequest = editedJob.extend({
  environment: z.string().optional(),
  secrets: z.record(z.string(), z.string()).optional(),
});

/** The compiler takes a while to load, and the window need not wait for it. */
const pipeline = () => import('../../codegen/pipeline.ts');

export function createApi(first: Project, runs: Runs) {
  const folders = new OpenFolders(first);
  const opened = (folder: string) => folders.at(folder);

  return new Hono()
    .route('/inspect', createInspectApi(opened))
    .route('/lessons', createLessonsApi(folders))
    .get('/components', (c) => c.json(componentOutlines()))
    .get('/project', async (c) => c.json(await viewOf(folders.project)))
    .post('/project', validated('json', z.object({ path: z.string().min(1) })), async (c) => {
      folders.switchTo(await openProject(c.req.valid('json').path));
      return c.json(await viewOf(folders.project));
    })
    .post('/trust', validated('json', inProject), async (c) => {
      await folders.trust(c.req.valid('json').folder);
      return c.json({});
    })
    .get('/job', validated('query', jobPlace), async (c) => {
      const { folder, file } = c.req.valid('query');
      return c.json(await readJob(opened(folder).folder, file));
    })
    .put('/job', validated('json', editedJob.extend({ version: z.string().nullable() })), async (c) => {
      const { folder, file, text, version } = c.req.valid('json');
      return c.json(await saveJob(opened(folder).folder, file, text, version));
    })
    .post('/check', validated('json', jobText), async (c) => {
      const { checkJob } = await pipeline();
      return c.json(checkJob(c.req.valid('json').text).outline);
    })
    .post('/code', validated('json', jobText.extend({ file: z.string() })), async (c) => {
      const { file, text } = c.req.valid('json');
      const { checkJob, generateCode } = await pipeline();
      const checked = checkJob(text);
      return c.json({
        text: hasErrors(checked.outline.diagnostics) ? null : await generateCode(checked, nameOf(file)),
      });
    })
    .post('/plan', validated('json', jobText), async (c) => {
      const { checkJob, explainJob } = await pipeline();
      const checked = checkJob(c.req.valid('json').text);
      return c.json({ text: hasErrors(checked.outline.diagnostics) ? null : explainJob(checked) });
    })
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

async function viewOf({ folder, namedJob }: Project): Promise<ProjectView> {
  return { folder, name: path.basename(folder) || folder, jobs: await listJobs(folder), namedJob };
}

function nameOf(file: string): string {
  return jobNameOf(path.posix.basename(file));
}
