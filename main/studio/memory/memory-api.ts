// What the studio remembers from one start to the next.

import { Hono } from 'hono';
import { z } from 'zod';
import { draftSchema } from '../../../model/draft.ts';
import type { OpenFolders } from '../open-folders.ts';
import { inProject, jobPlace } from '../requests.ts';
import { validated } from '../validated.ts';
import { dropDraft, keepDraft, readDrafts } from './drafts.ts';
import { changePreferences } from './preferences.ts';

export type MemoryApi = ReturnType<typeof createMemoryApi>;

export function createMemoryApi(folders: OpenFolders) {
  return (
    new Hono()
      .get('/drafts', validated('query', inProject), async (c) =>
        c.json(await readDrafts(folders.at(c.req.valid('query').folder).folder)),
      )
      // A page whose project another window has replaced can no longer save, and needs its drafts all the more.
      .put('/drafts', validated('json', inProject.extend({ draft: draftSchema })), async (c) => {
        const { folder, draft } = c.req.valid('json');
        await keepDraft(folder, draft);
        return c.json({});
      })
      .delete('/drafts', validated('json', jobPlace), async (c) => {
        const { folder, file } = c.req.valid('json');
        await dropDraft(folder, file);
        return c.json({});
      })
      .patch('/preferences', validated('json', z.record(z.string(), z.string().nullable())), async (c) => {
        await changePreferences(c.req.valid('json'));
        return c.json({});
      })
  );
}
