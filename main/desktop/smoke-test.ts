// What `--smoke-test` checks in an installed app: that the page works, and that a sample compiles and runs.

import { setTimeout as sleep } from 'node:timers/promises';
import { hc } from 'hono/client';
import { z } from 'zod';
import type { StudioApi } from '../studio/api.ts';

/** It needs the most: esbuild, the compiler and SQLite. */
const SAMPLE = 'customers-by-city';

const PAGE_TIME_MS = 30_000;
const RUN_TIME_MS = 120_000;

/** True once the preload script has run, and the page has asked the server for the project and drawn it. */
const PAGE_IS_READY = `'millraceDesktop' in window && document.body.innerText.includes('${SAMPLE}')`;

const success = z.object({
  report: z.object({ status: z.literal('succeeded'), rows: z.object({ written: z.number().positive() }) }),
});

/** Throws if either fails. `evaluate` runs a script in the page. */
export async function smokeTest(url: string, evaluate: (script: string) => Promise<unknown>): Promise<void> {
  const deadline = Date.now() + PAGE_TIME_MS;
  while ((await evaluate(PAGE_IS_READY)) !== true) {
    if (Date.now() > deadline) throw new Error('The page did not list the samples, or has no bridge to the shell.');
    await sleep(200);
  }
  await runSample(url);
}

/** The studio at `url` must have the samples open. Throws unless the job succeeds and writes rows. */
export async function runSample(url: string): Promise<void> {
  const api = hc<StudioApi>(`${url}api`, { init: { signal: AbortSignal.timeout(RUN_TIME_MS) } });
  const { folder, jobs } = await (await api.project.$get()).json();
  const file = jobs.find((job) => job.startsWith(`${SAMPLE}/`));
  if (file === undefined) throw new Error(`The sample ${SAMPLE} is not in ${folder}.`);

  const job = await api.job.$get({ query: { folder, file } });
  if (!job.ok) throw new Error(`${file} could not be read: ${await job.text()}`);
  const { text } = await job.json();

  const run = await api.run.$post({ json: { folder, file, text } });
  const lines = (await run.text()).trim().split('\n');
  if (!run.ok || !lines.some((line) => success.safeParse(JSON.parse(line)).success)) {
    throw new Error(`${file} did not run:\n${lines.slice(-10).join('\n')}`);
  }
}
