import { readFile } from 'node:fs/promises';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { launchChromium, skipsBrowserTests } from '../../support/browser.ts';
import { choose, openSales, press, SALES } from './canvas-page.ts';

describe.skipIf(skipsBrowserTests)('the window', () => {
  let browser: Browser;
  beforeAll(async () => void (browser = await launchChromium()));
  afterAll(() => browser?.close());

  it('switches, reorders and closes tabs, and remembers a collapsed panel', async () => {
    const studio = await openSales(browser, { 'one.job.json': SALES, 'two.job.json': SALES });
    const { page } = studio;
    const tabs = page.locator('.job-tab');
    for (const name of ['one', 'two']) {
      await choose(studio, 'Mod+Shift+P', name);
      await tabs.getByText(name).waitFor();
    }
    await tabs.nth(2).dragTo(tabs.nth(0));
    expect(await tabs.allTextContents()).toEqual(['two', 'sales', 'one']);
    await press(studio, 'Alt+8');
    await expect.poll(() => page.locator('.job-tab[data-active=true]').textContent()).toBe('one');
    await tabs.nth(0).click({ button: 'middle' });
    await expect.poll(() => tabs.allTextContents()).toEqual(['sales', 'one']);

    const widthOfSide = async () => (await page.locator('#side').boundingBox())?.width;
    const usual = await widthOfSide();
    const kept = page.waitForResponse(/preferences/);
    await press(studio, 'Mod+b');
    await kept;
    await page.reload();
    await studio.node('save').waitFor();
    await expect.poll(widthOfSide).toBe(0);
    await press(studio, 'Alt+1');
    await expect.poll(widthOfSide).toBeCloseTo(usual ?? 0, -1);
    expect(await page.locator('.side :focus').count()).toBe(1);

    await press(studio, '?');
    const keys = await studio.dialog.locator('dd').allTextContents();
    expect(keys).toContain('F2');
    expect(keys).not.toContain('');
  });

  it('lights up a column’s lineage until Escape', async () => {
    const studio = await openSales(browser);
    await studio.linkLabel('cities').click();
    await press(studio, 'Alt+l');
    await studio.linkLabel('cities').getByText('city', { exact: true }).waitFor();
    expect(await studio.page.locator('.canvas[data-lineage=true] .lit').count()).toBeGreaterThan(0);
    await press(studio, 'Escape');
    expect(await studio.page.locator('.lit, .lit-column').count()).toBe(0);
  });

  it('keeps the browser from opening a file that is dropped beside the canvas', async () => {
    const { page } = await openSales(browser);
    const isLeftToBrowser = await page.evaluate(`{
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File(['a'], 'a.csv'));
      const drop = new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true });
      document.querySelector('.top-bar').dispatchEvent(drop);
    }`);
    expect(isLeftToBrowser).toBe(false);
  });

  it('exports pictures in which the job’s text is only text, and the script', async () => {
    const notes = [{ text: '<script>alert(1)</script> & \u0007', at: [0, -150], size: [400, 60] }];
    const studio = await openSales(browser, { 'sales.job.json': { ...JSON.parse(SALES), notes } });
    const { page } = studio;
    async function exported(item: string) {
      const download = page.waitForEvent('download');
      await studio.button('Export').click();
      await page.getByRole('menuitem', { name: item }).click();
      return readFile(await (await download).path());
    }

    const svg = (await exported('SVG')).toString();
    expect(svg).toContain('>&lt;script&gt;alert(1)&lt;/script&gt; &amp;');
    expect(svg).toContain('>readOrders</text>');
    expect(svg).not.toMatch(/<script|foreignObject|<span|var\(|href/);
    const parsed = `new DOMParser().parseFromString(${JSON.stringify(svg)}, 'image/svg+xml')`;
    expect(await page.evaluate(`${parsed}.querySelectorAll('parsererror').length`)).toBe(0);

    const png = await exported('PNG');
    expect(png.readUInt32BE(16)).toBe(2 * Number(/ width="(\d+)"/.exec(svg)?.[1]));

    const script = (await exported('Script to run')).toString();
    await studio.dialog.getByText('node sales.mjs').waitFor();
    await studio.button('Close').click();
    await press(studio, 'Alt+2', 'Mod+Shift+E', 'Enter');
    await studio.dialog.getByText('Exported to build/sales').waitFor();
    expect(await studio.read('build/sales/sales.mjs')).toBe(script);
  });
});
