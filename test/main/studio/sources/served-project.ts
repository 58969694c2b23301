// A studio's server on a new folder of files, which is not trusted if it has jobs.

import { mkdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { startStudio } from '../../../../main/studio/server.ts';
import { writeFiles, type Files } from '../../../support/run-job.ts';
import { testFolder } from '../../../support/scratch-folder.ts';

/** `opened` is the folder among the files that the studio opens. */
export async function serveProject(files: Files, opened = '.') {
  const root = testFolder();
  await writeFiles(root, files);
  const folder = path.join(root, opened);
  await mkdir(folder, { recursive: true });
  const studio = await startStudio({ target: folder, port: 0 });
  onTestFinished(() => studio.close());
  const send = (route: string, body: object = {}, method = 'POST') =>
    fetch(`${studio.url}api/${route}`, {
      method,
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ folder, ...body }),
    });
  return {
    root,
    send,
    json: async (...request: Parameters<typeof send>) => (await send(...request)).json(),
    query: (route: string, values: object = {}, init?: RequestInit) =>
      fetch(`${studio.url}api/${route}?${new URLSearchParams({ folder, ...values })}`, init),
    read: async (file: string) => JSON.parse(await readFile(path.join(root, file), 'utf8')),
  };
}
