import type { Stats } from 'node:fs';
import { stat } from 'node:fs/promises';
import { sep } from 'node:path';
import type { Subjob } from '../run/subjob.ts';
import { codeOf } from '../run/system-cause.ts';
import { accessError, fileError, type NamedFile } from './file-error.ts';
import { isStandardInput, namedPipe, standardInput, type PipeUse } from './piped-file.ts';
import { localFile, type SourceFile } from './source-file.ts';
import { isStaging } from './write/staging-name.ts';

type Paths = Pick<Subjob, 'resolvePath'> & PipeUse;

const GLOB = /[*?[{]/;

/**
 * Standard input for `-`, the file or pipe at a path, or else the files that it matches as a glob, in name order. There
 * is at least one, unless it `mayLack` them.
 */
export async function listFiles(paths: Paths, node: string, path: string, mayLack = false): Promise<SourceFile[]> {
  if (path === '-') return [standardInput(node, paths)];
  const file = { node, name: path };
  const absolute = paths.resolvePath(path);
  const found = await inspect(file, absolute);
  if (found?.isFile()) return [localFile(file, absolute)];
  if (found?.isDirectory()) {
    throw fileError(file, `is a folder. Name a file, or several, as in ${path.replace(/[\\/]$/, '')}/*.csv.`);
  }
  if (found && isStandardInput(found)) return [standardInput(node, paths)];
  if (found?.isFIFO()) return [namedPipe(file, absolute, found, paths)];
  if (found) throw fileError(file, 'is a device or a socket. Name a file, a pipe, or - for standard input.');

  const local = (name: string) => localFile({ node, name }, paths.resolvePath(name));
  const place = absolute === path ? '' : ` (looked for ${absolute})`;
  if (mayLack) return GLOB.test(path) ? (await expand(paths, file)).map(local) : [];
  if (!GLOB.test(path)) throw fileError(file, `does not exist${place}.`);
  const names = await expand(paths, file);
  if (names.length === 0) throw fileError(file, `matches no file${place}.`);
  return names.map(local);
}

export interface Matching {
  readonly entries?: 'files' | 'folders' | 'all';
  readonly hidden?: boolean;
  readonly glob?: boolean;
}

/** The file at a path, or else the files that it matches as a glob, in name order. There may be none. */
export async function matchFiles(
  paths: Pick<Paths, 'resolvePath'>,
  file: NamedFile,
  how: Matching = {},
): Promise<string[]> {
  const { entries = 'files', glob = true } = how;
  const found = await inspect(file, paths.resolvePath(file.name));
  if (found) return { files: found.isFile(), folders: found.isDirectory(), all: true }[entries] ? [file.name] : [];
  return glob && GLOB.test(file.name) ? expand(paths, file, how) : [];
}

export async function inspect(file: NamedFile, path: string): Promise<Stats | undefined> {
  try {
    return await stat(path);
  } catch (error) {
    if (['ENOENT', 'ENOTDIR', 'EINVAL'].includes(codeOf(error))) return undefined;
    throw accessError(file, 'read', error);
  }
}

async function expand(
  paths: Pick<Paths, 'resolvePath'>,
  file: NamedFile,
  { entries = 'files', hidden = false }: Matching = {},
): Promise<string[]> {
  const path = file.name.replaceAll(sep, '/');
  const folder = await literalFolder(paths, file, path);
  // Names such as "sales (1).csv" are far more common than the groups and negation that these would mean.
  const pattern = path.slice(folder.length).replace(/[()|]|^!/g, '\\$&');
  const { glob } = await import('tinyglobby');
  const wanted = { dot: hidden, onlyFiles: entries === 'files', onlyDirectories: entries === 'folders' };
  const matches = await glob(pattern, { cwd: paths.resolvePath(folder || '.'), expandDirectories: false, ...wanted });
  return matches
    .filter((match) => !isStaging(match))
    .map((match) => folder + match.replace(/\/$/, ''))
    .sort((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b)));
}

/** The longest start of a path that is a folder as it stands, so that "[2024]" in a folder's name is not a pattern. */
async function literalFolder(paths: Pick<Paths, 'resolvePath'>, file: NamedFile, path: string): Promise<string> {
  for (let slash = path.lastIndexOf('/'); slash >= 0; slash = path.slice(0, slash).lastIndexOf('/')) {
    const folder = path.slice(0, slash + 1);
    if ((await inspect(file, paths.resolvePath(folder)))?.isDirectory()) return folder;
  }
  return '';
}
