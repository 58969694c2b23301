import { readdir } from 'node:fs/promises';
import path from 'node:path';
import { JOB_SUFFIX } from '../../model/job.ts';

/** Keeps a home folder that was opened by mistake from being searched for minutes. */
const MOST_FOLDERS = 2000;

/** Paths from the project's folder, with `/` on every system, the nearest first. Symbolic links are not followed. */
export async function filesIn(root: string, isWanted: (file: string) => boolean): Promise<string[]> {
  const files: string[] = [];
  const folders = [''];
  for (const folder of folders) {
    for (const entry of await readdir(path.join(root, folder), { withFileTypes: true }).catch(() => [])) {
      if (entry.name.startsWith('.') || entry.name === 'node_modules') continue;
      const relative = path.posix.join(folder, entry.name);
      if (entry.isFile() && isWanted(relative)) files.push(relative);
      else if (entry.isDirectory() && folders.length < MOST_FOLDERS) folders.push(relative);
    }
  }
  return files;
}

export async function listJobs(root: string): Promise<string[]> {
  return (await filesIn(root, (file) => file.endsWith(JOB_SUFFIX))).sort();
}
