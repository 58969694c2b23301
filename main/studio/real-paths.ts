// Where a path really leads, after symbolic links.

import { lstat, realpath } from 'node:fs/promises';
import path from 'node:path';

/** Follows the part of the path that exists. Gives nothing for a link that leads nowhere. */
export async function followLinks(file: string): Promise<string | undefined> {
  if (file.includes('\0')) return undefined;
  const exists = await lstat(file).catch(() => undefined);
  if (exists || path.dirname(file) === file) return realpath(file).catch(() => undefined);
  const parent = await followLinks(path.dirname(file));
  return parent && path.join(parent, path.basename(file));
}

export function isInside(folder: string, file: string): boolean {
  const way = path.relative(folder, file);
  return way.split(path.sep)[0] !== '..' && !path.isAbsolute(way);
}

/** The real path of a place in the folder, which need not exist yet. Gives nothing for any other. */
export async function placeInside(folder: string, place: string): Promise<string | undefined> {
  const real = await followLinks(path.resolve(folder, place));
  return real !== undefined && isInside(folder, real) ? real : undefined;
}
