// The real shell, preload script and server process, around a fake Electron.

import { fork } from 'node:child_process';
import { mkdtempSync, readFileSync } from 'node:fs';
import path from 'node:path';
import type { MenuItemConstructorOptions } from 'electron';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { WINDOW_IS_OPEN } from '../../../main/desktop/launch.ts';
import type { DesktopBridge } from '../../../model/desktop-bridge.ts';
import type * as FakeElectron from '../../support/fake-electron.ts';
import { scratchFolder } from '../../support/scratch-folder.ts';
import { newUserEnvironment } from '../../support/user-environment.ts';

vi.mock('node:child_process', { spy: true });

const scratch = scratchFolder();
const newFolder = (name = 'project') => mkdtempSync(path.join(scratch, name));
const printed = vi.spyOn(console, 'log').mockReturnValue();
vi.spyOn(console, 'error').mockReturnValue();

interface Start {
  readonly args?: string[];
  readonly world?: Partial<typeof FakeElectron.world>;
  readonly user?: Record<string, string>;
}

async function start({ args = [`--target=${newFolder()}`], world, user = newUserEnvironment(scratch) }: Start = {}) {
  for (const [name, value] of Object.entries(user)) vi.stubEnv(name, value);
  vi.resetModules();
  vi.clearAllMocks();
  const electron = await import('../../support/fake-electron.ts');
  vi.doMock('electron', () => electron);
  Object.assign(electron.world, world);
  await import('../../../main/desktop/preload.ts');
  const { runShell } = await import('../../../main/desktop/shell.ts');

  const ended = runShell(['Millrace', ...args]);
  const quit = () => {
    electron.app.emit('will-quit', new electron.FakeEvent());
    return ended;
  };
  onTestFinished(quit);
  return { ...electron, ended, quit, bridge: electron.record.exposed.get('millraceDesktop') as DesktopBridge };
}

async function opened(started: Awaited<ReturnType<typeof start>>) {
  await vi.waitFor(() => expect(printed).toHaveBeenCalledWith(WINDOW_IS_OPEN), 30_000);
  const [window] = started.record.windows;
  if (window === undefined) throw new Error('No window was made.');

  const item = (...labels: string[]): MenuItemConstructorOptions =>
    labels.reduce<MenuItemConstructorOptions>((menu, label) => itemsOf(menu).find((it) => it.label === label) ?? {}, {
      submenu: started.record.menu,
    });
  const click = (...labels: string[]) => Reflect.apply(item(...labels).click ?? expect.unreachable, undefined, []);
  const recent = () => itemsOf(item('&File', 'Open Recent')).flatMap(({ label }) => label ?? []);
  const prevents = (name: string, url?: string) => {
    const event = new started.FakeEvent(url);
    window.webContents.emit(name, event);
    return event.defaultPrevented;
  };
  return { ...started, window, click, recent, prevents };
}

const open = async (options?: Start) => opened(await start(options));
const itemsOf = ({ submenu }: MenuItemConstructorOptions) => (Array.isArray(submenu) ? submenu : []);

describe('the desktop app', () => {
  it("shows its target from a server on Electron's own Node, and stops that server before it ends", async () => {
    const project = newFolder();
    const { window, app, quit } = await open({ args: [`--target=${project}`] });
    expect(await (await fetch(`${window.url}api/project`)).json()).toMatchObject({ folder: project });
    expect(vi.mocked(fork).mock.calls[0]?.[2]?.env).toMatchObject({ ELECTRON_RUN_AS_NODE: '1' });

    await quit();
    expect(app.exitCode).toBe(0);
    expect(vi.mocked(fork).mock.results[0]?.value).toMatchObject({ exitCode: 0 });
  });

  it('says so and ends when its server dies', async () => {
    const { app, record, ended } = await open();
    vi.mocked(fork).mock.results[0]?.value.kill('SIGKILL');
    await ended;
    expect(record.errorBoxes).toEqual([expect.stringContaining("The studio's server ended")]);
    expect(app.exitCode).toBe(1);
  });

  it('says so and opens no window when its target cannot be opened', async () => {
    const { app, record, ended } = await start({ args: [`--target=${path.join(scratch, 'gone')}`] });
    await ended;
    expect(record).toMatchObject({ windows: [], errorBoxes: [expect.stringContaining('gone')] });
    expect(app.exitCode).toBe(1);
  });

  it('writes a failed smoke test to its report, and shows no dialog', async () => {
    const report = path.join(newFolder(), 'report.txt');
    const { app, record, ended } = await start({ args: [`--smoke-test=${report}`], world: { pageLoads: false } });
    await ended;
    expect(readFileSync(report, 'utf8')).toBe('failed: ERR_FAILED (-2)\n');
    expect([app.exitCode, record.errorBoxes]).toEqual([1, []]);
  });
});

describe('the window', () => {
  it('is sandboxed, with a preload script that needs nothing but Electron', async () => {
    const preferences = (await open()).window.options.webPreferences;
    expect(preferences).toMatchObject({ sandbox: true, contextIsolation: true, nodeIntegration: false });
    const preload = readFileSync(preferences?.preload ?? '', 'utf8');
    expect(preload.match(/require\(.*?\)|^import\b|^export\b/gm)).toEqual(['require("electron")']);
  });

  it('stays on the studio, and leaves secure links to the browser', async () => {
    const { window, prevents, record } = await open();
    expect(prevents('will-frame-navigate', window.url)).toBe(false);
    for (const url of ['https://example.com/', 'file:///tmp/dropped.csv', 'http://127.0.0.1:1/', 'nonsense']) {
      expect([prevents('will-frame-navigate', url), prevents('will-redirect', url)], url).toEqual([true, true]);
      expect(window.webContents.openWindow?.({ url })).toEqual({ action: 'deny' });
    }
    expect(record.openedOutside).toEqual(['https://example.com/']);
  });

  it('may use the clipboard, but no device', async () => {
    const { webContents } = (await open()).window;
    const answer = vi.fn();
    for (const permission of ['clipboard-sanitized-write', 'media']) {
      webContents.askToUse?.(webContents, permission, answer);
      answer(webContents.mayUse?.(webContents, permission));
    }
    expect(answer.mock.calls.flat()).toEqual([true, true, false, false]);
  });

  it('closes over unsaved edits only if the user discards them', async () => {
    const { world, prevents } = await open();
    const closesAfter = (pressedButton: string) => {
      Object.assign(world, { pressedButton });
      return prevents('will-prevent-unload');
    };
    expect(['Keep editing', 'Escape', 'Discard edits'].map(closesAfter)).toEqual([false, false, true]);
  });
});

describe('the page', () => {
  it('hears menu commands, and nothing else, until it stops listening', async () => {
    const { bridge, click } = await open();
    const listener = vi.fn();
    const stop = bridge.onMenuCommand(listener);
    for (const label of ['New Job…', 'Save']) click('&File', label);
    for (const label of ['Check', 'Run', 'Stop']) click('&Job', label);
    stop();
    click('&Job', 'Run');
    expect(listener.mock.calls).toEqual([['new-job'], ['save'], ['check'], ['run'], ['stop']]);
  });

  it('gets the folder that the user picks, or null', async () => {
    const { bridge, world } = await open();
    expect(await bridge.pickFolder()).toBeNull();
    world.picked = ['picked'];
    expect(await bridge.pickFolder()).toBe('picked');
  });

  it('gets the file that the user picks or drops', async () => {
    const { bridge, world } = await open();
    expect([await bridge.pickFile('read'), await bridge.pickFile('write')]).toEqual([null, null]);
    world.picked = ['picked.csv'];
    expect([await bridge.pickFile('read'), await bridge.pickFile('write')]).toEqual(['picked.csv', 'picked.csv']);
    expect([bridge.pathOf(new File([], 'a.csv')), bridge.pathOf({})]).toEqual(['/dropped/a.csv', '']);
  });

  it("gets a job's secrets back at the next start, until it forgets them", async () => {
    const user = newUserEnvironment(scratch);
    const earlier = await open({ user });
    await earlier.bridge.keepSecrets('a.job.json', { password: 'opal' });
    await earlier.quit();
    const { bridge } = await open({ user });
    expect([await bridge.readSecrets('a.job.json'), await bridge.readSecrets('b.job.json')]).toEqual([
      { password: 'opal' },
      {},
    ]);
    await bridge.keepSecrets('a.job.json', {});
    expect(await bridge.readSecrets('a.job.json')).toEqual({});
  });

  it('has no secret kept where there is no keychain', async () => {
    const { bridge } = await open({ world: { hasKeychain: false } });
    await bridge.keepSecrets('a.job.json', { password: 'opal' });
    expect(await bridge.readSecrets('a.job.json')).toEqual({});
  });

  it('is told of a project or a job chosen in the File menu', async () => {
    const { bridge, click, record } = await open({ world: { picked: ['picked'] } });
    const listener = vi.fn();
    bridge.onOpenPath(listener);
    click('&File', 'Open Project…');
    click('&File', 'Open Job…');
    await vi.waitFor(() => expect(listener.mock.calls).toEqual([['picked'], ['picked']]));
    expect(record.openDialogs.map(({ properties }) => properties?.[0])).toEqual(['openDirectory', 'openFile']);
  });

  it('is not heard once it is somewhere else', async () => {
    const { bridge, window, recent } = await open({ world: { picked: ['picked'] } });
    window.url = 'https://example.com/';
    bridge.projectOpened(newFolder());
    expect(await bridge.pickFolder()).toBeNull();
    expect(recent()).toEqual(['No Recent Projects']);
  });
});

describe('recent projects', () => {
  it('are listed latest first, last until the next start, open, and can be cleared', async () => {
    const user = newUserEnvironment(scratch);
    const [sales, research] = [newFolder('sales'), newFolder('R&D')];
    const earlier = await open({ user });
    for (const folder of [sales, research, path.join(scratch, 'gone'), sales]) earlier.bridge.projectOpened(folder);
    await earlier.quit();

    const { bridge, click, recent } = await open({ user });
    expect(recent()).toEqual([sales, research.replace('&', '&&'), 'Clear the List']);
    const listener = vi.fn();
    bridge.onOpenPath(listener);
    click('&File', 'Open Recent', sales);
    expect(listener).toHaveBeenCalledExactlyOnceWith(sales);
    click('&File', 'Open Recent', 'Clear the List');
    expect(recent()).toEqual(['No Recent Projects']);
  });
});

describe('a job from the file manager', () => {
  const job = path.join(scratch, 'downloaded.job.json');

  it('waits for the page to listen, once, and never reaches the server as a trusted target', async () => {
    const { bridge } = await open({ args: [job] });
    expect(vi.mocked(fork).mock.calls[0]?.[1]).toEqual([]);
    const listener = vi.fn();
    bridge.onOpenPath(listener)();
    bridge.onOpenPath(listener);
    expect(listener).toHaveBeenCalledExactlyOnceWith(job);
  });

  it('may come from macOS before there is a window', async () => {
    const started = await start();
    const event = new started.FakeEvent();
    started.app.emit('open-file', event, job);
    const listener = vi.fn();
    (await opened(started)).bridge.onOpenPath(listener);
    expect([event.defaultPrevented, listener.mock.calls]).toEqual([true, [[job]]]);
  });

  it('is handed by a second instance to the first, which comes to the front', async () => {
    const second = await start({ args: [job], world: { anotherInstanceRuns: true } });
    await second.ended;
    expect([second.app.exitCode, second.record.windows]).toEqual([0, []]);
    expect(fork).not.toHaveBeenCalled();

    const { app, bridge, window } = await open();
    window.minimized = true;
    const listener = vi.fn();
    bridge.onOpenPath(listener);
    app.emit('second-instance', {}, [], scratch, second.record.handedOver);
    await vi.waitFor(() => expect(listener).toHaveBeenCalledExactlyOnceWith(job));
    expect(window).toMatchObject({ minimized: false, focused: true });
  });
});
