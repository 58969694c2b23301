import { createHash } from 'node:crypto';
import { constants, createReadStream } from 'node:fs';
import { access } from 'node:fs/promises';
import path from 'node:path';
import { timestampAt } from '../../model/values/temporal.ts';
import { accessError, fileError, type NamedFile } from '../files/file-error.ts';
import { inspect, matchFiles } from '../files/list-files.ts';
import type { RowHandler, Stage, Subjob } from '../run/subjob.ts';
import { giveRows } from './give-rows.ts';

interface ListedFile {
  path: string;
  folder: string;
  name: string;
  stem: string;
  size: number;
  modified: string;
  readable: boolean;
  writable: boolean;
  md5: string | null;
}

interface Listing {
  readonly node: string;
  readonly path: string;
  readonly order?: 'name' | 'modified';
  readonly ifNone?: 'continue' | 'fail';
  readonly ifNoFolder?: 'continue' | 'fail';
  readonly entries?: 'files' | 'folders' | 'all';
  readonly hidden?: boolean;
  readonly glob?: boolean;
  readonly absolute?: boolean;
  readonly details?: readonly ('access' | 'md5')[];
}

export async function giveFiles(subjob: Subjob, stage: Stage, listing: Listing, onRow: RowHandler<ListedFile>) {
  const pattern = { node: listing.node, name: listing.path };
  const rows: ListedFile[] = [];
  for (const name of await matchFiles(subjob, pattern, listing)) {
    // A file may go while the others are listed.
    const [file, place] = [{ ...pattern, name }, subjob.resolvePath(name)];
    const found = await inspect(file, place);
    if (found === undefined) continue;
    const row = describe(name, found);
    if (listing.absolute) [row.path, row.folder] = [place, row.folder.replace(/(?<=[^\\/:])[\\/]+$/, '')];
    if (listing.details?.includes('access'))
      [row.readable, row.writable] = [await may(place, constants.R_OK), await may(place, constants.W_OK)];
    if (listing.details?.includes('md5') && found.isFile()) row.md5 = await md5Of(file, place, subjob.stop);
    rows.push(row);
  }
  if (rows.length === 0) await explainNone(subjob, pattern, listing);
  if (listing.order === 'modified')
    rows.sort((a, b) => Number(a.modified > b.modified) - Number(a.modified < b.modified));
  return giveRows(subjob, stage, rows, onRow);
}

function describe(file: string, { size, mtime }: { size: number; mtime: Date }): ListedFile {
  const { dir, base, name } = path.parse(file);
  const modified = timestampAt(mtime.getTime()) ?? '9999-12-31 00:00:00';
  return {
    path: file,
    folder: dir || '.',
    name: base,
    stem: name,
    size,
    modified,
    readable: true,
    writable: true,
    md5: null,
  };
}

const may = (file: string, mode: number) =>
  access(file, mode).then(
    () => true,
    () => false,
  );

async function md5Of(file: NamedFile, place: string, signal: AbortSignal): Promise<string> {
  const hash = createHash('md5');
  try {
    const chunks: AsyncIterable<Uint8Array> = createReadStream(place, { signal });
    for await (const chunk of chunks) hash.update(chunk);
  } catch (error) {
    signal.throwIfAborted();
    throw accessError(file, 'read', error);
  }
  return hash.digest('hex');
}

/** An empty inbox is normal. One that is not there is a misspelling or a disk that is not mounted. */
async function explainNone(subjob: Subjob, pattern: NamedFile, { ifNone, ifNoFolder }: Listing): Promise<void> {
  const { name } = pattern;
  if ((await inspect(pattern, subjob.resolvePath(name)))?.isDirectory()) {
    throw fileError(pattern, `is a folder. Name its files, as in ${name.replace(/[\\/]$/, '')}/*.csv.`);
  }
  const folders = [path.dirname(name), path.dirname(`${name.replace(/[*?[{].*/s, '')}x`)].map((one) =>
    subjob.resolvePath(one),
  );
  const found = await Promise.all(folders.map((folder) => inspect(pattern, folder)));
  if (ifNoFolder !== 'continue' && !found.some((one) => one?.isDirectory())) {
    throw fileError(pattern, `cannot be listed: the folder ${folders[1] ?? ''} does not exist.`);
  }
  if (ifNone === 'fail') throw fileError(pattern, 'matches no file.');
}
