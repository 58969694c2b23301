// Drops files on the studio as the system's file manager does: Chromium itself makes the drag events, from real files.

import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { Page } from 'playwright-core';
import { onTestFinished } from 'vitest';
import type { StudioPage } from './studio-page.ts';

type Files = Readonly<Record<string, string | Uint8Array>>;
type Point = { readonly x: number; readonly y: number };

/** Writes files into a folder outside any project, and gives their paths. */
export async function filesElsewhere(files: Files): Promise<string[]> {
  const folder = await mkdtemp(path.join(tmpdir(), 'millrace dropped-'));
  onTestFinished(() => rm(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) await writeFile(path.join(folder, name), content);
  return Object.keys(files).map((name) => path.join(folder, name));
}

/** `at` counts from the corner of the canvas, or of what stands in its place while no job is open. */
export async function dropPaths(page: Page, files: readonly string[], at: Point = { x: 160, y: 160 }): Promise<void> {
  const box = await page.locator('.canvas, .no-open-job').first().boundingBox();
  if (box === null) throw new Error('There is nothing to drop on.');
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [...files], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
    await session.send('Input.dispatchDragEvent', { type, x: box.x + at.x, y: box.y + at.y, data });
  }
  await session.detach();
}

/** Drops new files, agrees to copy them into the project's `data` folder, and waits until they are there. */
export async function dropFiles(studio: StudioPage, files: Files, at?: Point): Promise<void> {
  await dropPaths(studio.page, await filesElsewhere(files), at);
  await studio.button('Copy', studio.dialog).click();
  await studio.inspector.getByRole('region', { name: 'Preview' }).getByRole('table').waitFor();
  await studio.page.locator('[title^="Copying to"], .copying').first().waitFor({ state: 'detached' });
}
