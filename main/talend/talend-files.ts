// The files of a Talend project, from a folder or from an exported archive.

import { existsSync, readFileSync, statSync } from 'node:fs';
import { readdir, realpath, stat } from 'node:fs/promises';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import yauzl from 'yauzl';
import type { TalendFiles } from '../../codegen/talend/project/catalogue.ts';
import { MIB } from '../../model/values/byte-units.ts';
import { messageOf } from '../../model/values/error-message.ts';
import { UsageError } from '../../runtime/run/job-error.ts';
import { systemCause } from '../../runtime/run/system-cause.ts';

const MOST_FILE_BYTES = 64 * MIB;
const MOST_ARCHIVE_BYTES = 1024 * MIB;
const MOST_FOLDERS = 50_000;

const WANTED = /\.(item|properties)$/i;
const PASSED_OVER = /^(\..+|node_modules|__MACOSX)$/;

export async function openTalendFiles(source: string): Promise<TalendFiles> {
  const real = await realpath(source).catch((error: unknown) => {
    throw new UsageError(`Cannot read ${source}: ${systemCause(error)}.`);
  });
  const isFolder = (await stat(real)).isDirectory();
  if (!isFolder && /\.zip$/i.test(real)) return openArchive(real);

  const folder = isFolder ? real : path.dirname(real);
  const project = projectAround(folder);
  const { root, searched } = project ?? { root: folder, searched: folder };
  const fromRoot = (file: string) => path.relative(root, file).replaceAll(path.sep, '/');
  // A job that lies by itself may be in a large folder of other things.
  const isDeep = isFolder || project !== undefined;
  const found = [...(await filesIn(searched, isDeep)), ...(isFolder ? [] : [real])];
  return { paths: found.map(fromRoot), chosen: fromRoot(real), read: (file) => readItemFile(path.join(root, file)) };
}

/** A project is known by its project file, or else by the folder that holds its jobs. */
function projectAround(start: string): { root: string; searched: string } | undefined {
  const folders = [start];
  for (const folder of folders) if (path.dirname(folder) !== folder) folders.push(path.dirname(folder));
  const root = folders.find((folder) => existsSync(path.join(folder, 'talend.project')));
  if (root !== undefined) return { root, searched: root };
  const jobs = folders.find((folder) => path.basename(folder) === 'process');
  return jobs === undefined ? undefined : { root: path.dirname(jobs), searched: jobs };
}

/** Links to folders are not followed. */
async function filesIn(top: string, isDeep: boolean): Promise<string[]> {
  const [files, folders]: [string[], string[]] = [[], [top]];
  for (const folder of folders) {
    if (folders.length > MOST_FOLDERS) throw new UsageError(`${top} has too many folders. Name the project's own.`);
    const entries = await readdir(folder, { withFileTypes: true }).catch((error: unknown) => {
      if (folder === top) throw new UsageError(`Cannot read ${folder}: ${systemCause(error)}.`);
      // Reading this fails in turn, so the report names the folder and the rest imports.
      files.push(path.join(folder, '*.item'));
      return [];
    });
    for (const entry of entries.filter(({ name }) => !PASSED_OVER.test(name))) {
      if (!entry.isDirectory() && WANTED.test(entry.name)) files.push(path.join(folder, entry.name));
      else if (entry.isDirectory() && isDeep) folders.push(path.join(folder, entry.name));
    }
  }
  return files;
}

function readItemFile(file: string): Uint8Array {
  try {
    const found = statSync(file);
    if (!found.isFile()) throw new Error('it is not a file');
    if (found.size > MOST_FILE_BYTES) throw new Error('it is larger than 64 MiB');
    return readFileSync(file);
  } catch (error) {
    throw new Error(`It cannot be read: ${systemCause(error)}.`, { cause: error });
  }
}

/** Nothing is unpacked to the disk. */
async function openArchive(file: string): Promise<TalendFiles> {
  const contents = new Map<string, Uint8Array | undefined>();
  let size = 0;
  try {
    const zip = await yauzl.openPromise(file, { autoClose: false });
    try {
      for await (const entry of zip.eachEntry()) {
        const name = entry.fileName.replace(/^(\.\/)+/, '');
        if (!WANTED.test(name) || name.split('/').some((step) => PASSED_OVER.test(step))) continue;
        const fits = entry.uncompressedSize <= MOST_FILE_BYTES;
        if (fits && (size += entry.uncompressedSize) > MOST_ARCHIVE_BYTES) throw new Error('it unpacks to over 1 GiB');
        contents.set(name, fits ? await buffer(await zip.openReadStreamPromise(entry)) : undefined);
      }
    } finally {
      zip.close();
    }
  } catch (error) {
    const cause = messageOf(error).replace(/\.$/, '');
    throw new UsageError(
      `Cannot read the archive ${file} (${cause}). Export it again, or unpack it and name the folder.`,
    );
  }
  function read(name: string): Uint8Array {
    const bytes = contents.get(name);
    if (bytes === undefined) throw new Error('It cannot be read: it is larger than 64 MiB.');
    return bytes;
  }
  return { paths: [...contents.keys()], chosen: '', read };
}
