import { parseResponse } from 'hono/client';
import { hasErrors } from '../../model/diagnostic.ts';
import { api, runMessages } from './api.ts';
import { check } from './checking.ts';
import { ask, messageOf } from './dialog.ts';
import { seeking } from './editing.ts';
import { environmentOf, nameOf, type OpenJob } from './open-job.ts';
import { advance, failed, NEW_RUN, type Run } from './run.ts';
import { activeJob, jobInTab, projectFolder, showBottomTab, updateJob, useStudio } from './store.ts';

/** Runs the job as it is in its tab, saved or not. */
export async function runActiveJob(): Promise<void> {
  const open = activeJob();
  if (open === undefined) return;
  const { diagnostics } = open.checkedText === open.text ? open.outline : await check(open);
  if (hasErrors(diagnostics)) {
    updateJob(open.file, ({ run }) =>
      run?.status === 'running' ? {} : { run: advance(NEW_RUN, { kind: 'invalid', diagnostics }) },
    );
    showBottomTab('problems');
    return;
  }
  const needs = await parseResponse(
    api.needs.$post({ json: { folder: projectFolder(), file: open.file, text: open.text } }),
  );
  if (needs.trust && !(await askForTrust())) return;
  const secrets = await askForSecrets(open, needs.secrets);
  if (secrets && jobInTab(open.file)?.run?.status !== 'running') await follow({ ...open, secrets });
}

export function stopActiveJob(): Promise<void> {
  return stopRun(useStudio.getState().activeFile);
}

export async function stopRun(file: string | undefined): Promise<void> {
  const run = jobInTab(file)?.run;
  if (run?.status !== 'running') return;
  updateRun(file, (current) => ({ ...current, isStopping: true }));
  if (run.id !== undefined) await api.cancel.$post({ json: { id: run.id } });
}

export function forgetSecrets(file: string): void {
  updateJob(file, () => ({ secrets: {} }));
}

async function askForTrust(): Promise<boolean> {
  const choice = await ask({
    title: 'Do you trust this project?',
    message: `A job is a program: it can do on this computer whatever you can. Run the jobs in \`${projectFolder()}\` only if you trust their authors.`,
    choices: ['Trust and run'],
    accept: async () => {
      await api.trust.$post({ json: { folder: projectFolder() } });
    },
  });
  return choice !== undefined;
}

async function askForSecrets(open: OpenJob, needed: readonly string[]): Promise<OpenJob['secrets'] | undefined> {
  const secrets = new Map(Object.entries(open.secrets).filter(([name]) => needed.includes(name)));
  const missing = needed.filter((name) => !secrets.has(name));
  if (missing.length === 0) return Object.fromEntries(secrets);
  const choice = await ask({
    title: `Secrets for ${nameOf(open.file)}`,
    message: 'They are kept in memory until you close the job, and never saved.',
    fields: missing.map((label) => ({ label, isSecret: true })),
    choices: ['Run'],
    accept: (values) => missing.forEach((name, at) => secrets.set(name, values[at] ?? '')),
  });
  return choice === undefined ? undefined : Object.fromEntries(secrets);
}

async function follow(open: OpenJob): Promise<void> {
  const { file, text, secrets } = open;
  updateJob(file, () => ({ run: NEW_RUN, secrets }));
  showBottomTab('run');
  try {
    const json = { folder: projectFolder(), file, text, secrets, environment: environmentOf(open) };
    for await (const message of runMessages((await api.run.$post({ json })).body)) {
      updateRun(file, (run) => advance(run, message));
      // Stop can be pressed before the run has an id to stop it by.
      if (message.kind === 'started' && jobInTab(file)?.run?.isStopping) await stopRun(file);
      if (message.kind === 'finished') showFailure(file);
    }
  } catch (error) {
    updateRun(file, (run) => failed(run, messageOf(error)));
  }
}

function showFailure(file: string): void {
  updateJob(file, (open) => {
    const { node, link } = open.run?.failure ?? {};
    if (node !== undefined) return seeking(open, { node });
    return link === undefined ? {} : seeking(open, { link });
  });
}

function updateRun(file: string | undefined, update: (run: Run) => Run): void {
  updateJob(file, ({ run }) => ({ run: run && update(run) }));
}
