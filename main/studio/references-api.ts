// Follows names through a job's text. It reads no data, and runs no code but a trusted project's components.

import { Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { z } from 'zod';
import { renameSchema } from '../../model/edits/renames.ts';
import { parseJob } from '../../model/job-file.ts';
import type { Job } from '../../model/job.ts';
import type { OpenFolders } from './open-folders.ts';
import { placedText, projectAt } from './placed-text.ts';
import { validated } from './validated.ts';

export type ReferencesApi = ReturnType<typeof createReferencesApi>;

export function createReferencesApi(folders: OpenFolders) {
  return new Hono()
    .post('/rename', validated('json', placedText.extend({ rename: renameSchema })), async (c) => {
      const { text, rename } = c.req.valid('json');
      const { followRename } = await import('../../codegen/references/rename.ts');
      return c.json({ consequences: followRename(jobIn(text), rename, await projectAt(folders, c.req.valid('json'))) });
    })
    .post('/lineage', validated('json', placedText.extend({ link: z.string(), column: z.string() })), async (c) => {
      const { text, link, column } = c.req.valid('json');
      const { lineageOf } = await import('../../codegen/references/lineage.ts');
      return c.json(lineageOf(jobIn(text), { link, column }, await projectAt(folders, c.req.valid('json'))));
    });
}

function jobIn(text: string): Job {
  const { job } = parseJob(text);
  if (job === undefined) throw new HTTPException(400, { message: 'The job file is damaged.' });
  return job;
}
