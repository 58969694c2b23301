import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { launchChromium, skipsBrowserTests } from '../../support/browser.ts';
import { centreOf } from '../studio-page.ts';
import { choose, dragEnd, openSales, port, press, SALES, savedJob, spot } from './canvas-page.ts';

describe.skipIf(skipsBrowserTests)('the canvas', () => {
  let browser: Browser;
  beforeAll(async () => void (browser = await launchChromium()));
  afterAll(() => browser?.close());

  it('adds nodes where a link or a component is dropped, and reconnects and joins links', async () => {
    const studio = await openSales(browser);
    const { page } = studio;
    await studio.drag(port(studio, 'readCities', 'reject'), await spot(studio, 0.45, 0.85));
    await page.getByRole('option', { name: /^Filter/ }).waitFor();
    expect(await page.getByRole('option', { name: /tFileInput/ }).count()).toBe(0);
    await page.keyboard.type('log\n');
    await dragEnd(studio, ['readCities', 'reject'], 1, ['readOrders', 'reject']);
    expect((await savedJob(studio)).links?.citiesRejects).toEqual({ from: 'readOrders.reject', to: 'logRows' });

    const filter = page.getByRole('group', { name: 'transform' }).getByRole('button', { name: 'Filter' });
    await filter.dragTo(studio.linkLabel('orders'));
    await studio.linkLabel('ordersIn').waitFor();
    const { x, y } = await spot(studio, 0.8, 0.2);
    await page.mouse.dblclick(x, y);
    await page.keyboard.type('tSortRow\n');
    const label = await centreOf(studio.linkLabel('sales'));
    await studio.node('sort').hover();
    await page.mouse.down();
    await page.mouse.move(label.x, label.y, { steps: 20 });
    await page.locator('.link-label[data-takes-node=true]').waitFor();
    await page.mouse.up();
    const spliced = await savedJob(studio);
    expect(spliced.links).toMatchObject({
      ordersIn: { from: 'readOrders', to: 'filter' },
      orders: { from: 'filter', to: 'enrich.main' },
      sales: { from: 'enrich.sales', to: 'sort' },
      sortRows: { from: 'sort', to: 'save' },
    });
    const across = ['readOrders', 'filter', 'enrich', 'sort', 'save'].map((node) => spliced.layout?.[node]?.[0] ?? 0);
    expect(Math.min(...across.slice(1).map((next, at) => next - (across[at] ?? 0)))).toBeGreaterThan(250);

    await studio.node('filter').click({ modifiers: ['Shift'] });
    await studio.node('filter').click({ button: 'right' });
    await page.getByRole('menuitem', { name: 'Delete and join' }).click();
    await studio.node('sort').waitFor({ state: 'detached' });
    expect((await savedJob(studio)).links).toMatchObject(JSON.parse(SALES).links);

    await press(studio, '0');
    await studio.node('logRows').click();
    await studio.linkLabel('citiesRejects').click();
    await press(studio, 'Delete');
    await dragEnd(studio, ['save', 'in'], -1, ['logRows', 'in']);
    expect((await savedJob(studio)).links?.sales).toEqual({ from: 'enrich.sales', to: 'logRows' });
  });

  it('pastes what a box selected, here under new names and into another job with its variables', async () => {
    const studio = await openSales(browser, { 'other.job.json': { millrace: 1, nodes: {} } });
    const { page } = studio;
    const [start, end] = [await spot(studio, 0.01, 0.15), await spot(studio, 0.99, 0.85)];
    await page.keyboard.down('Shift');
    await page.mouse.move(start.x, start.y);
    await page.mouse.down();
    await page.mouse.move(end.x, end.y, { steps: 4 });
    await page.mouse.up();
    await page.keyboard.up('Shift');
    await press(studio, 'Mod+c', 'Mod+v');
    await studio.node('save2').click();
    await studio.type(studio.field('File'), 'copy.csv');
    await press(studio, 'Mod+Enter');
    await studio.ran('Succeeded');
    expect(await studio.read('copy.csv')).toBe('state,qty\nSH,2\nBW,3\n');
    await studio.linkLabel('orders2').getByText('3 rows').waitFor();

    await studio.node('enrich2').click();
    await press(studio, 'Mod+d');
    await studio.linkLabel('orders3').waitFor();
    expect((await savedJob(studio)).nodes.enrich3?.lookups).toEqual([
      { link: 'cities3', keys: [{ column: 'city', value: 'orders3.city' }] },
    ]);

    await choose(studio, 'Mod+k', 'open other');
    await page.getByText('Drag a component here').waitFor();
    await press(studio, 'Alt+2', 'Mod+v');
    await studio.node('enrich').waitFor();
    const other = await savedJob(studio, 'other.job.json');
    expect(other.nodes).toEqual(JSON.parse(SALES).nodes);
    expect(other.context).toEqual({ least: { type: 'int', value: 2 } });

    await studio.type(page.getByLabel('Search components'), 'not a job');
    await press(studio, 'Mod+a', 'Mod+x', 'Alt+2', 'Mod+v');
    await studio.dialog.getByText('The clipboard holds no nodes').waitFor();
  });

  it('is drawn on by keyboard alone', async () => {
    const studio = await openSales(browser);
    const { page } = studio;
    const focused = () => page.evaluate('document.activeElement.ariaLabel ?? document.activeElement.textContent');
    await press(studio, 'Alt+2', ']', 'Mod+ArrowRight');
    await expect.poll(focused).toMatch(/^orders/);
    await press(studio, 'Mod+ArrowRight');
    await expect.poll(focused).toBe('Node enrich');
    await choose(studio, 'F2', 'lookUp');
    await press(studio, 'F2', 'x', 'Escape');
    await expect.poll(focused).toBe('Node lookUp');
    await press(studio, 'Escape');

    await page.keyboard.type('union\n');
    await choose(studio, 'F2', 'both');
    await page.keyboard.type('log\n');
    for (const reader of ['readOrders', 'readCities']) {
      await choose(studio, 'Mod+f', reader);
      await choose(studio, 'Mod+l', 'reject both');
    }
    await press(studio, 'Escape');
    await page.keyboard.type('read csv\n');
    await choose(studio, '!', 'lookUp');
    await press(studio, 'Escape', '#');
    await page.keyboard.type('Ask <b>why</b>');
    await press(studio, 'Escape');

    const job = await savedJob(studio);
    expect(job.links).toMatchObject({
      orders: { to: 'lookUp.main' },
      bothRows: { from: 'both', to: 'logRows' },
      ordersRejects: { from: 'readOrders.reject', to: 'both' },
      citiesRejects: { from: 'readCities.reject', to: 'both' },
    });
    expect(job.triggers).toEqual([{ from: 'readCsv', on: 'ok', to: 'lookUp' }]);
    expect(job.notes?.map(({ text }) => text)).toEqual(['Ask <b>why</b>']);

    await choose(studio, 'Mod+k', 'go to save');
    await press(studio, 'Enter');
    expect(await studio.inspector.locator(':focus').count()).toBe(1);
    await press(studio, 'Alt+4');
    expect(await focused()).toMatch(/^Problems/);
    await press(studio, 'Delete', 'Alt+1');
    expect(await page.locator('.side :focus').count()).toBe(1);
    expect(await studio.node('save').count()).toBe(1);
  });

  it('undoes 30 mixed edits back to the same bytes, one by one, and redoes them', async () => {
    const studio = await openSales(browser);
    const { page } = studio;
    const keys =
      (...pressed: string[]) =>
      () =>
        press(studio, ...pressed);
    const on = (name: string, then: () => Promise<unknown>) => async () => {
      await choose(studio, 'Mod+f', name);
      await then();
    };
    const typing = (text: string) => () => page.keyboard.type(text);
    const until = (node: string, edit: () => Promise<unknown>) => () => edit().then(() => studio.node(node).waitFor());
    const note = page.getByLabel('Note 1');
    const dragBy = async (element: typeof note, x: number, y: number) => {
      const from = await centreOf(element);
      await studio.drag(element, { x: from.x + x, y: from.y + y });
    };
    const edits = [
      () => dragBy(studio.node('save'), 10, 60),
      () => studio.type(studio.field('File'), 'other.csv'),
      () => studio.type(studio.field('Node name'), 'store\n'),
      on('store', keys('ArrowUp', 'ArrowUp', 'Shift+ArrowRight')),
      on('orders', () => choose(studio, 'F2', 'bought')),
      on('sales', typing('filter\n')),
      () => choose(studio, 'F2', 'large'),
      typing('sort\n'),
      typing('log\n'),
      until('logRows2', keys('Mod+d')),
      keys('Delete'),
      until('enrich2', on('enrich', keys('Mod+d'))),
      keys('Mod+x'),
      until('enrich2', keys('Mod+v')),
      on('readOrders', () => choose(studio, 'Mod+l', 'out enrich2.main')),
      () => choose(studio, 'Mod+l', 'enrich2.lookup'),
      keys('Delete'),
      on('enrich2', () => choose(studio, '!', 'readCities')),
      keys('Backspace'),
      keys('Mod+Shift+F'),
      () => studio.button('Add a note').click().then(typing('Check this')).then(keys('Escape')),
      () => dragBy(note, 200, -10),
      () => dragBy(note.locator('.react-flow__resize-control'), 40, 10),
      () => note.dblclick().then(typing(' again')).then(keys('Escape')),
      () => press(studio, 'Mod+d').then(() => page.getByLabel('Note 2').waitFor()),
      keys('Delete'),
      on('large', keys('Shift+Delete')),
      () => page.getByRole('combobox', { name: 'Partitions' }).selectOption('4 partitions'),
      until('store2', on('store', keys('Mod+a', 'Mod+c', 'Mod+v'))),
      keys('Shift+ArrowDown'),
    ];
    expect(edits).toHaveLength(30);
    for (const edit of edits) await edit();
    await studio.save();
    const edited = await studio.read('sales.job.json');

    await press(studio, ...edits.slice(1).map(() => 'Mod+z'));
    expect(await studio.button('Undo').isEnabled()).toBe(true);
    await press(studio, 'Mod+z');
    expect(await studio.button('Undo').isEnabled()).toBe(false);
    await studio.save();
    expect(await studio.read('sales.job.json')).toBe(SALES);

    await press(studio, ...edits.map(() => 'Mod+Shift+Z'));
    await studio.save();
    expect(await studio.read('sales.job.json')).toBe(edited);
  });
});
