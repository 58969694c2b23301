import { mkdtempSync } from 'node:fs';
import path from 'node:path';

/** What decides where Millrace keeps its cache and data. macOS has only the home folder. */
function variables(): string[] {
  if (process.platform === 'win32') return ['APPDATA', 'LOCALAPPDATA'];
  if (process.platform === 'darwin') return ['HOME'];
  return ['XDG_CACHE_HOME', 'XDG_CONFIG_HOME', 'XDG_DATA_HOME', 'XDG_STATE_HOME'];
}

/** The environment of a user who has no cached jobs and no samples yet, and whose folders are within `parent`. */
export function newUserEnvironment(parent: string): Record<string, string> {
  return Object.fromEntries(variables().map((name) => [name, mkdtempSync(path.join(parent, `${name}-`))]));
}
