// Our own list, because Electron's recent documents do not exist on Linux.

import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { app } from 'electron';
import { z } from 'zod';

const MOST = 10;

function listFile(): string {
  return path.join(app.getPath('userData'), 'recent-projects.json');
}

/** The latest first, without folders that have gone. */
export function recentProjects(): string[] {
  try {
    const folders = z.array(z.string()).parse(JSON.parse(readFileSync(listFile(), 'utf8')));
    return folders.filter((folder) => existsSync(folder));
  } catch {
    return [];
  }
}

export function rememberProject(folder: string): void {
  save([folder, ...recentProjects().filter((other) => other !== folder)].slice(0, MOST));
}

export function forgetProjects(): void {
  save([]);
}

function save(folders: string[]): void {
  try {
    writeFileSync(listFile(), JSON.stringify(folders, null, 2));
  } catch (error) {
    // A full disk should not stop a project from opening.
    console.error(error);
  }
}
