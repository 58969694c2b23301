// The smoke test and the built preload script, with the real page in Chromium in place of Electron's window.

import { readdirSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { appRoot } from '../../../main/app-paths.ts';
import { CHANNELS } from '../../../main/desktop/channels.ts';
import { smokeTest } from '../../../main/desktop/smoke-test.ts';
import { launchChromium, skipsBrowserTests } from '../../support/browser.ts';
import { scratchFolder } from '../../support/scratch-folder.ts';
import { startStudioCommand } from '../../support/studio-command.ts';
import { newUserEnvironment } from '../../support/user-environment.ts';

/** Like Electron's sandbox, this gives the script a `require` and nothing else of Node. */
const inSandbox = (preload: string) => `{
  const electron = {
    contextBridge: { exposeInMainWorld: (name, api) => (window[name] = api) },
    ipcRenderer: {
      send: (channel, value) => (window.toShell[channel] = value),
      on: (channel, listener) => (window.fromShell[channel] = (value) => listener({}, value)),
    },
  };
  Object.assign(window, { toShell: {}, fromShell: {} });
  ((require) => { ${preload} })((name) => ({ electron })[name]);
}`;

describe.skipIf(skipsBrowserTests)('with the real page', () => {
  const scratch = scratchFolder();
  let browser: Browser;
  beforeAll(async () => void (browser = await launchChromium()));
  afterAll(() => browser.close());

  async function openSamples() {
    const millrace = path.join(appRoot, 'dist', 'cli', 'millrace.js');
    const url = await startStudioCommand(millrace, ['--no-open'], newUserEnvironment(scratch)).firstLine();
    const page = await browser.newPage();
    onTestFinished(() => page.close());
    await page.addInitScript(inSandbox(readFileSync(path.join(appRoot, 'dist', 'desktop', 'preload.cjs'), 'utf8')));
    await page.goto(url);
    await page.locator('.react-flow__node').first().waitFor();

    const reportedProject = async () => String(await page.evaluate(`toShell['${CHANNELS.projectOpened}']`));
    return { page, reportedProject, smoke: () => smokeTest(url, (script) => page.evaluate(script)) };
  }

  it('the smoke test passes, and fails once the sample cannot run', async () => {
    const { smoke, reportedProject } = await openSamples();
    await smoke();

    const sample = path.join(await reportedProject(), 'customers-by-city');
    for (const file of readdirSync(sample, { recursive: true, encoding: 'utf8' })) {
      if (file.endsWith('.csv')) rmSync(path.join(sample, file));
    }
    await expect(smoke()).rejects.toThrow(/did not run[^]*\.csv/);
  });

  it('a path from the shell becomes the open project', async () => {
    const { page, reportedProject } = await openSamples();
    const sample = path.join(await reportedProject(), 'flights-by-state');
    await page.evaluate(`fromShell['${CHANNELS.openPath}'](${JSON.stringify(sample)})`);
    await expect.poll(reportedProject, { timeout: 10_000 }).toBe(sample);
  });
});
