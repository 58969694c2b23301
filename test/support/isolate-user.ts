// Runs once before all tests. They, and every process that they start, inherit this environment.

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

/** What decides where Millrace keeps its cache and data. macOS has only the home folder. */
function userFolderVariables(): string[] {
  if (process.platform === 'win32') return ['APPDATA', 'LOCALAPPDATA'];
  if (process.platform === 'darwin') return ['HOME'];
  return ['XDG_CACHE_HOME', 'XDG_CONFIG_HOME', 'XDG_DATA_HOME', 'XDG_STATE_HOME'];
}

export default function isolateUser(): () => void {
  const home = mkdtempSync(path.join(tmpdir(), 'millrace-user-'));
  for (const name of userFolderVariables()) process.env[name] = mkdtempSync(path.join(home, `${name}-`));

  // Given a place to look, the `electron` package never downloads its binary.
  process.env.ELECTRON_OVERRIDE_DIST_PATH = path.join(home, 'no-electron');

  return () => rmSync(home, { recursive: true, force: true, maxRetries: 5 });
}
