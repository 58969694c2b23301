import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { launchChromium, skipsBrowserTests } from '../../support/browser.ts';
import { read } from '../../support/job-parts.ts';
import { centreOf, openStudio } from '../studio-page.ts';
import { savedJob } from './canvas-page.ts';

describe.skipIf(skipsBrowserTests)('the studio', () => {
  let browser: Browser;
  beforeAll(async () => void (browser = await launchChromium()));
  afterAll(() => browser.close());

  it('leaves a node of a large job where it was dropped, and Undo takes it back', async () => {
    const names = Array.from({ length: 120 }, (_unused, at) => `n${at}`);
    const nodes = Object.fromEntries(names.map((name) => [name, read('in.csv', 'n int')]));
    const layout = Object.fromEntries(names.map((name, at) => [name, [(at % 12) * 300, Math.floor(at / 12) * 200]]));
    const studio = await openStudio(browser, { files: { 'large.job.json': { millrace: 1, nodes, layout } } });
    const node = studio.node('n50');
    await node.click();
    const from = await centreOf(node);
    await studio.drag(node, { x: from.x + 100, y: from.y });
    expect((await savedJob(studio, 'large.job.json')).layout?.n50?.[0]).toBeGreaterThan(800);
    await studio.page.keyboard.press('ControlOrMeta+z');
    await expect.poll(async () => Math.round((await centreOf(node)).x - from.x)).toBe(0);
  });
});
