// Runs in the window's sandbox before the page does, and gives the page all that it may ask of the shell.

import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { DesktopBridge, MenuCommand } from '../../model/desktop-bridge.ts';
import { CHANNELS } from './channels.ts';

const pathListeners = new Set<(path: string) => void>();

/** A file that started the app arrives before the page listens. */
let unheardPath: string | undefined;

function deliverPath(path: string): void {
  unheardPath = pathListeners.size === 0 ? path : undefined;
  for (const listener of pathListeners) listener(path);
}

ipcRenderer.on(CHANNELS.openPath, (_event, path: string) => deliverPath(path));

const bridge: DesktopBridge = {
  async pickFolder() {
    const folder: unknown = await ipcRenderer.invoke(CHANNELS.pickFolder);
    return typeof folder === 'string' ? folder : null;
  },

  async pickFile(use) {
    const file: unknown = await ipcRenderer.invoke(CHANNELS.pickFile, use);
    return typeof file === 'string' ? file : null;
  },

  pathOf: (file) => (file instanceof File ? webUtils.getPathForFile(file) : ''),

  async readSecrets(job) {
    const secrets: unknown = await ipcRenderer.invoke(CHANNELS.readSecrets, job);
    return Object.fromEntries(Object.entries(secrets ?? {}).map(([name, value]) => [name, String(value)]));
  },

  async keepSecrets(job, secrets) {
    await ipcRenderer.invoke(CHANNELS.keepSecrets, job, secrets);
  },

  projectOpened: (folder) => ipcRenderer.send(CHANNELS.projectOpened, folder),

  onMenuCommand(listener) {
    // The event stays on this side: it would hand the page `ipcRenderer` itself.
    const forward = (_event: unknown, command: MenuCommand) => listener(command);
    ipcRenderer.on(CHANNELS.menuCommand, forward);
    return () => void ipcRenderer.off(CHANNELS.menuCommand, forward);
  },

  onOpenPath(listener) {
    pathListeners.add(listener);
    if (unheardPath !== undefined) deliverPath(unheardPath);
    return () => void pathListeners.delete(listener);
  },
};

contextBridge.exposeInMainWorld('millraceDesktop', bridge);
