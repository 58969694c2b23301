import { readdir, readFile, stat } from 'node:fs/promises';
import path from 'node:path';

/** From each file's path in the lesson's folder, with `/` on every system, to its bytes. */
export type LessonFiles = ReadonlyMap<string, Buffer>;

const MOST_BYTES = 2_000_000;

/** Leaves out earlier output, and symbolic links, by which a stranger's lesson could name any of the user's files. */
export async function readLessonFiles(root: string): Promise<LessonFiles> {
  const files = new Map<string, Buffer>();
  const folders = [''];
  let bytes = 0;
  for (const folder of folders) {
    for (const entry of await readdir(path.join(root, folder), { withFileTypes: true })) {
      const name = path.posix.join(folder, entry.name);
      if (entry.name.startsWith('.') || name === 'out') continue;
      if (entry.isDirectory()) folders.push(name);
      if (!entry.isFile()) continue;
      bytes += (await stat(path.join(root, name))).size;
      if (bytes > MOST_BYTES) throw new Error('The lesson’s files are larger than 2 MB. A few dozen rows teach best.');
      files.set(name, await readFile(path.join(root, name)));
    }
  }
  return files;
}
