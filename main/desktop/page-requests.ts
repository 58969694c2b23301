// The shell's side of the bridge that preload.ts gives the page.

import { ipcMain, type BrowserWindow } from 'electron';
import { CHANNELS } from './channels.ts';
import { pickFileToRead, pickFileToWrite, pickFolder } from './file-dialogs.ts';
import { showMenu } from './menu.ts';
import { rememberProject } from './recent-projects.ts';
import { isAt } from './studio-window.ts';

export function answerPageRequests(window: BrowserWindow, origin: string): void {
  ipcMain.handle(CHANNELS.pickFolder, (event) => (isAt(origin, event.senderFrame?.url) ? pickFolder(window) : null));

  ipcMain.handle(CHANNELS.pickFile, (event, use: unknown) => {
    if (!isAt(origin, event.senderFrame?.url)) return null;
    return use === 'write' ? pickFileToWrite(window) : pickFileToRead(window);
  });

  ipcMain.on(CHANNELS.projectOpened, (event, folder: unknown) => {
    if (!isAt(origin, event.senderFrame?.url) || typeof folder !== 'string') return;
    rememberProject(folder);
    showMenu(window);
  });
}
