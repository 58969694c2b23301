// A browser does not say where a dropped file lies, so a job can read it only from a copy in the project.

import { parseResponse } from 'hono/client';
import { counted } from '../../model/values/counted.ts';
import { ask, attempt } from '../state/dialog.ts';
import { projectFolder } from '../state/store.ts';
import { sizeWords } from './size-words.ts';
import { refreshSources, sourcesApi, useSources, type Copying } from './source-store.ts';

interface Dropped {
  readonly file: File;
  readonly start: string;
}

/** A page can hash a file only in one piece. */
const MOST_HASHED = 64 * 1024 * 1024;

interface Brought {
  /** In the project. */
  readonly path: string;
  /** The copy goes on in the background. One that fails tells the user, and gives false. */
  readonly isThere: Promise<boolean>;
}

/** Gives no files if the user declines. */
export async function bringIn<One extends Dropped>(dropped: readonly One[]): Promise<(One & Brought)[]> {
  const twins = new Map<One, string | undefined>();
  for (const one of dropped) twins.set(one, await twinOf(one.file));
  const strangers = dropped.filter((one) => twins.get(one) === undefined);
  const folder = strangers.length === 0 ? '' : await askForFolder(strangers.map(({ file }) => file));
  if (folder === undefined) return [];

  const brought: (One & { path: string; replaces?: boolean })[] = [];
  for (const one of dropped) {
    const twin = twins.get(one);
    const target = twin === undefined ? await targetFor(folder, one.file.name) : { path: twin };
    if (target === undefined) return [];
    brought.push({ ...one, ...target });
  }
  return brought.map((one) => {
    const copying = one.replaces === undefined ? Promise.resolve() : copy(one, one.replaces);
    attempt(() => copying);
    return { ...one, isThere: copying.then(() => true).catch(() => false) };
  });
}

async function twinOf(file: File): Promise<string | undefined> {
  const find = async (hash?: string) => {
    const json = { folder: projectFolder(), path: file.name, size: file.size, hash };
    return (await parseResponse(sourcesApi.files.twin.$post({ json }))).path;
  };
  const alike = await find();
  if (alike === undefined) return undefined;
  if (file.size <= MOST_HASHED) {
    const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', await file.arrayBuffer()));
    return find(Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join(''));
  }
  const choice = await ask({
    title: `Is this the project’s ${file.name}?`,
    message: `\`${alike}\` has the same name and size. It is too large to compare quickly.`,
    choices: ['Use the project’s file'],
    cancel: 'It is another',
  });
  return choice === undefined ? undefined : alike;
}

async function askForFolder(files: readonly File[]): Promise<string | undefined> {
  let folder: string | undefined;
  const size = sizeWords(files.reduce((sum, file) => sum + file.size, 0));
  await ask({
    title: `Copy ${files.length === 1 ? (files[0]?.name ?? '') : counted(files.length, 'file')} into the project?`,
    message: `A browser does not tell where a file lies, so the job reads a copy (${size}).`,
    fields: [{ label: 'Folder in the project', initial: 'data' }],
    choices: ['Copy'],
    async accept([typed = '']) {
      const steps = typed
        .trim()
        .split(/[\\/]/)
        .filter((step) => step !== '' && step !== '.');
      await freePath([...steps, 'file'].join('/'));
      folder = steps.map((step) => `${step}/`).join('');
    },
  });
  return folder;
}

async function freePath(path: string): Promise<string> {
  return (await parseResponse(sourcesApi.files.free.$post({ json: { folder: projectFolder(), path } }))).path;
}

async function targetFor(folder: string, name: string): Promise<{ path: string; replaces: boolean } | undefined> {
  // In a job's path, `${` would start a variable.
  const wanted = folder + name.replaceAll('${', '{');
  const free = await freePath(wanted);
  if (free === wanted) return { path: wanted, replaces: false };
  const choice = await ask({
    title: `The project has another ${name}`,
    message: `Keep both copies it to \`${free}\`. Replace overwrites \`${wanted}\`, which cannot be undone.`,
    choices: ['Keep both', 'Replace'],
  });
  if (choice === undefined) return undefined;
  return choice === 'Replace' ? { path: wanted, replaces: true } : { path: free, replaces: false };
}

async function copy({ file, start, path }: Dropped & { path: string }, replaces: boolean): Promise<void> {
  const show = (...now: Copying[]) =>
    useSources.setState(({ copying }) => ({ copying: [...copying.filter((one) => one.start !== start), ...now] }));
  const query = { folder: projectFolder(), path, start, size: String(file.size), replaces: String(replaces) };
  const holdPage = (event: Event) => event.preventDefault();
  show({ path, start, done: 0 });
  addEventListener('beforeunload', holdPage);
  try {
    // Unlike `fetch`, this tells how far it has got.
    const request = new XMLHttpRequest();
    request.open('PUT', sourcesApi.files.copy.$url({ query }));
    request.upload.onprogress = ({ loaded, total }) => show({ path, start, done: total && loaded / total });
    await new Promise((resolve) => {
      request.onloadend = resolve;
      request.send(file);
    });
    if (request.status !== 200) throw new Error(`${file.name} was not copied. ${request.responseText}`);
  } finally {
    removeEventListener('beforeunload', holdPage);
    await refreshSources();
    show();
  }
}
