// A studio's server on a new project with one job, and a way to call it.

import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { startStudio } from '../../../main/studio/server.ts';
import { testFolder } from '../../support/scratch-folder.ts';

export const file = 'served.job.json';

export async function serveJob(job: object, data: Record<string, string>, { isTrusted = true } = {}) {
  const folder = testFolder();
  const text = JSON.stringify(job);
  for (const [name, content] of Object.entries({ ...data, [file]: text }))
    await writeFile(path.join(folder, name), content);
  const studio = await startStudio({ target: isTrusted ? path.join(folder, file) : folder, port: 0 });
  onTestFinished(() => studio.close());
  const send = (route: string, request: object = {}, signal?: AbortSignal) =>
    fetch(`${studio.url}api/${route}`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ folder, file, text, ...request }),
      signal,
    });
  return { folder, send, json: async (route: string, request?: object) => (await send(route, request)).json() };
}
