import { readdir } from 'node:fs/promises';
import path from 'node:path';

/** The files at any depth whose names end so, in name order. Hidden folders, packages and links to folders are left out. */
export async function filesBelow(top: string, suffix: string): Promise<string[]> {
  const [files, folders] = [new Array<string>(), [top]];
  for (const folder of folders) {
    for (const entry of await readdir(folder, { withFileTypes: true })) {
      if (entry.name.startsWith('.') || entry.name === 'node_modules') continue;
      if (entry.isDirectory()) folders.push(path.join(folder, entry.name));
      else if (entry.name.endsWith(suffix)) files.push(path.join(folder, entry.name));
    }
  }
  return files.sort();
}
