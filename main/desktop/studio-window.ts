// The one window. It shows the studio's page and nothing else, with no access to Node.

import path from 'node:path';
import { BrowserWindow, dialog, nativeTheme, shell } from 'electron';
import { appRoot } from '../app-paths.ts';

const PERMISSIONS = new Set(['clipboard-read', 'clipboard-sanitized-write']);

export function isAt(origin: string, url: string | undefined): boolean {
  return url !== undefined && URL.canParse(url) && new URL(url).origin === origin;
}

export function createStudioWindow(origin: string): BrowserWindow {
  const window = new BrowserWindow({
    title: 'Millrace',
    width: 1440,
    height: 900,
    minWidth: 900,
    minHeight: 600,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#111418' : '#ffffff',
    webPreferences: {
      preload: path.join(appRoot, 'dist', 'desktop', 'preload.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      // On Windows and Linux it would download its dictionaries.
      spellcheck: false,
    },
  });
  confine(window, origin);

  // Electron shows no prompt for `beforeunload`: without this, the window would just refuse to close.
  window.webContents.on('will-prevent-unload', (event) => {
    if (agreesToDiscardEdits(window)) event.preventDefault();
  });
  return window;
}

function confine({ webContents }: BrowserWindow, origin: string): void {
  const stayHome = (event: { url: string; preventDefault(): void }) => {
    if (!isAt(origin, event.url)) event.preventDefault();
  };
  webContents.on('will-frame-navigate', stayHome);
  webContents.on('will-redirect', stayHome);

  webContents.setWindowOpenHandler(({ url }) => {
    if (url.startsWith('https://')) shell.openExternal(url).catch(console.error);
    return { action: 'deny' };
  });

  webContents.session.setPermissionCheckHandler((_contents, permission) => PERMISSIONS.has(permission));
  webContents.session.setPermissionRequestHandler((_contents, permission, grant) => grant(PERMISSIONS.has(permission)));
}

function agreesToDiscardEdits(window: BrowserWindow): boolean {
  const choice = dialog.showMessageBoxSync(window, {
    type: 'warning',
    message: 'Some edits are not saved.',
    detail: 'If you go on, they are lost.',
    buttons: ['Discard edits', 'Keep editing'],
    defaultId: 1,
    cancelId: 1,
  });
  return choice === 0;
}
