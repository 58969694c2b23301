import { constants, copyFile, lstat, mkdir, open, rename, rm, rmdir, stat, utimes } from 'node:fs/promises';
import path from 'node:path';
import { fileError, type NamedFile } from '../files/file-error.ts';
import { matchFiles } from '../files/list-files.ts';
import { replaceFile } from '../files/replace-file.ts';
import { stagingName } from '../files/staging-name.ts';
import type { Flow } from '../run/control.ts';
import { JobError } from '../run/job-error.ts';
import type { Subjob } from '../run/subjob.ts';
import { codeOf, systemCause } from '../run/system-cause.ts';

interface Operation {
  readonly node: string;
  readonly operation: keyof typeof OPERATIONS;
  readonly path: string;
  readonly to?: string;
  readonly ifExists?: 'fail' | 'replace' | 'skip' | 'number';
  readonly ifMissing?: 'fail' | 'skip';
  readonly recursive?: boolean;
}

const OPERATIONS = {
  copy: (flow: Flow, given: Operation) => transfer(flow, given, copy),
  move: (flow: Flow, given: Operation) => transfer(flow, given, move),
  delete: remove,
  'create-folder': (flow: Flow, given: Operation) => mkdir(flow.resolvePath(given.path), { recursive: true }),
  touch: (flow: Flow, given: Operation) => touch(flow.resolvePath(given.path)),
};

/** In a transaction, what takes a file away waits for the commit, so that no file is gone whose rows are not loaded. */
export function operateOnFiles({ control }: Subjob, given: Operation): void {
  const { node, operation } = given;
  control?.afterwards(async (flow) => {
    if (flow.onlyLooks) return;
    if (given.path === '' || given.to === '') throw new JobError('a path is empty.', { node });
    async function perform(): Promise<void> {
      try {
        await OPERATIONS[operation](flow, given);
      } catch (error) {
        if (error instanceof JobError) throw error;
        throw new JobError(`cannot ${operation.replace('-', ' the ')} ${given.path}: ${systemCause(error)}.`, { node });
      }
    }
    const waits = operation === 'move' || operation === 'delete';
    if (waits && flow.transaction) flow.transaction.hold({ kind: 'bookmark', publish: perform, discard: nothing });
    else await perform();
  });
}

const nothing = () => Promise.resolve();
const named = ({ node, path: name }: Operation): NamedFile => ({ node, name });
const look = (file: string, how = lstat) => how(file).catch(() => undefined);

async function sourcesOf(flow: Flow, given: Operation): Promise<string[]> {
  const names = await matchFiles(flow, named(given));
  if (names.length > 0) return names;
  if (await look(flow.resolvePath(given.path))) {
    throw fileError(named(given), `is no file. Name the files, as in ${given.path.replace(/[\\/]$/, '')}/*.`);
  }
  if (given.ifMissing !== 'skip') throw fileError(named(given), 'does not exist, and matches no file.');
  return [];
}

/** Every destination is chosen before the first file is touched. */
async function transfer(flow: Flow, given: Operation, carry: typeof copy): Promise<void> {
  const { node, to = '', ifExists = 'fail' } = given;
  const sources = await sourcesOf(flow, given);
  const isFolder = /[\\/]$/.test(to) || (await look(flow.resolvePath(to), stat))?.isDirectory() === true;
  if (!isFolder && sources.length > 1) {
    throw fileError(named(given), `matches ${sources.length} files, so ${to} must be a folder. End it with a slash.`);
  }
  const moves = new Map<string, string>();
  const isTaken = async (name: string) => moves.has(name) || (await look(flow.resolvePath(name))) !== undefined;
  for (const source of sources) {
    const wanted = isFolder ? path.join(to, path.basename(source)) : to;
    const [file, { dir, name: stem, ext }] = [{ node, name: wanted }, path.parse(wanted)];
    if (flow.resolvePath(wanted) === flow.resolvePath(source)) throw fileError(file, 'is where the file is already.');
    let name = wanted;
    for (let number = 2; ifExists === 'number' && (await isTaken(name)); number++)
      name = path.join(dir, `${stem}-${number}${ext}`);
    if (moves.has(name)) throw fileError(file, `is where both ${moves.get(name) ?? ''} and ${source} would go.`);
    const exists = await isTaken(name);
    if (exists && ifExists === 'fail') throw fileError(file, 'exists already. Say what to do then in ifExists.');
    if (!exists || ifExists === 'replace') moves.set(name, source);
  }
  for (const [name, source] of moves) {
    await mkdir(path.dirname(flow.resolvePath(name)), { recursive: true });
    await carry({ node, name }, flow.resolvePath(source), flow.resolvePath(name));
  }
}

/** The copy appears whole or not at all. */
async function copy(file: NamedFile, from: string, to: string): Promise<void> {
  const staged = path.join(path.dirname(to), stagingName());
  try {
    await copyFile(from, staged, constants.COPYFILE_EXCL);
    const handle = await open(staged, process.platform === 'win32' ? 'r+' : 'r');
    await handle.sync().finally(() => handle.close());
    await replaceFile(file, staged, to);
  } finally {
    await rm(staged, { force: true });
  }
}

async function move(file: NamedFile, from: string, to: string): Promise<void> {
  try {
    await rename(from, to);
  } catch (error) {
    if (codeOf(error) !== 'EXDEV') throw error;
    const { atime, mtime } = await stat(from);
    await copy(file, from, to);
    await utimes(to, atime, mtime);
    await rm(from);
  }
}

async function remove(flow: Flow, given: Operation): Promise<void> {
  const target = flow.resolvePath(given.path);
  if (!(await look(target))?.isDirectory()) {
    for (const name of await sourcesOf(flow, given)) await rm(flow.resolvePath(name));
    return;
  }
  // This is what an empty variable in the path leads to.
  if (
    path.relative(target, flow.resolvePath('.')).split(path.sep)[0] !== '..' &&
    path.parse(target).root === path.parse(flow.resolvePath('.')).root
  ) {
    throw fileError(named(given), "is the job's own folder, or one above it, and is never deleted.");
  }
  if (given.recursive) return rm(target, { recursive: true });
  await rmdir(target).catch((error: unknown) => {
    if (codeOf(error) !== 'ENOTEMPTY') throw error;
    throw fileError(named(given), 'is a folder that is not empty. To delete all that it holds, set recursive.');
  });
}

async function touch(file: string): Promise<void> {
  await mkdir(path.dirname(file), { recursive: true });
  await (await open(file, 'a')).close();
  await utimes(file, new Date(), new Date());
}
