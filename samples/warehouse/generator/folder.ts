// The output folder. A list in it names the files made here, and only those are ever replaced.
import {
  appendFileSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { BATCHES } from './calendar.ts';

export const REPORT = 'report.txt';
const LIST = 'generated-files.txt';
const LIST_HEADING = 'Made by the warehouse generator: each file as it is begun, and again with its size.';

/** A mistake of the caller's, to be shown without a stack trace. */
export class UsageError extends Error {}

/** Removes an earlier run's files. Nothing is touched if any other file would be replaced or loaded with ours. */
export function prepareFolder(folder: string): void {
  const batchFolders = BATCHES.map((batch) => `Batch${batch}`);
  for (const path of [folder, ...batchFolders.map((name) => join(folder, name))]) {
    if (statSync(path, { throwIfNoEntry: false })?.isDirectory() === false) refuse(path, 'is not a folder');
  }
  const sizes = readList(join(folder, LIST));
  const present = [
    ...namesIn(folder).filter((name) => name === REPORT || name.endsWith('_audit.csv')),
    ...batchFolders.flatMap((batch) => namesIn(join(folder, batch)).map((name) => `${batch}/${name}`)),
  ];
  for (const name of present) {
    const path = join(folder, name);
    const stats = lstatSync(path);
    if (!sizes.has(name) || !stats.isFile()) refuse(path, 'was not made by this generator');
    if ((sizes.get(name) ?? stats.size) !== stats.size) refuse(path, 'has changed since it was generated');
  }
  for (const name of present) rmSync(join(folder, name));
  for (const name of batchFolders) mkdirSync(join(folder, name), { recursive: true });
  writeFileSync(join(folder, LIST), `${LIST_HEADING}\n`);
}

/** Called before a file is made and again when it is whole, so that an interrupted run can be repeated. */
export function listFile(folder: string, name: string, size?: number): void {
  appendFileSync(join(folder, LIST), size === undefined ? `${name}\n` : `${name}\t${size}\n`);
}

function readList(path: string): Map<string, number | undefined> {
  if (!existsSync(path)) return new Map();
  const [heading, ...lines] = readFileSync(path, 'utf8').split('\n');
  if (heading !== LIST_HEADING) refuse(path, 'was not made by this generator');
  return new Map(
    lines.map((line) => {
      const [name = '', size] = line.split('\t');
      return [name, size === undefined ? undefined : Number(size)];
    }),
  );
}

function namesIn(folder: string): string[] {
  // Hidden files, such as those of a file manager, match no source file's name.
  return existsSync(folder) ? readdirSync(folder).filter((name) => !name.startsWith('.')) : [];
}

function refuse(path: string, reason: string): never {
  throw new UsageError(`${path} ${reason}. Nothing was written. Move it away, or choose another folder.`);
}
