import { dialog, type BrowserWindow, type OpenDialogOptions } from 'electron';

export function pickFolder(window: BrowserWindow): Promise<string | null> {
  return pick(window, { title: 'Open a project', properties: ['openDirectory', 'createDirectory'] });
}

export function pickJobFile(window: BrowserWindow): Promise<string | null> {
  // On macOS a filter sees only a name's last extension, and would grey out every job.
  const extensions = [process.platform === 'darwin' ? 'json' : 'job.json'];
  return pick(window, { title: 'Open a job', properties: ['openFile'], filters: [{ name: 'Jobs', extensions }] });
}

export function pickFileToRead(window: BrowserWindow): Promise<string | null> {
  return pick(window, { title: 'Choose a file', properties: ['openFile'] });
}

export async function pickFileToWrite(window: BrowserWindow): Promise<string | null> {
  const { canceled, filePath } = await dialog.showSaveDialog(window, { title: 'Choose where to write' });
  return canceled ? null : filePath;
}

async function pick(window: BrowserWindow, options: OpenDialogOptions): Promise<string | null> {
  const { canceled, filePaths } = await dialog.showOpenDialog(window, options);
  return canceled ? null : (filePaths[0] ?? null);
}
