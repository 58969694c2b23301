// Finds Electron's binary for `millrace studio`. Its npm package does not hold it, but fetches it on first use.

import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { promisify } from 'node:util';

const DOWNLOAD_TIME_MS = 5 * 60_000;

/** There can be no desktop window. The message is a clause that says why. */
export class NoDesktop extends Error {}

export function hasDisplay(platform: string, env: NodeJS.ProcessEnv): boolean {
  if (platform === 'darwin' || platform === 'win32') return !env.SSH_CONNECTION;
  return Boolean(env.DISPLAY) || Boolean(env.WAYLAND_DISPLAY);
}

export async function findElectron(appFolder: string, signal: AbortSignal): Promise<string> {
  const require = createRequire(path.join(appFolder, 'package.json'));
  let entry: string;
  try {
    entry = require.resolve('electron');
  } catch {
    throw new NoDesktop('Electron is not installed');
  }

  // Loading the package would download too, but would block, and print a stack trace on failure.
  if (!process.env.ELECTRON_OVERRIDE_DIST_PATH) await download(path.dirname(entry), signal);
  return String(require(entry));
}

/** The package's installer ends at once when the binary is already there. */
async function download(packageFolder: string, signal: AbortSignal): Promise<void> {
  if (!existsSync(path.join(packageFolder, 'path.txt'))) console.error('Downloading Electron, which is needed once…');
  try {
    const installer = path.join(packageFolder, 'install.js');
    await promisify(execFile)(process.execPath, [installer], { signal, timeout: DOWNLOAD_TIME_MS });
  } catch {
    throw new NoDesktop('Electron could not be downloaded ("npx install-electron" shows why)');
  }
}
