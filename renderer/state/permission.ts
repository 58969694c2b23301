// What any run of a job needs first: the user's trust, and the job's secrets.

import { parseResponse } from 'hono/client';
import { knownPasswords, sharePasswords } from '../sources/passwords.ts';
import { api } from './api.ts';
import { checkAgain } from './checking.ts';
import { ask } from './dialog.ts';
import { nameOf, type OpenJob } from './open-job.ts';
import { refreshOwnComponents, useOwnComponents } from './own-components.ts';
import { jobInTab, projectFolder, updateJob } from './store.ts';

/** Gives the secrets to run with, or nothing if the user declines. */
export async function askToRun(open: OpenJob): Promise<OpenJob['secrets'] | undefined> {
  const needs = await needsOf(open);
  return needs.trust && !(await askToTrustJobs())
    ? undefined
    : askForSecrets(await withKeptSecrets(open, needs.secrets), needs.secrets);
}

/** As `askToRun`, but gives nothing where that would ask. */
export async function allowedToRun(open: OpenJob): Promise<OpenJob['secrets'] | undefined> {
  const needs = await needsOf(open);
  if (needs.trust) return undefined;
  const known = await withKeptSecrets(open, needs.secrets);
  return needs.secrets.every((name) => Object.hasOwn(known.secrets, name))
    ? askForSecrets(known, needs.secrets)
    : undefined;
}

const keychainEntry = (file: string) => `${projectFolder()}/${file}`;

export async function forgetSecrets(file: string): Promise<void> {
  await window.millraceDesktop?.keepSecrets(keychainEntry(file), {});
  const open = jobInTab(file);
  if (open) sharePasswords(open, {});
  updateJob(file, () => ({ secrets: {} }));
}

/** The keychain is opened only for a secret that is missing, since that may ask for a password. */
async function withKeptSecrets(asked: OpenJob, needed: readonly string[]): Promise<OpenJob> {
  const open = withPasswords(asked);
  if (window.millraceDesktop === undefined || needed.every((name) => Object.hasOwn(open.secrets, name))) return open;
  const secrets = { ...(await window.millraceDesktop.readSecrets(keychainEntry(open.file))), ...open.secrets };
  if (Object.keys(secrets).length > Object.keys(open.secrets).length) updateJob(open.file, () => ({ secrets }));
  return { ...open, secrets };
}

/** The job's check may have ended only after `asked` was taken. */
function withPasswords(asked: OpenJob): OpenJob {
  const passwords = knownPasswords(jobInTab(asked.file) ?? asked);
  if (Object.entries(passwords).every(([name, password]) => asked.secrets[name] === password)) return asked;
  updateJob(asked.file, ({ secrets }) => ({ secrets: { ...secrets, ...passwords } }));
  return { ...asked, secrets: { ...asked.secrets, ...passwords } };
}

function needsOf({ file, text }: OpenJob) {
  return parseResponse(api.needs.$post({ json: { folder: projectFolder(), file, text } }));
}

function askToTrustJobs(): Promise<boolean> {
  const message = `A job is a program: it can do on this computer whatever you can. Run the jobs in \`${projectFolder()}\` only if you trust their authors.`;
  return askForTrust(message, 'Trust and run');
}

export function askToLoadComponents(): Promise<boolean> {
  const message = `This project has components of its own. Loading one runs it, and it can do on this computer whatever you can. Trusting the project lets its jobs run too. Go on only if you trust the authors of \`${projectFolder()}\`.`;
  return askForTrust(message, 'Trust and load');
}

/** Such a job cannot even be checked without trust, so a run asks for that first. */
export async function askToCheck({ job }: OpenJob): Promise<boolean> {
  const { untrusted } = useOwnComponents.getState();
  return !Object.values(job?.nodes ?? {}).some(({ component }) => untrusted.includes(component)) || askToTrustJobs();
}

export async function askForTrust(message: string, agreement: string): Promise<boolean> {
  const folder = projectFolder();
  const choice = await ask({
    title: 'Do you trust this project?',
    message,
    choices: [agreement],
    accept: async () => {
      await api.trust.$post({ json: { folder } });
    },
  });
  if (choice === undefined) return false;
  if (useOwnComponents.getState().untrusted.length > 0) {
    checkAgain();
    await refreshOwnComponents();
  }
  return true;
}

async function askForSecrets(open: OpenJob, needed: readonly string[]): Promise<OpenJob['secrets'] | undefined> {
  const secrets = new Map(Object.entries(open.secrets).filter(([name]) => needed.includes(name)));
  const missing = needed.filter((name) => !secrets.has(name));
  if (missing.length === 0) return Object.fromEntries(secrets);
  const choice = await ask({
    title: `Secrets for ${nameOf(open.file)}`,
    message: window.millraceDesktop
      ? 'They are kept in the system’s keychain if there is one, and never in the job.'
      : 'They are kept in memory until you close the job, and never saved.',
    fields: missing.map((label) => ({ label, isSecret: true })),
    choices: ['Run'],
    accept: (values) => missing.forEach((name, at) => secrets.set(name, values[at] ?? '')),
  });
  if (choice === undefined) return undefined;
  const answered = Object.fromEntries(secrets);
  updateJob(open.file, () => ({ secrets: answered }));
  sharePasswords(jobInTab(open.file) ?? open, answered);
  await window.millraceDesktop?.keepSecrets(keychainEntry(open.file), answered);
  return answered;
}
