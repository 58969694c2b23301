// Runs the desktop app for `millrace studio`, and tells an Electron that cannot start from one that has been closed.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { messageOf } from '../../model/values/error-message.ts';
import { NoDesktop } from './find-electron.ts';
import { WINDOW_IS_OPEN } from './launch.ts';

interface DesktopApp {
  readonly electron: string;
  readonly appFolder: string;
  readonly target: string | undefined;
}

/** Gives the exit code once the window has closed. Throws NoDesktop if it never opened. */
export async function runElectron({ electron, appFolder, target }: DesktopApp, signal: AbortSignal): Promise<number> {
  const child = spawn(electron, target === undefined ? [appFolder] : [appFolder, `--target=${target}`], {
    // Terminals inside other Electron apps can have this set, and it would start a plain Node.
    env: { ...process.env, ELECTRON_RUN_AS_NODE: undefined },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  signal.addEventListener('abort', () => child.kill());

  const seen = { window: false, complaint: '' };
  createInterface(child.stdout).on('line', (line) => (seen.window ||= line === WINDOW_IS_OPEN));

  // Chromium logs much that is harmless, so only one line is kept, to explain a failure.
  createInterface(child.stderr).on('line', (line) => {
    if (line.trim() !== '' && !seen.complaint.includes(':FATAL:')) seen.complaint = line;
  });

  await once(child, 'close').catch((error: unknown) => {
    throw new NoDesktop(`Electron could not be started (${messageOf(error)})`);
  });

  // An instance that hands over to a running one also ends with 0, and opens no window.
  if (child.exitCode === 0 || signal.aborted) return 0;
  const cause =
    seen.complaint.replace(/^\[.*?\]\s*/, '') || (child.signalCode ?? `exit code ${String(child.exitCode)}`);
  if (!seen.window) throw new NoDesktop(`Electron could not be started (${cause})`);
  console.error(`The desktop app ended unexpectedly (${cause}).`);
  return 1;
}
