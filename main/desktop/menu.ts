import { Menu, type BrowserWindow, type MenuItemConstructorOptions as Item } from 'electron';
import type { MenuCommand } from '../../model/desktop-bridge.ts';
import { CHANNELS } from './channels.ts';
import { pickFolder, pickJobFile } from './file-dialogs.ts';
import { forgetProjects, recentProjects } from './recent-projects.ts';

const SEPARATOR: Item = { type: 'separator' };

/** A native menu cannot be edited, so this is called again when the recent projects change. */
export function showMenu(window: BrowserWindow): void {
  const mac = process.platform === 'darwin';
  const open = (place: string | null) => {
    if (place !== null) window.webContents.send(CHANNELS.openPath, place);
  };
  const command = (label: string, accelerator: string, name: MenuCommand): Item => ({
    label,
    accelerator,
    click: () => window.webContents.send(CHANNELS.menuCommand, name),
  });

  const file: Item[] = [
    command('New Job…', 'CmdOrCtrl+N', 'new-job'),
    SEPARATOR,
    { label: 'Open Project…', accelerator: 'CmdOrCtrl+O', click: () => void pickFolder(window).then(open) },
    { label: 'Open Job…', accelerator: 'CmdOrCtrl+Shift+O', click: () => void pickJobFile(window).then(open) },
    { label: 'Open Recent', submenu: recentItems(window, open) },
    SEPARATOR,
    command('Import from Talend…', 'CmdOrCtrl+Alt+O', 'import-talend'),
    SEPARATOR,
    command('Save', 'CmdOrCtrl+S', 'save'),
    SEPARATOR,
    { role: mac ? 'close' : 'quit' },
  ];
  const job = [
    command('Check', 'CmdOrCtrl+Shift+B', 'check'),
    command('Run', 'CmdOrCtrl+Enter', 'run'),
    command('Stop', 'CmdOrCtrl+.', 'stop'),
  ];
  const menus: Item[] = [
    { label: '&File', submenu: file },
    { role: 'editMenu' },
    { label: '&Job', submenu: job },
    { role: 'viewMenu' },
  ];
  Menu.setApplicationMenu(
    Menu.buildFromTemplate(
      mac
        ? [{ role: 'appMenu' }, ...menus, { role: 'windowMenu' }]
        : [...menus, { label: '&Help', submenu: [{ role: 'about' }] }],
    ),
  );
}

function recentItems(window: BrowserWindow, open: (folder: string) => void): Item[] {
  const folders = recentProjects();
  if (folders.length === 0) return [{ label: 'No Recent Projects', enabled: false }];
  const clear = () => {
    forgetProjects();
    showMenu(window);
  };
  return [
    // A single ampersand would mark a shortcut key.
    ...folders.map((folder) => ({ label: folder.replaceAll('&', '&&'), click: () => open(folder) })),
    SEPARATOR,
    { label: 'Clear the List', click: clear },
  ];
}
