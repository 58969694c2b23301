// A job that runs several times in one folder, with the jobs that it calls.

import { spawn } from 'node:child_process';
import { mkdtemp, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { bundleJob } from '../../../codegen/bundle/bundle.ts';
import { checkJob, generateBareCode } from '../../../codegen/pipeline.ts';
import { appRoot, runtimeFolder } from '../../../main/app-paths.ts';
import { projectWithCalls } from '../../../main/jobs/called-jobs.ts';
import { readFiles, runNode, writeFiles } from '../../support/run-job.ts';

const env = { NODE_PATH: path.join(appRoot, 'node_modules') };

export async function inFolder(parent: string, job: object, files = {}) {
  const folder = await mkdtemp(path.join(parent, 'job-'));
  await writeFiles(folder, files);
  const text = JSON.stringify(job);
  const checked = checkJob(text, await projectWithCalls(folder, text));
  const script = `${folder}.mjs`;
  if (checked.plan) await writeFile(script, (await bundleJob(generateBareCode(checked, 'case'), runtimeFolder)).script);
  return {
    folder,
    checked,
    problems: checked.outline.diagnostics.filter(({ severity }) => severity !== 'hint').map(({ message }) => message),
    write: (more) => writeFiles(folder, more),
    files: () => readFiles(folder),
    run: (...args: string[]) => runNode([script, ...args], folder, env),
    start: () => spawn(process.execPath, [script], { cwd: folder, env: { ...process.env, ...env } }),
  };
}
