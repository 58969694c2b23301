// What any run of a job needs first: the user's trust, and the job's secrets.

import { parseResponse } from 'hono/client';
import { api } from './api.ts';
import { ask } from './dialog.ts';
import { nameOf, type OpenJob } from './open-job.ts';
import { projectFolder } from './store.ts';

/** Gives the secrets to run with, or nothing if the user declines. */
export async function askToRun(open: OpenJob): Promise<OpenJob['secrets'] | undefined> {
  const needs = await needsOf(open);
  return needs.trust && !(await askForTrust()) ? undefined : askForSecrets(open, needs.secrets);
}

/** As `askToRun`, but gives nothing where that would ask. */
export async function allowedToRun(open: OpenJob): Promise<OpenJob['secrets'] | undefined> {
  const needs = await needsOf(open);
  const isAllowed = !needs.trust && needs.secrets.every((name) => Object.hasOwn(open.secrets, name));
  return isAllowed ? askForSecrets(open, needs.secrets) : undefined;
}

function needsOf({ file, text }: OpenJob) {
  return parseResponse(api.needs.$post({ json: { folder: projectFolder(), file, text } }));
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
