// Writes a built job into a folder of the project, and nowhere else.

import { lstat, mkdir, readFile, realpath } from 'node:fs/promises';
import path from 'node:path';
import { HTTPException } from 'hono/http-exception';
import writeFileAtomic from 'write-file-atomic';
import { z } from 'zod';
import { UsageError } from '../../../runtime/run/job-error.ts';
import { systemCause } from '../../../runtime/run/system-cause.ts';

export interface Built {
  /** Their texts, by name. */
  readonly files: Readonly<Record<string, string>>;
  readonly dependencies: Readonly<Record<string, string>>;
}

export interface FolderExport {
  readonly written: readonly string[];
  /** Files that are there with another text. If there are any, nothing was written. */
  readonly differing: readonly string[];
}

const MANIFEST = 'package.json';

export async function writeBuilt(project: string, out: string, built: Built, replace: boolean): Promise<FolderExport> {
  const folder = await locateFolder(project, out);
  try {
    const files = { ...built.files };
    const present = await Promise.all(Object.keys(files).map((name) => textOf(folder, name)));
    const differing = Object.keys(files).filter((name, at) => (present[at] ?? files[name]) !== files[name]);
    if (differing.length > 0 && !replace) return { written: [], differing };
    if (Object.keys(built.dependencies).length > 0) {
      files[MANIFEST] = manifestWith(built.dependencies, await textOf(folder, MANIFEST));
    }
    await mkdir(folder, { recursive: true });
    for (const [name, text] of Object.entries(files)) await writeFileAtomic(path.join(folder, name), text);
    return { written: Object.keys(files), differing: [] };
  } catch (error) {
    throw error instanceof HTTPException ? error : new UsageError(`Cannot write to ${out}: ${systemCause(error)}.`);
  }
}

/** The real path of a folder that need not exist yet. */
async function locateFolder(project: string, out: string): Promise<string> {
  const wanted = path.resolve(project, out);
  let existing = wanted;
  while (existing !== path.dirname(existing) && !(await lstat(existing).catch(() => false))) {
    existing = path.dirname(existing);
  }
  const real = await realpath(existing).catch(() => undefined);
  const way = real === undefined || out.includes('\0') ? '..' : path.relative(project, real);
  if (way.split(path.sep)[0] === '..' || path.isAbsolute(way)) {
    throw new HTTPException(403, { message: `${out} is not a folder of the open project.` });
  }
  return path.join(project, way, path.relative(existing, wanted));
}

/** A symbolic link would be written through, to wherever it leads. */
async function textOf(folder: string, name: string): Promise<string | undefined> {
  const found = await lstat(path.join(folder, name)).catch(() => undefined);
  if (found?.isFile() === false) {
    throw new HTTPException(403, { message: `${name} in that folder is not a plain file, so it cannot be replaced.` });
  }
  return found && readFile(path.join(folder, name), 'utf8');
}

/** The user may have a package there, so an existing manifest is added to. */
function manifestWith(dependencies: Built['dependencies'], text = '{ "private": true, "type": "module" }'): string {
  try {
    const manifest = z.record(z.string(), z.unknown()).parse(JSON.parse(text));
    const own = z.record(z.string(), z.string()).optional().parse(manifest.dependencies);
    return `${JSON.stringify({ ...manifest, dependencies: { ...dependencies, ...own } }, null, 2)}\n`;
  } catch {
    throw new HTTPException(400, { message: `The ${MANIFEST} in that folder is damaged. Mend it, or choose another.` });
  }
}
