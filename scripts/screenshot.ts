// Makes the pictures of the studio in docs/images/. Run `npm run build` first.

import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { Page } from 'playwright-core';
import { libraryData, libraryJoin } from '../test/renderer/partitioned-jobs.ts';
import { launchChromium } from '../test/support/browser.ts';
import { newUserEnvironment } from '../test/support/user-environment.ts';

// A new user has the samples as they ship. The server reads these variables as it loads.
const home = await mkdtemp(path.join(tmpdir(), 'millrace-screenshot-'));
Object.assign(process.env, newUserEnvironment(home));
const { startStudio } = await import('../main/studio/server.ts');
const browser = await launchChromium();

async function shoot(picture: string, target: string | undefined, prepare: (page: Page) => Promise<void>) {
  const studio = await startStudio({ target, port: 0 });
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 860 }, deviceScaleFactor: 1.5 });
    await page.goto(studio.url);
    await prepare(page);
    await page.mouse.move(0, 0);
    await page.screenshot({ path: path.join(import.meta.dirname, '../docs/images', picture) });
  } finally {
    await studio.close();
  }
}

async function run(page: Page): Promise<void> {
  await page.getByRole('button', { name: 'Run', exact: true }).click();
  await page.getByText('Succeeded').waitFor();
}

async function writeLibraryJob(): Promise<string> {
  const folder = path.join(home, 'library');
  const files = { ...libraryData, 'library-join.job.json': JSON.stringify(libraryJoin) };
  await mkdir(folder);
  for (const [name, text] of Object.entries(files)) await writeFile(path.join(folder, name), text);
  return path.join(folder, 'library-join.job.json');
}

try {
  await shoot('studio.png', undefined, async (page) => {
    await run(page);
    await page.locator('.node-card', { has: page.locator('[data-handleid="lookup"]') }).click();
  });
  await shoot('partitions.png', await writeLibraryJob(), async (page) => {
    await run(page);
    await page.locator('.link-label', { hasText: 'books' }).click();
    await page.getByRole('button', { name: 'Show the lost rows' }).click();
    await page.getByText('4 of 8 pairs are lost').waitFor();
  });
} finally {
  await browser.close();
  await rm(home, { recursive: true, force: true });
}
