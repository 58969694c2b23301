import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { parseJob } from '../../../model/job-file.ts';
import type { Job } from '../../../model/job.ts';
import { launchChromium, skipsBrowserTests } from '../../support/browser.ts';
import { JOINED, ORDER_FILES, ordersJob } from '../../support/orders-map.ts';
import { openStudio } from '../studio-page.ts';
import { MapPage } from './map-page.ts';

const FILE = 'orders.job.json';
const [ORDERS, CUSTOMERS, VARS, SALES] = ['Input orders', 'Input customers', 'Variables', 'Output sales'];
const BLANK = { lookups: [{ link: 'customers', keys: [] }], outputs: [{ name: 'sales', columns: [] }] };

describe.skipIf(skipsBrowserTests)('the map editor', { timeout: 120_000 }, () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium();
  }, 60_000);
  afterAll(() => browser.close());

  async function start(job: Job, files: Record<string, string> = ORDER_FILES) {
    const studio = await openStudio(browser, { files: { ...files, [FILE]: job }, job: FILE });
    const saved = async (node = 'enrich') => {
      await studio.save();
      return parseJob(await studio.read(FILE)).job?.nodes[node];
    };
    return { studio, page: studio.page, map: new MapPage(studio), saved };
  }

  it('maps, joins, inserts and reorders by dragging, and shows what each row gives', async () => {
    const { studio, page, map, saved } = await start(ordersJob(BLANK));
    await map.open('enrich');
    await studio.drag(map.cell(ORDERS, 'customer_id', 'name'), map.row(CUSTOMERS, 'id'));
    await map.choose(map.control(CUSTOMERS, 'join'), 'inner');

    await map.cell(ORDERS, 'order_id', 'name').click();
    await map.cell(ORDERS, 'note', 'name').click({ modifiers: ['ControlOrMeta'] });
    await studio.drag(map.cell(ORDERS, 'note', 'name'), map.control(SALES, 'add'));
    await studio.drag(map.cell(CUSTOMERS, 'name', 'name'), map.cell(SALES, 'order_id', 'type'));
    await studio.drag(map.cell(ORDERS, 'qty', 'name'), map.control(VARS, 'add'));

    await map.cell(VARS, 'qty', 'value').click();
    await page.keyboard.type(' *');
    await page.locator('.expression-editor .monaco-editor').waitFor();
    await studio.drag(map.cell(ORDERS, 'price', 'name'), page.locator('.expression-editor'));
    await map.press('Enter');
    await map.shows(VARS, 'qty', '59.97');
    await studio.drag(map.cell(VARS, 'qty', 'name'), map.control(SALES, 'add'));
    await map.cell(SALES, 'qty', 'type').getByText('decimal(18,2)').waitFor();
    await studio.drag(map.cell(SALES, 'qty', 'name'), map.cell(SALES, 'order_id', 'type'));
    await map.cell(VARS, 'qty', 'name').dblclick();
    await page.keyboard.type('total\n');
    await map.cell(SALES, 'qty', 'value').getByText('total').waitFor();

    await map.shows(SALES, 'name', '"Ng, Li"');
    await studio.button('Next sample row').click();
    await map.shows(SALES, 'note', '"<b>gift</b>"');
    await studio.button('Next sample row').click();
    await map.table(CUSTOMERS).getByText('no match').waitFor();

    expect(await saved()).toEqual({
      component: 'map',
      lookups: [JOINED],
      vars: [{ name: 'total', value: 'orders.qty * orders.price' }],
      outputs: [
        {
          name: 'sales',
          columns: [
            { name: 'order_id', value: 'orders.order_id' },
            { name: 'qty', value: 'vars.total', type: 'decimal(18,2)' },
            { name: 'name', value: 'customers.name' },
            { name: 'note', value: 'orders.note' },
          ],
        },
      ],
    });
  });

  it('is built by keyboard alone, and loses no key while Monaco loads', async () => {
    const { studio, page, map, saved } = await start(ordersJob(BLANK));
    await studio.node('enrich').waitFor();
    await map.press('Alt+m');
    await map.row(ORDERS, 'qty').waitFor();
    await map.press('ArrowDown', 'Enter');
    await page.keyboard.type('join customers.id\n');
    await map.press('ArrowDown', 'Shift+ArrowDown', 'Enter', 'Enter');
    await map.row(SALES, 'price').waitFor();

    await map.press('ArrowRight', 'ArrowRight', 'End', 'Enter');
    await page.keyboard.type('label\n`${orders.qty} to ${orders["Ship to"].toUpperCase()}` + (customers.name ?? "")\n');
    await map.shows(SALES, 'label', '"3 to BONNNg, Li"');
    await map.press('ArrowUp', 'Alt+ArrowUp', 'ArrowDown', 'Delete', 'Home', 'ArrowRight', 'ArrowRight', 'Enter');
    await page.keyboard.type('orders.qty > 0\n');
    await map.press('Alt+]');
    await map.table(SALES).getByText('filtered out').waitFor();

    const label = '`${orders.qty} to ${orders["Ship to"].toUpperCase()}` + (customers.name ?? "")';
    expect(await saved()).toEqual({
      component: 'map',
      lookups: [{ link: 'customers', keys: JOINED.keys }],
      outputs: [
        {
          name: 'sales',
          filter: 'orders.qty > 0',
          columns: [
            { name: 'qty', value: 'orders.qty' },
            { name: 'label', value: label, type: 'string' },
          ],
        },
      ],
    });
  });

  it('leads from a problem to its cell, repairs it, completes, and takes back what Escape cancels', async () => {
    const columns = [
      { name: 'note', type: 'string', value: 'orders.note.trim()' },
      { name: 'unit', type: 'decimal(8,2)', value: 'orders.price / orders.qty' },
      { name: 'to', value: '' },
    ];
    const { page, map, saved } = await start(ordersJob({ lookups: [JOINED], outputs: [{ name: 'sales', columns }] }));
    await page.locator('.problem-list').getByRole('button', { name: 'columns[2].value' }).click();
    await page.locator('.expression-editor .monaco-editor').waitFor();
    await page.keyboard.type('orders.Shi');
    await page.locator('.suggest-widget').getByText('Ship to').waitFor();
    await map.press('Enter', 'Enter');
    await map.shows(SALES, 'to', '"Bonn"');

    await map.cell(SALES, 'note', 'value').click();
    await page.locator('.expression-fault').first().waitFor();
    expect((await page.locator('.expression-fault').allTextContents()).join('')).toBe('orders.note');
    await map.press('Alt+Enter', 'Enter');
    await map.shows(SALES, 'note', '""');

    await page.keyboard.type('1 + 1');
    await map.shows(SALES, 'unit', '2.00');
    await map.press('Escape', 'Alt+]');
    await map
      .row(SALES, 'unit')
      .getByText(/^Row error.*zero/)
      .waitFor();
    expect(await saved()).toMatchObject({
      outputs: [{ columns: [{ value: '(orders.note ?? "").trim()' }, columns[1], { value: 'orders["Ship to"]' }] }],
    });
  });

  it('maps 300 columns by name, and draws only those in sight', async () => {
    const names = Array.from({ length: 300 }, (_none, at) => `c${at}`);
    const columns = names.map((name) => ({ name, type: 'int' }));
    const job: Job = {
      millrace: 1,
      nodes: {
        read: { component: 'read-csv', path: 'wide.csv', columns },
        enrich: { component: 'map', outputs: [{ name: 'sales', columns: [] }] },
      },
      links: { orders: { from: 'read', to: 'enrich.main' } },
    };
    const { studio, map } = await start(job, { 'wide.csv': `${names.join()}\n${[...names.keys()].join()}\n` });
    await map.open('enrich');
    await studio.button('Map by name').click();
    await map.cell(SALES, 'c0', 'name').click();
    await map.press('End');
    await map.shows(SALES, 'c299', '299');
    expect(await map.editor.getByRole('row').count()).toBeLessThan(120);
  });

  it('gives a filter’s condition the same editor in the inspector', async () => {
    const { nodes } = ordersJob({});
    const { studio, page, saved } = await start({
      millrace: 1,
      nodes: { read: nodes.readOrders ?? { component: '' }, keep: { component: 'filter', condition: 'row.qyt > 0' } },
      links: { orders: { from: 'read', to: 'keep' } },
    });
    await studio.node('keep').click();
    await studio.button('Use row.qty', studio.inspector).click();
    await studio.inspector.getByRole('textbox', { name: 'Condition' }).click();
    await page.locator('.expression-editor .monaco-editor').waitFor();
    await page.keyboard.type(' && row.pri');
    await page.locator('.suggest-widget').getByText('decimal(8,2)').first().waitFor();
    await page.keyboard.type('\n < 9\n');
    expect(await saved('keep')).toMatchObject({ condition: 'row.qty > 0 && row.price < 9' });
  });
});
