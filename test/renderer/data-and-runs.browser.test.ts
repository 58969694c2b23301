import { existsSync } from 'node:fs';
import path from 'node:path';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { launchChromium, skipsBrowserTests } from '../support/browser.ts';
import { numbered, orderData, orderJob, orderJobWith } from '../support/order-job.ts';
import { centreOf, openStudio, type StudioPage } from './studio-page.ts';

const FILE = 'orders.job.json';

const results = (studio: StudioPage) => studio.page.locator('.bottom-panel');
const showTab = (studio: StudioPage, name: string) => results(studio).getByRole('tab', { name }).click();
const cell = (studio: StudioPage, row: number, column: number) =>
  results(studio).locator(`[aria-rowindex="${row + 1}"] [aria-colindex="${column + 1}"]`);
const valuesOf = (studio: StudioPage, label: string) =>
  results(studio).getByLabel(label, { exact: true }).first().locator('dd').allInnerTexts();

describe.skipIf(skipsBrowserTests)('data, runs and the debugger', () => {
  let browser: Browser;
  beforeAll(async () => void (browser = await launchChromium()));
  afterAll(() => browser?.close());

  const open = (job: unknown, data: Record<string, string> = orderData) =>
    openStudio(browser, { files: { [FILE]: job, ...data }, job: FILE });

  it('shows the rows of a link and of a node’s ports as text, and profiles and copies them', async () => {
    const orders = 'id,city,price\n1,,1\n2,"",2\n3,null,3\n4,"=<b>x</b> ",4.5\nfive,Bonn,5\n';
    const studio = await open(orderJob, { ...orderData, 'orders.csv': orders });
    const { page } = studio;
    await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
    await studio.linkLabel('orders').click();
    await showTab(studio, 'Data');
    await results(studio).getByText('4 rows in all').waitFor();
    expect(await Promise.all([1, 2, 3, 4].map((row) => cell(studio, row, 2).innerText()))).toEqual([
      'null',
      'empty',
      'null',
      '=<b>x</b>·',
    ]);
    expect(await results(studio).locator('[data-null=true]').count()).toBe(1);

    await cell(studio, 3, 2).click();
    for (const key of ['Shift+ArrowDown', 'Shift+ArrowRight', 'ControlOrMeta+c', 'Enter'])
      await page.keyboard.press(key);
    await expect.poll(() => page.evaluate('navigator.clipboard.readText()')).toBe(`null\t3.00\n'=<b>x</b> \t4.50`);
    expect(await valuesOf(studio, 'Profile of price')).toEqual(['0', '4', '1.00', '4.50']);

    await studio.node('readOrders').click();
    await studio.button('reject', results(studio)).click();
    await cell(studio, 1, 2).getByText('6').waitFor();
    expect(existsSync(path.join(studio.folder, 'out'))).toBe(false);
  });

  it('scrolls a sample of 300 columns by keyboard, drawing only what is in sight, and follows an edit', async () => {
    const names = Array.from({ length: 300 }, (_unused, at) => `c${at}`);
    const read = { component: 'read-csv', path: 'wide.csv', columns: names.map((name) => ({ name, type: 'int' })) };
    const nodes = { read, keep: { component: 'filter', condition: 'true' } };
    const wide = numbered(names.join(), 1200, (row) => names.map((_name, at) => row * 1000 + at).join());
    const studio = await open(
      { millrace: 1, nodes, links: { rows: { from: 'read', to: 'keep' } } },
      { 'wide.csv': wide },
    );
    await studio.linkLabel('rows').click();
    await studio.page.keyboard.press('Alt+p');
    await results(studio).getByText('Sample', { exact: true }).waitFor();
    await cell(studio, 1, 1).click();
    await studio.page.keyboard.press('ControlOrMeta+End');
    await cell(studio, 1000, 300).getByText('999299').waitFor();
    expect(await results(studio).getByRole('gridcell').count()).toBeLessThan(600);
    await studio.button('Larger sample').click();
    await results(studio).getByText('1,200 rows in all').waitFor();

    await studio.node('read').click();
    await results(studio).getByText('Sample', { exact: true }).waitFor();
    await studio.inspector.getByRole('checkbox', { name: 'Header' }).click();
    await results(studio).getByRole('alert').getByText('c0').waitFor();
  });

  it('warns above the rows that a sample’s sums are not the real ones', async () => {
    const orders = numbered('id,city,price', 40_000, (at) => `${at},Bonn,1`);
    const studio = await open(orderJob, { ...orderData, 'orders.csv': orders });
    await studio.node('save').click();
    await showTab(studio, 'Data');
    const warning = await centreOf(results(studio).getByText('sums are not those of a real run'));
    expect(warning.y).toBeGreaterThan((await centreOf(results(studio).getByRole('tablist'))).y);
    expect(warning.y).toBeLessThan((await centreOf(cell(studio, 1, 1))).y);
  });

  it('breaks on the row that meets a condition, steps, and writes nothing', async () => {
    const studio = await open(orderJob);
    const { keyboard } = studio.page;
    const status = (text: string) => results(studio).getByRole('status').getByText(text).waitFor();
    await studio.linkLabel('orders').click();
    await keyboard.press('Shift+F9');
    const condition = studio.field('Condition on orders', results(studio));
    await studio.type(condition, 'row.prize > 1');
    await results(studio).getByRole('alert').getByText('price').first().waitFor();
    await studio.type(condition, 'row.price + 0.1 === 2.6');
    await keyboard.press('F5');
    await status('Breakpoint on orders, row 2');
    expect(await valuesOf(studio, 'Row on orders')).toEqual(['2', 'Lyon', '2.50']);
    await studio.linkLabel('orders').getByText('2, "Lyon", 2.50').waitFor();

    await keyboard.press('F10');
    await status('Paused on sales, row 2');
    expect(await valuesOf(studio, 'Row on cities')).toEqual(['Lyon', 'FR']);
    const marked = results(studio).getByRole('list', { name: 'This row' }).locator('[data-change] dt');
    expect(await marked.allInnerTexts()).toEqual(['land · new', 'price · changed']);
    await keyboard.press('F8');
    await status('Paused on bad, row 1');

    await studio.page.getByRole('combobox', { name: 'Partitions', exact: true }).selectOption('4');
    await results(studio).getByText('This session is of its earlier text.').waitFor();
    await keyboard.press('F5');
    await status('Ended');
    expect(existsSync(path.join(studio.folder, 'out'))).toBe(false);
  });

  it('keeps a breakpoint through its link’s rename, in a session too, and through the undo of that', async () => {
    const studio = await open(orderJob);
    const { keyboard } = studio.page;
    const status = (text: string) => results(studio).getByRole('status').getByText(text).waitFor();
    await studio.linkLabel('sales').click();
    await keyboard.press('F9');
    await keyboard.press('F5');
    await status('Breakpoint on sales, row 1');
    await studio.type(studio.field('Link name'), 'sold\n');
    await studio.field('Condition on sold', results(studio)).waitFor();
    await keyboard.press('F5');
    await status('Breakpoint on sales, row 2');
    await studio.button('Undo').click();
    await studio.field('Condition on sales', results(studio)).waitFor();
  });

  it('shows a run’s rejects, stages and charts, and sets it beside an earlier one', async () => {
    const studio = await open(orderJob);
    const view = (name: string) => studio.button(name, results(studio)).click();
    await studio.button('Run').click();
    await studio.ran('Succeeded');
    await view('Rejects');
    await results(studio).getByRole('region', { name: 'Rejects on bad' }).getByText('id', { exact: true }).waitFor();
    await view('Stages');
    await results(studio).getByRole('rowheader', { name: 'readOrders' }).waitFor();
    await view('Charts');
    await results(studio)
      .getByRole('img', { name: /^Memory/ })
      .locator('canvas')
      .waitFor();

    await studio.page.getByRole('combobox', { name: 'Partitions', exact: true }).selectOption('2');
    await studio.button('Run').click();
    await view('History');
    await results(studio).getByText('edited since').waitFor();
    await results(studio).getByRole('checkbox').check();
    await studio.ran('Succeeded');
    await view('Log');
    const orders = results(studio)
      .getByRole('row', { name: /^orders/ })
      .getByRole('cell');
    expect(await orders.allInnerTexts()).toEqual(['4', '4', 'same', '2', '2']);
  });

  it('selects the node of a failure, and shows its row', async () => {
    const studio = await open(orderJobWith({ total: { component: 'filter', condition: '1 / (row.id - 2) < 9' } }));
    await studio.button('Run').click();
    await studio.ran('Failed');
    expect(await valuesOf(studio, 'The row that failed')).toEqual(['2', 'FR', '5']);
    expect(await studio.field('Node name').inputValue()).toBe('total');
  });

  it('shows one lane for a job on one partition, and what Compare leaves out, in a small window', async () => {
    const refused = { component: 'write-csv', path: 'out/refused.csv' };
    const job = orderJobWith(
      { refused },
      { refusals: { from: 'save.reject', to: 'refused' } },
      { parallel: { partitions: 1 } },
    );
    const studio = await open(job);
    await studio.page.setViewportSize({ width: 1100, height: 700 });
    await showTab(studio, 'Partitions');
    const lanes = results(studio).getByRole('region', { name: /^Partition \d/ });
    await lanes.first().waitFor();
    expect(await lanes.count()).toBe(1);
    const tabs = results(studio).getByRole('tablist');
    expect(await tabs.getByRole('tab').allInnerTexts()).toEqual([
      'Problems',
      'Data',
      'Partitions',
      'Compare',
      'Run',
      'Debug',
      'Plan',
    ]);
    expect(await tabs.evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth)).toBe(0);

    await showTab(studio, 'Compare');
    await studio.button('Compare now').click();
    await results(studio).getByText('That leaves out refusals, which was not compared: only writing shows').waitFor();
  });
});
