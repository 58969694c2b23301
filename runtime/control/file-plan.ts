// Chooses the files that an operation takes, and where each goes, before any is touched.

import { lstat, stat } from 'node:fs/promises';
import path from 'node:path';
import { fileError, type NamedFile } from '../files/file-error.ts';
import { matchFiles } from '../files/list-files.ts';
import { pathKey } from '../files/path-key.ts';
import type { Flow } from '../run/control.ts';

export interface Operation {
  readonly node: string;
  readonly operation: 'copy' | 'move' | 'delete' | 'create-folder' | 'touch';
  readonly path: string;
  readonly to?: string;
  readonly ifExists?: 'fail' | 'replace' | 'skip' | 'number';
  readonly ifMissing?: 'fail' | 'skip';
  readonly recursive?: boolean;
  readonly glob?: boolean;
  /** For a delete: the variables in its path. */
  readonly variables?: readonly string[];
}

/** With no `to`, the file is deleted. */
export interface FileStep {
  readonly from: string;
  readonly to?: string;
}

/** By `keyIn`, the paths that operations which wait for a commit will have emptied, and filled. */
export interface Awaited {
  readonly gone: Set<string>;
  readonly taken: Set<string>;
}

export const keyIn = (flow: Flow, name: string): string => pathKey(flow.resolvePath(name));

export const named = ({ node, path: name }: Operation): NamedFile => ({ node, name });

interface Entry {
  readonly ino: number;
  readonly size: number;
  readonly mtimeMs: number;
  isDirectory(): boolean;
}

export function look(file: string, how: (file: string) => Promise<Entry> = lstat): Promise<Entry | undefined> {
  return how(file).catch(() => undefined);
}

export async function planFiles(flow: Flow, given: Operation, awaited?: Awaited): Promise<FileStep[]> {
  const found = await matchFiles(flow, named(given), { glob: given.glob });
  const sources = found.filter((name) => !awaited?.gone.has(keyIn(flow, name)));
  if (sources.length < found.length && found.includes(given.path)) {
    throw fileError(
      named(given),
      'waits already to be moved or deleted at the commit. Give each pass a file of its own.',
    );
  }
  if (found.length === 0 && (await look(flow.resolvePath(given.path)))) {
    throw fileError(named(given), `is no file. Name the files, as in ${given.path.replace(/[\\/]$/, '')}/*.`);
  }
  if (sources.length === 0 && given.ifMissing !== 'skip')
    throw fileError(named(given), 'does not exist, and matches no file.');
  return given.to === undefined ? sources.map((from) => ({ from })) : withDestinations(flow, given, sources, awaited);
}

async function withDestinations(flow: Flow, given: Operation, sources: readonly string[], awaited?: Awaited) {
  const { node, to = '', ifExists = 'fail' } = given;
  const isFolder = /[\\/]$/.test(to) || (await look(flow.resolvePath(to), stat))?.isDirectory() === true;
  if (!isFolder && sources.length > 1) {
    throw fileError(named(given), `matches ${sources.length} files, so ${to} must be a folder. End it with a slash.`);
  }
  const chosen = new Map<string, FileStep>();
  const isTaken = async (name: string) =>
    chosen.has(keyIn(flow, name)) ||
    awaited?.taken.has(keyIn(flow, name)) === true ||
    (await look(flow.resolvePath(name))) !== undefined;
  for (const source of sources) {
    const wanted = isFolder ? path.join(to, path.basename(source)) : to;
    const [file, { dir, name: stem, ext }] = [{ node, name: wanted }, path.parse(wanted)];
    if (flow.resolvePath(wanted) === flow.resolvePath(source)) throw fileError(file, 'is where the file is already.');
    let name = wanted;
    for (let number = 2; ifExists === 'number' && (await isTaken(name)); number++)
      name = path.join(dir, `${stem}-${number}${ext}`);
    const rival = chosen.get(keyIn(flow, name));
    if (rival) throw fileError(file, `is where both ${rival.from} and ${source} would go.`);
    const exists = await isTaken(name);
    if (exists && ifExists === 'fail') throw fileError(file, 'exists already. Say what to do then in ifExists.');
    if (!exists || ifExists === 'replace') chosen.set(keyIn(flow, name), { from: source, to: name });
  }
  return [...chosen.values()];
}
