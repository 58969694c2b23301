import path from 'node:path';
import { parseTimestamp } from '../../model/values/temporal.ts';
import { fileError, type NamedFile } from '../files/file-error.ts';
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
}

interface Listing {
  readonly node: string;
  readonly path: string;
  readonly order?: 'name' | 'modified';
  readonly ifNone?: 'continue' | 'fail';
}

export async function giveFiles(subjob: Subjob, stage: Stage, listing: Listing, onRow: RowHandler<ListedFile>) {
  const pattern = { node: listing.node, name: listing.path };
  const rows: ListedFile[] = [];
  for (const name of await matchFiles(subjob, pattern)) {
    // A file may go while the others are listed.
    const found = await inspect({ ...pattern, name }, subjob.resolvePath(name));
    if (found) rows.push(describe(name, found));
  }
  if (rows.length === 0) await explainNone(subjob, pattern, listing.ifNone);
  if (listing.order === 'modified')
    rows.sort((a, b) => Number(a.modified > b.modified) - Number(a.modified < b.modified));
  return giveRows(subjob, stage, rows, onRow);
}

function describe(file: string, { size, mtime }: { size: number; mtime: Date }): ListedFile {
  const { dir, base, name } = path.parse(file);
  const modified = parseTimestamp(mtime.toISOString().slice(0, -1)) ?? '9999-12-31 00:00:00';
  return { path: file, folder: dir || '.', name: base, stem: name, size, modified };
}

/** An empty inbox is normal. One that is not there is a misspelling or a disk that is not mounted. */
async function explainNone(subjob: Subjob, pattern: NamedFile, ifNone: Listing['ifNone']): Promise<void> {
  const { name } = pattern;
  if ((await inspect(pattern, subjob.resolvePath(name)))?.isDirectory()) {
    throw fileError(pattern, `is a folder. Name its files, as in ${name.replace(/[\\/]$/, '')}/*.csv.`);
  }
  const folders = [path.dirname(name), path.dirname(`${name.replace(/[*?[{].*/s, '')}x`)].map((one) =>
    subjob.resolvePath(one),
  );
  const found = await Promise.all(folders.map((folder) => inspect(pattern, folder)));
  if (!found.some((one) => one?.isDirectory())) {
    throw fileError(pattern, `cannot be listed: the folder ${folders[1] ?? ''} does not exist.`);
  }
  if (ifNone === 'fail') throw fileError(pattern, 'matches no file.');
}
