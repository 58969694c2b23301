// The desktop app's life: one instance, one server and one window, which begin and end together.

import { mkdirSync, writeFileSync } from 'node:fs';
import { app, dialog, type BrowserWindow } from 'electron';
import { z } from 'zod';
import { messageOf } from '../../model/values/error-message.ts';
import { inUserData } from '../app-paths.ts';
import { CHANNELS } from './channels.ts';
import { parseLaunch, WINDOW_IS_OPEN, type Launch } from './launch.ts';
import { showMenu } from './menu.ts';
import { answerPageRequests } from './page-requests.ts';
import { startServerProcess, type ServerProcess } from './server-process.ts';
import { smokeTest } from './smoke-test.ts';
import { createStudioWindow } from './studio-window.ts';

/** What a second instance tells the first, before it ends. */
const handOver = z.object({ place: z.string() });

export async function runShell(argv: readonly string[]): Promise<void> {
  const launch = parseLaunch(argv, app.isPackaged);
  keepChromiumFilesApart();
  const isFirst = app.requestSingleInstanceLock({ place: launch.target ?? launch.document ?? null });
  app.exit(isFirst ? await runStudio(launch) : 0);
}

/** Gives the exit code, once the server has stopped. */
async function runStudio(launch: Launch): Promise<number> {
  const server = startServerProcess(launch.target);
  const opening = Promise.all([server.url, app.whenReady()]).then(([url]) => openWindow(url));
  openPathsFromOutside(opening, launch.document);

  const { smokeReport } = launch;
  try {
    await Promise.race([
      quitting(),
      server.crashed.then((reason) => Promise.reject(new Error(reason))),
      opening.then((window) => (smokeReport === undefined ? quitting() : runSmokeTest(window, server, smokeReport))),
    ]);
    await server.stop();
    return 0;
  } catch (error) {
    await server.stop();
    reportFailure(messageOf(error), launch);
    return 1;
  }
}

/** Left alone, Electron would use the data folder itself on macOS, where names ignore case. */
function keepChromiumFilesApart(): void {
  const folder = inUserData('desktop');
  mkdirSync(folder, { recursive: true });
  app.setPath('userData', folder);
}

async function openWindow(url: string): Promise<BrowserWindow> {
  const { origin } = new URL(url);
  const window = createStudioWindow(origin);
  answerPageRequests(window, origin);
  showMenu(window);
  try {
    await window.loadURL(url);
  } catch (error) {
    // Closing the window while it loads is no failure.
    if (!window.isDestroyed()) throw error;
  }
  console.log(WINDOW_IS_OPEN);
  return window;
}

function openPathsFromOutside(opening: Promise<BrowserWindow>, first: string | undefined): void {
  const show = (place: string | undefined) => {
    opening
      .then((window) => {
        if (window.isMinimized()) window.restore();
        window.focus();
        if (place !== undefined) window.webContents.send(CHANNELS.openPath, place);
      })
      // A window that failed to open is reported once, by runStudio.
      .catch(() => undefined);
  };
  app.on('second-instance', (_event, _argv, _folder, data) => show(handOver.safeParse(data).data?.place));

  // macOS passes files this way, the first of them before the app is ready.
  app.on('open-file', (event, place) => {
    event.preventDefault();
    show(place);
  });
  if (first !== undefined) show(first);
}

/** Electron quits when its last window has closed. This holds it back, so that the server can be stopped first. */
function quitting(): Promise<void> {
  return new Promise((resolve) => {
    app.on('will-quit', (event) => {
      event.preventDefault();
      resolve();
    });
  });
}

async function runSmokeTest(window: BrowserWindow, server: ServerProcess, report: string): Promise<void> {
  await smokeTest(await server.url, (script) => window.webContents.executeJavaScript(script));
  writeFileSync(report, 'passed\n');
}

function reportFailure(message: string, { smokeReport }: Launch): void {
  console.error(message);
  // Nobody is there to close a dialog during a smoke test.
  if (smokeReport === undefined) dialog.showErrorBox('Millrace cannot go on', message);
  else writeFileSync(smokeReport, `failed: ${message}\n`);
}
