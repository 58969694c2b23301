// Runs a job's generated code in this process, with all partitions on one thread. It is some twenty times faster than
// bundling it and starting Node, which is what lets the property tests try thousands of jobs.

import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { transform } from 'esbuild';
import { emitJob } from '../../codegen/emit/emit.ts';
import { memoryBudget } from '../../runtime/flow/memory-budget.ts';
import * as runtime from '../../runtime/index.ts';
import { SubjobRun } from '../../runtime/run/threads/subjob-run.ts';
import { checkOf, readFiles, writeFiles } from '../support/run-job.ts';

export async function loadJob(job) {
  const { code } = await transform(emitJob(checkOf(job).plan(), 'case'), { loader: 'ts', format: 'cjs' });
  let definition;
  new Function('require', code)(() => ({ ...runtime, runJob: (given) => (definition = given) }));
  return definition;
}

/** Gives the files that it wrote, or its failure. With `pools`, it is pooled however small its input. */
export async function runLoaded(definition, files, partitions: number, memoryBytes = 2 ** 30, pools = false) {
  const base = await mkdtemp(path.join(tmpdir(), 'millrace-promise-'));
  const notes = [];
  const runs = [];
  const output = { note: ({ message }) => notes.push(message), print: async () => undefined };
  try {
    await writeFiles(base, files);
    for (const subjob of definition.subjobs) {
      const isPooled = pools && subjob.pools && partitions > 1;
      const settings = { partitions, isPooled, base, variables: [], budget: memoryBudget(memoryBytes, 1) };
      runs.push(new SubjobRun(subjob, settings, output));
      await runs.at(-1).run(new AbortController().signal);
    }
    const written = Object.fromEntries(Object.entries(await readFiles(base)).filter(([name]) => !(name in files)));
    const [{ totals, links, spilledBytes }] = runs;
    const counts = Object.fromEntries(links.map(({ link, lanes }) => [link, lanes.map(({ count }) => count)]));
    return { written, notes, totals, counts, spilledBytes };
  } catch (error) {
    if (error.failure === undefined) throw error;
    return { failure: error.message };
  } finally {
    await rm(base, { recursive: true });
  }
}
