// Writes a built job into a folder of the project, and nowhere else.

import { lstat, mkdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import { HTTPException } from 'hono/http-exception';
import writeFileAtomic from 'write-file-atomic';
import { UsageError } from '../../../runtime/run/job-error.ts';
import { systemCause } from '../../../runtime/run/system-cause.ts';
import { MANIFEST, manifestWith, supplyPackages, type BuiltFiles } from '../../jobs/built-files.ts';
import { placeInside } from '../real-paths.ts';

export interface FolderExport {
  readonly written: readonly string[];
  /** Files that are there with another text. If there are any, nothing was written. */
  readonly differing: readonly string[];
}

export async function writeBuilt(
  project: string,
  out: string,
  built: BuiltFiles,
  replace: boolean,
): Promise<FolderExport> {
  const folder = await placeInside(project, out);
  if (folder === undefined) throw new HTTPException(403, { message: `${out} is not a folder of the open project.` });
  try {
    const files = { ...built.files };
    const present = await Promise.all(Object.keys(files).map((name) => textOf(folder, name)));
    const differing = Object.keys(files).filter((name, at) => (present[at] ?? files[name]) !== files[name]);
    if (differing.length > 0 && !replace) return { written: [], differing };
    if (Object.keys(built.dependencies).length > 0) {
      files[MANIFEST] = addedToManifest(built, await textOf(folder, MANIFEST));
    }
    await mkdir(folder, { recursive: true });
    for (const [name, text] of Object.entries(files)) await writeFileAtomic(path.join(folder, name), text);
    const packages = Object.keys(built.dependencies).map((name) => path.join(folder, 'node_modules', name));
    if ((await Promise.all(packages.map((place) => placeInside(project, place)))).every(Boolean))
      await supplyPackages(built, folder);
    return { written: Object.keys(files), differing: [] };
  } catch (error) {
    throw error instanceof HTTPException ? error : new UsageError(`Cannot write to ${out}: ${systemCause(error)}.`);
  }
}

/** A symbolic link would be written through, to wherever it leads. */
async function textOf(folder: string, name: string): Promise<string | undefined> {
  const found = await lstat(path.join(folder, name)).catch(() => undefined);
  if (found?.isFile() === false) {
    throw new HTTPException(403, { message: `${name} in that folder is not a plain file, so it cannot be replaced.` });
  }
  return found && readFile(path.join(folder, name), 'utf8');
}

function addedToManifest({ dependencies }: BuiltFiles, text: string | undefined): string {
  try {
    return manifestWith(dependencies, text);
  } catch {
    throw new HTTPException(400, { message: `The ${MANIFEST} in that folder is damaged. Mend it, or choose another.` });
  }
}
