import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { NoDesktop } from '../../../main/desktop/find-electron.ts';
import { WINDOW_IS_OPEN } from '../../../main/desktop/launch.ts';
import { runElectron } from '../../../main/desktop/run-electron.ts';
import { scratchFolder } from '../../support/scratch-folder.ts';

const scratch = scratchFolder();
const OPEN_WINDOW = `console.log(${JSON.stringify(WINDOW_IS_OPEN)});`;

/** Node plays Electron: given a folder, it too runs the script there. */
function run(script: string, target?: string, signal = new AbortController().signal): Promise<number> {
  const appFolder = mkdtempSync(path.join(scratch, 'app-'));
  writeFileSync(path.join(appFolder, 'index.js'), script);
  return runElectron({ electron: process.execPath, appFolder, target }, signal);
}

describe('running the desktop app', () => {
  it('passes the target on, and not a setting that would make Electron act as Node', async () => {
    vi.stubEnv('ELECTRON_RUN_AS_NODE', '1');
    const seen = path.join(scratch, 'seen.json');
    const script = `require('fs').writeFileSync(${JSON.stringify(seen)},
      JSON.stringify([process.argv.slice(2), 'ELECTRON_RUN_AS_NODE' in process.env])); ${OPEN_WINDOW}`;
    expect(await run(script, 'my project')).toBe(0);
    expect(JSON.parse(readFileSync(seen, 'utf8'))).toEqual([['--target=my project'], false]);
  });

  it('counts handing over to a running instance as success', async () => {
    expect(await run('')).toBe(0);
  });

  it("gives Chromium's fatal line as the reason that no window opened", async () => {
    const running = run(`
      console.error('[1:ERROR:bus.cc] harmless\\n[1:FATAL:sandbox.cc(1)] No usable sandbox!\\n#0 0x55d0');
      process.exitCode = 133;`);
    await expect(running).rejects.toBeInstanceOf(NoDesktop);
    await expect(running).rejects.toThrow('Electron could not be started (No usable sandbox!)');
  });

  it('reports a crash after the window opened, and does not ask for a browser', async () => {
    const said = vi.spyOn(console, 'error').mockReturnValue();
    expect(await run(`${OPEN_WINDOW} process.exitCode = 9;`)).toBe(1);
    expect(said).toHaveBeenCalledWith('The desktop app ended unexpectedly (exit code 9).');
  });

  it('ends the app when interrupted', async () => {
    expect(await run(`${OPEN_WINDOW} setTimeout(() => {}, 120000);`, undefined, AbortSignal.timeout(300))).toBe(0);
  });
});
