// Makes docs/images/studio.png: the first sample, after a run. Run `npm run build` first.

import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { launchChromium } from '../test/support/browser.ts';
import { newUserEnvironment } from '../test/support/user-environment.ts';

// A new user has the samples as they ship. The server reads these variables as it loads.
const home = await mkdtemp(path.join(tmpdir(), 'millrace-screenshot-'));
Object.assign(process.env, newUserEnvironment(home));
const { startStudio } = await import('../main/studio/server.ts');

const browser = await launchChromium();
const studio = await startStudio({ port: 0 });
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 860 }, deviceScaleFactor: 1.5 });
  await page.goto(studio.url);
  await page.getByRole('button', { name: 'Run', exact: true }).click();
  await page.getByText('Succeeded').waitFor();
  await page.locator('.node-card', { has: page.locator('[data-handleid="lookup"]') }).click();
  await page.mouse.move(0, 0);
  await page.screenshot({ path: path.join(import.meta.dirname, '../docs/images/studio.png') });
} finally {
  await browser.close();
  await studio.close();
  await rm(home, { recursive: true, force: true });
}
