// Help with writing expressions. Only `/sample` runs any of the job's code.

import { Hono } from 'hono';
import { z } from 'zod';
import { inspectedJob } from '../inspect/inspected-job.ts';
import type { OpenFolders } from '../open-folders.ts';
import { placedText, projectAt } from '../placed-text.ts';
import { runRequest } from '../requests.ts';
import { validated } from '../validated.ts';

export type ExpressionsApi = ReturnType<typeof createExpressionsApi>;

const aboutNode = placedText.extend({ node: z.string() });
const aboutPlace = aboutNode.extend({
  path: z.array(z.union([z.string(), z.int()])),
  source: z.string(),
  offset: z.int().min(0),
});

const sampleRequest = runRequest.extend({ node: z.string(), row: z.int().min(0), reading: z.string() });

const answers = () => import('./expression-answers.ts');

export function createExpressionsApi(folders: OpenFolders) {
  async function withProject<Question extends z.infer<typeof aboutNode>>(question: Question) {
    return { ...question, project: await projectAt(folders, question) };
  }

  return new Hono()
    .post('/sample', validated('json', sampleRequest), async (c) => {
      const request = c.req.valid('json');
      const job = await inspectedJob(folders.at(request.folder), request, c.req.raw.signal);
      const { sampleMap } = await import('./map-sample.ts');
      return c.json(await sampleMap(job, request));
    })
    .post('/cells', validated('json', aboutNode), async (c) =>
      c.json({ cells: (await answers()).cellsOf(await withProject(c.req.valid('json'))) }),
    )
    .post('/completions', validated('json', aboutPlace), async (c) =>
      c.json({ completions: (await answers()).completionsFor(await withProject(c.req.valid('json'))) }),
    )
    .post('/explanation', validated('json', aboutPlace), async (c) =>
      c.json({ explanation: (await answers()).explanationFor(await withProject(c.req.valid('json'))) ?? null }),
    );
}
