// Imports Talend jobs into the open project. It reads the place that the user has typed or picked, and runs nothing.

import path from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { z } from 'zod';
import type { ImportReport, PathMapping } from '../../model/talend-import.ts';
import type { OpenFolders } from './open-folders.ts';
import { placeInside } from './real-paths.ts';
import { inProject } from './requests.ts';
import { placeOfTyped } from './typed-path.ts';
import { validated } from './validated.ts';

export type ImportApi = ReturnType<typeof createImportApi>;

export interface FinishedImport {
  readonly report: ImportReport;
  /** Both from the project's folder. `out` is empty or ends in a slash. */
  readonly out: string;
  readonly reportFile: string;
}

type ImportAnswer = { readonly finished?: FinishedImport; readonly differing?: readonly string[] };

const filled = z.string().min(1);
const sourceRequest = inProject.extend({ source: filled });
const importRequest = sourceRequest.extend({
  out: z.string(),
  mappings: z.array(z.object({ from: filled, to: filled })),
  replace: z.boolean(),
});

const pause = () => setImmediate();

async function read(folder: string, source: string, mappings: readonly PathMapping[]) {
  const { readTalendProject } = await import('../talend/read-project.ts');
  return readTalendProject(placeOfTyped(source, folder), mappings, folder, pause);
}

export function createImportApi(folders: OpenFolders) {
  async function importJobs(request: z.infer<typeof importRequest>): Promise<ImportAnswer> {
    const { folder } = folders.at(request.folder);
    const out = await placeInside(folder, request.out);
    if (out === undefined)
      throw new HTTPException(403, { message: `${request.out} is not a folder of the open project.` });
    const { checkProject } = await import('../../codegen/talend/project/check-project.ts');
    const { writeImport } = await import('../talend/write-import.ts');
    const checked = await checkProject(await read(folder, request.source, request.mappings), pause);
    await folders.askForTrustAgain(folder);
    const written = await writeImport(checked, { out, home: folder, replace: request.replace });
    if ('differing' in written) return written;
    const inside = (file: string) => path.relative(folder, file).replaceAll(path.sep, '/');
    return {
      finished: {
        report: checked.report,
        out: inside(out).replace(/.$/, '$&/'),
        reportFile: inside(written.reportFile),
      },
    };
  }

  return new Hono()
    .post('/look', validated('json', sourceRequest), async (c) => {
      const { folder, source } = c.req.valid('json');
      const { jobs, roots } = await read(folders.at(folder).folder, source, []);
      return c.json({ jobs: jobs.length, roots });
    })
    .post('/write', validated('json', importRequest), async (c) => c.json(await importJobs(c.req.valid('json'))));
}
