// `millrace studio`: the desktop window where there can be one, and otherwise the same app in a browser.

import { once } from 'node:events';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { UsageError } from '../../runtime/run/job-error.ts';
import { appRoot } from '../app-paths.ts';
import { findElectron, hasDisplay, NoDesktop } from '../desktop/find-electron.ts';
import { runElectron } from '../desktop/run-electron.ts';
import { interruption } from './interruption.ts';

interface StudioOptions {
  readonly browser?: boolean;
  readonly open: boolean;
  readonly port?: number;
}

/** Gives the exit code, once the window has closed or the command has been interrupted. */
export async function studio(target: string | undefined, options: StudioOptions): Promise<number> {
  if (target !== undefined && !existsSync(target)) throw new UsageError(`There is no folder or job file ${target}.`);
  const place = target === undefined ? undefined : path.resolve(target);
  const interrupted = interruption();

  // A port, or the wish to open nothing, makes sense only for a browser.
  if (options.browser !== true && options.open && !options.port) {
    try {
      return await showWindow(place, interrupted);
    } catch (error) {
      if (!(error instanceof NoDesktop)) throw error;
      if (interrupted.aborted) return 0;
      console.error(`${error.message}, so the studio is served to your browser.`);
    }
  }
  await serve(place, options, interrupted);
  return 0;
}

async function showWindow(target: string | undefined, interrupted: AbortSignal): Promise<number> {
  if (!hasDisplay(process.platform, process.env)) throw new NoDesktop('There is no display');
  const electron = await findElectron(appRoot, interrupted);
  return runElectron({ electron, appFolder: appRoot, target }, interrupted);
}

async function serve(target: string | undefined, options: StudioOptions, interrupted: AbortSignal): Promise<void> {
  const { startStudio } = await import('../studio/server.ts');
  const server = await startStudio({ target, port: options.port ?? 0 });
  console.log(server.url);
  console.error('The studio is at the address above. Ctrl-C ends it.');
  if (options.open) await openInBrowser(server.url);

  if (!interrupted.aborted) await once(interrupted, 'abort');
  await server.close();
}

async function openInBrowser(url: string): Promise<void> {
  // Editors that work on a remote machine name, in BROWSER, a program that opens the address on the local one.
  if (!hasDisplay(process.platform, process.env) && !process.env.BROWSER) return;
  const { default: open } = await import('open');
  await open(url).catch(() => console.error('No browser could be started. Open the address yourself.'));
}
