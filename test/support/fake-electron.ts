// Stands in for the `electron` module: as much of it as the shell uses, recording what it is asked to do.

import { EventEmitter } from 'node:events';
import type { BrowserWindowConstructorOptions, MenuItemConstructorOptions, OpenDialogOptions } from 'electron';

/** What the user and the system do. */
export const world = {
  anotherInstanceRuns: false,
  /** What the user picks in a file dialog. Nothing cancels it. */
  picked: [] as string[],
  pressedButton: '',
  pageLoads: true,
  hasKeychain: true,
};

export const record = {
  windows: [] as BrowserWindow[],
  menu: [] as MenuItemConstructorOptions[],
  openDialogs: [] as OpenDialogOptions[],
  errorBoxes: [] as string[],
  openedOutside: [] as string[],
  handedOver: undefined as unknown,
  exposed: new Map<string, unknown>(),
};

export class FakeEvent {
  defaultPrevented = false;
  constructor(readonly url = '') {}
  preventDefault(): void {
    this.defaultPrevented = true;
  }
}

const paths = new Map<string, string>();

export const app = Object.assign(new EventEmitter(), {
  isPackaged: true,
  exitCode: undefined as number | undefined,
  whenReady: () => Promise.resolve(),
  setPath: (name: string, folder: string) => void paths.set(name, folder),
  getPath: (name: string) => paths.get(name),
  requestSingleInstanceLock(data: unknown) {
    record.handedOver = structuredClone(data);
    return !world.anotherInstanceRuns;
  },
  exit(code: number) {
    app.exitCode = code;
  },
});

type Handler = (event: unknown, ...values: unknown[]) => unknown;
const handlers = new Map<string, Handler>();

export const ipcMain = Object.assign(new EventEmitter(), {
  handle: (channel: string, handler: Handler) => void handlers.set(channel, handler),
});

const fromPage = () => ({ senderFrame: { url: record.windows[0]?.url } });

export const ipcRenderer = Object.assign(new EventEmitter(), {
  send: (channel: string, ...values: unknown[]) => void ipcMain.emit(channel, fromPage(), ...values),
  invoke: async (channel: string, ...values: unknown[]) => handlers.get(channel)?.(fromPage(), ...values),
});

export const contextBridge = {
  exposeInMainWorld: (name: string, api: unknown) => void record.exposed.set(name, api),
};

class WebContents extends EventEmitter {
  openWindow?: (details: { url: string }) => { action: string };
  mayUse?: (contents: unknown, permission: string) => boolean;
  askToUse?: (contents: unknown, permission: string, answer: (granted: boolean) => void) => void;

  readonly session = {
    setPermissionCheckHandler: (handler: WebContents['mayUse']) => (this.mayUse = handler),
    setPermissionRequestHandler: (handler: WebContents['askToUse']) => (this.askToUse = handler),
  };
  setWindowOpenHandler(handler: WebContents['openWindow']): void {
    this.openWindow = handler;
  }
  send(channel: string, ...values: unknown[]): void {
    ipcRenderer.emit(channel, { sender: ipcRenderer }, ...values);
  }
  executeJavaScript(): Promise<boolean> {
    return Promise.resolve(true);
  }
}

export class BrowserWindow {
  readonly webContents = new WebContents();
  url = '';
  minimized = false;
  focused = false;

  constructor(readonly options: BrowserWindowConstructorOptions) {
    record.windows.push(this);
  }
  async loadURL(url: string): Promise<void> {
    if (!world.pageLoads) throw new Error('ERR_FAILED (-2)');
    this.url = url;
  }
  isDestroyed = () => false;
  isMinimized = () => this.minimized;
  restore = () => (this.minimized = false);
  focus = () => (this.focused = true);
}

export const Menu = {
  buildFromTemplate: (template: MenuItemConstructorOptions[]) => template,
  setApplicationMenu: (menu: MenuItemConstructorOptions[]) => (record.menu = menu),
};

export const dialog = {
  async showOpenDialog(_window: BrowserWindow, options: OpenDialogOptions) {
    record.openDialogs.push(options);
    return { canceled: world.picked.length === 0, filePaths: world.picked };
  },
  showSaveDialog: async () => ({ canceled: world.picked.length === 0, filePath: world.picked[0] ?? '' }),
  /** An unknown button stands for the Escape key. */
  showMessageBoxSync: (_window: BrowserWindow, { buttons, cancelId }: { buttons: string[]; cancelId: number }) =>
    buttons.includes(world.pressedButton) ? buttons.indexOf(world.pressedButton) : cancelId,
  showErrorBox: (_title: string, message: string) => void record.errorBoxes.push(message),
};

export const shell = { openExternal: async (url: string) => void record.openedOutside.push(url) };
export const nativeTheme = { shouldUseDarkColors: false };

export const safeStorage = {
  isAsyncEncryptionAvailable: async () => world.hasKeychain,
  getSelectedStorageBackend: () => 'gnome_libsecret',
  encryptStringAsync: async (text: string) => Buffer.from(text).reverse(),
  decryptStringAsync: async (sealed: Buffer) => ({ result: sealed.reverse().toString() }),
};

export const webUtils = { getPathForFile: (file: File) => `/dropped/${file.name}` };
