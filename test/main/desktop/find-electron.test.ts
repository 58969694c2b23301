import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { beforeEach, describe, expect, it, vi } from 'vitest';
import { findElectron, hasDisplay, NoDesktop } from '../../../main/desktop/find-electron.ts';
import { scratchFolder } from '../../support/scratch-folder.ts';

const scratch = scratchFolder();
const { signal } = new AbortController();

/** An app whose `electron` package has this installer in place of the one that downloads. */
function appWithInstaller(installer: string): string {
  const app = mkdtempSync(path.join(scratch, 'app-'));
  const electron = path.join(app, 'node_modules', 'electron');
  mkdirSync(electron, { recursive: true });
  writeFileSync(path.join(electron, 'install.js'), installer);
  writeFileSync(
    path.join(electron, 'index.js'),
    `module.exports = require('fs').readFileSync(__dirname + '/path.txt')`,
  );
  return app;
}

describe('finding Electron', () => {
  const said = vi.spyOn(console, 'error').mockReturnValue();
  beforeEach(() => {
    said.mockClear();
    vi.stubEnv('ELECTRON_OVERRIDE_DIST_PATH', '');
  });

  it('fetches the binary, and announces that only the first time', async () => {
    const app = appWithInstaller(`require('fs').writeFileSync(__dirname + '/path.txt', 'the binary')`);
    expect(await findElectron(app, signal)).toBe('the binary');
    expect(await findElectron(app, signal)).toBe('the binary');
    expect(said).toHaveBeenCalledOnce();
  });

  it('turns a failed download into one line', async () => {
    const finding = findElectron(appWithInstaller(`throw new Error('fetch failed')`), signal);
    await expect(finding).rejects.toBeInstanceOf(NoDesktop);
    await expect(finding).rejects.toThrow(/^Electron could not be downloaded.*$/);
  });

  it('gives up a download that is interrupted', async () => {
    const finding = findElectron(appWithInstaller('setTimeout(() => {}, 120000)'), AbortSignal.timeout(100));
    await expect(finding).rejects.toBeInstanceOf(NoDesktop);
  });
});

it.each([
  ['linux', {}, false],
  ['linux', { DISPLAY: ':0' }, true],
  ['linux', { DISPLAY: '', WAYLAND_DISPLAY: 'wayland-0' }, true],
  ['darwin', {}, true],
  ['win32', { SSH_CONNECTION: 'remote' }, false],
])('tells whether %s with %o has a display', (platform, env, expected) => {
  expect(hasDisplay(platform, env)).toBe(expected);
});
