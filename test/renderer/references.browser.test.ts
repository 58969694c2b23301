import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { launchChromium, skipsBrowserTests } from '../support/browser.ts';
import { openSales, savedJob } from './canvas/canvas-page.ts';

describe.skipIf(skipsBrowserTests)('the studio', () => {
  let browser: Browser;
  beforeAll(async () => void (browser = await launchChromium()));
  afterAll(() => browser.close());

  it("lights a column's lineage, and follows a rename of it", async () => {
    const studio = await openSales(browser);
    const lit = () => studio.page.locator('.lit-column').allInnerTexts();
    await studio.linkLabel('sales').click();
    await studio.inspector.getByRole('tab', { name: 'Columns' }).click();
    await studio.button('state', studio.inspector).click();
    await studio.linkLabel('cities').getByText('state').waitFor();
    expect(await studio.linkLabel('orders').getAttribute('data-lit')).toBe('false');

    await studio.linkLabel('cities').click();
    await studio.type(studio.field('Link name'), 'towns\n');
    await studio.linkLabel('towns').getByText('state').waitFor();
    expect(JSON.stringify((await savedJob(studio)).nodes.enrich)).toContain('towns.state');
    await studio.button('Clear the lineage').click();
    await expect.poll(lit).toEqual([]);
  });

  it('shows the code of the selection, and selects the node of a line', async () => {
    const studio = await openSales(browser);
    await studio.node('readCities').click();
    await studio.tab('Code').click();
    await studio.page.locator('.marked-line').first().waitFor();
    await studio.page.locator('.view-line', { hasText: /\/\/\senrich:/ }).click();
    await expect.poll(() => studio.field('Node name').inputValue()).toBe('enrich');
  });
});
