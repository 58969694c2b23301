// The shell's side of the bridge that preload.ts gives the page.

import { ipcMain, type BrowserWindow } from 'electron';
import { CHANNELS } from './channels.ts';
import { pickFileToRead, pickFileToWrite, pickFolder } from './file-dialogs.ts';
import { keepSecrets, readSecrets } from './keychain.ts';
import { showMenu } from './menu.ts';
import { rememberProject } from './recent-projects.ts';
import { isAt } from './studio-window.ts';

export function answerPageRequests(window: BrowserWindow, origin: string): void {
  const answer = (channel: string, respond: (...values: unknown[]) => unknown) =>
    ipcMain.handle(channel, (event, ...values: unknown[]) =>
      isAt(origin, event.senderFrame?.url) ? respond(...values) : null,
    );

  answer(CHANNELS.pickFolder, () => pickFolder(window));
  answer(CHANNELS.pickFile, (use) => (use === 'write' ? pickFileToWrite(window) : pickFileToRead(window)));
  answer(CHANNELS.readSecrets, (job) => readSecrets(String(job)));
  answer(CHANNELS.keepSecrets, (job, secrets) => keepSecrets(String(job), secrets));

  ipcMain.on(CHANNELS.projectOpened, (event, folder: unknown) => {
    if (!isAt(origin, event.senderFrame?.url) || typeof folder !== 'string') return;
    rememberProject(folder);
    showMenu(window);
  });
}
