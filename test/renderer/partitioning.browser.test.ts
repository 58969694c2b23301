import { existsSync } from 'node:fs';
import path from 'node:path';
import type { Browser, Locator } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { launchChromium, skipsBrowserTests } from '../support/browser.ts';
import { fewSales, libraryData, libraryJoin, shopTotals, skewedSales } from './partitioned-jobs.ts';
import { centreOf, openStudio, type StudioPage } from './studio-page.ts';

const FILE = 'parallel.job.json';

const savedJob = async (studio: StudioPage) => (await studio.save(), JSON.parse(await studio.read(FILE)));
const results = (studio: StudioPage) => studio.page.locator('.bottom-panel');
const region = (studio: StudioPage, name: string) => results(studio).getByRole('region', { name, exact: true });
const mark = (studio: StudioPage, link: string, name: string) =>
  studio.linkLabel(link).getByRole('img', { name, exact: true });

async function textsOf(items: Locator): Promise<string[]> {
  return (await items.allInnerTexts()).map((text) => text.replace(/\s+/g, ' ').trim());
}

describe.skipIf(skipsBrowserTests)('partitioning in the studio', () => {
  let browser: Browser;
  beforeAll(async () => void (browser = await launchChromium()));
  afterAll(() => browser?.close());

  const open = (job: unknown, data: Record<string, string>) =>
    openStudio(browser, { files: { [FILE]: job, ...data }, job: FILE });

  it('leads from a warning, through the stranded rows and a fix, to every pair', async () => {
    const studio = await open(libraryJoin, libraryData);
    await studio.node('match').getByRole('img', { name: 'warning' }).waitFor();
    await mark(studio, 'loans', 'warning').waitFor();
    await mark(studio, 'books', 'round robin').click();
    await studio.button('Show the lost rows', studio.inspector).click();

    await results(studio).getByText('4 of 8 pairs are lost at match.').waitFor();
    expect(await textsOf(region(studio, 'Partition 0').locator('[data-stranded=true]'))).toEqual([
      '5 Ivanhoe →1',
      '7 Ulysses →1',
      '2 Fay →1',
      '6 Ada →1',
    ]);
    const joined = region(studio, 'Partition 1').getByRole('list', { name: 'borrowed' }).getByRole('listitem');
    expect(await textsOf(joined)).toEqual(['1 Emma · Dora', '3 Walden · Ben']);
    expect(await results(studio).getByLabel('Missing from borrowed').locator('.lane-row').count()).toBe(4);
    expect(await textsOf(studio.inspector.locator('.sample li'))).toEqual([
      '4 1 7 2 8 3 5 6',
      '0 4 5 7 8',
      '1 1 2 3 6',
    ]);

    await studio.button('Modulus on books', studio.inspector).click();
    await results(studio).getByText('Every pair meets at match.').waitFor();
    await mark(studio, 'books', 'modulus on book_id').waitFor();
    expect(await studio.page.getByRole('img', { name: 'warning' }).count()).toBe(0);
    expect(existsSync(path.join(studio.folder, 'borrowed.csv'))).toBe(false);

    await studio.button('Undo').click();
    await results(studio).getByText('4 of 8 pairs are lost at match.').waitFor();
  });

  it('tells apart keys that differ only by a space, and shows decimals with their scale', async () => {
    const columns = [
      { name: 'name', type: 'string' },
      { name: 'fee', type: 'decimal(5,2)' },
    ];
    const nodes = {
      read: { component: 'read-csv', path: 'fees.csv', columns },
      once: { component: 'dedupe', keys: ['name'] },
      save: { component: 'write-csv', path: 'once.csv' },
    };
    const links = {
      fees: { from: 'read', to: 'once', partition: { method: 'round-robin' } },
      firsts: { from: 'once', to: 'save' },
    };
    const job = { millrace: 1, parallel: { partitions: 2 }, nodes, links };
    const studio = await open(job, { 'fees.csv': 'name,fee\nAnn,1\nAnn,2.5\nAnn ,3\n' });
    await results(studio).getByRole('tab', { name: 'Partitions' }).click();
    await results(studio).getByText('1 of 2 groups is split at once.').waitFor();
    const rows = region(studio, 'Partition 0').getByRole('list', { name: 'fees' }).getByRole('listitem');
    expect(await textsOf(rows)).toEqual(['Ann 1.00 →1', 'Ann· 3.00']);
    await studio.button('Compare').click();
    await results(studio).getByRole('cell', { name: '2.50' }).waitFor();
  });

  it('keeps a warning’s fixes in sight in a small window', async () => {
    const studio = await open(libraryJoin, libraryData);
    await studio.linkLabel('loans').click();
    await studio.page.setViewportSize({ width: 1100, height: 700 });
    await studio.inspector.locator('.sample').waitFor();
    const { y } = await centreOf(studio.button('Auto on both', studio.inspector));
    expect(y).toBeLessThan(690);
  });

  it('edits the method, the keys, the sort and the collector of links, and undoes it all', async () => {
    const studio = await open(shopTotals(), fewSales);
    const { inspector } = studio;
    await mark(studio, 'sales', 'hash on shop (auto)').click();
    await inspector.getByText('Auto chose hash on shop.').waitFor();

    await studio.button('Modulus').click();
    expect(await studio.field('Key 1').locator('option').allTextContents()).toEqual(['shop', 'qty']);
    await studio.button('Hash').click();
    await studio.field('Add key', studio.group('Partition keys')).selectOption('item');
    await studio.button('Move item up').click();
    await inspector.getByText('total will split groups').waitFor();
    await studio.field('Add key', studio.group('Sort keys')).selectOption('qty');
    await studio.button('ascending').click();
    await studio.button('nulls first').click();
    await mark(studio, 'sales', 'sort on qty desc nulls last').waitFor();
    await studio.tab('Columns').click();
    await inspector.getByRole('row', { name: 'item string' }).waitFor();

    await studio.linkLabel('totals').click();
    await studio.button('Sort-merge').click();
    expect((await savedJob(studio)).links).toMatchObject({
      sales: {
        partition: { method: 'hash', keys: ['item', 'shop'] },
        sort: [{ column: 'qty', order: 'desc', nulls: 'last' }],
      },
      totals: { collect: { method: 'sort-merge', keys: [{ column: 'shop' }] } },
    });

    while (await studio.button('Undo').isEnabled()) await studio.button('Undo').click();
    expect(await savedJob(studio)).toEqual(shopTotals());
  });

  it('switches a node to sequential, and sets the job’s parallel settings', async () => {
    const studio = await open(libraryJoin, libraryData);
    await studio.type(studio.field('Partition count'), '5\n');
    await studio.field('Insert the partitioning that nodes need').click();
    await studio.field('Sorts').selectOption('Insert none, and check the order');
    await studio.node('match').click();
    await studio.field('Sequential').click();
    await results(studio).getByText('No problems.').waitFor();
    const { parallel, nodes, links } = await savedJob(studio);
    expect(parallel).toEqual({ partitions: 5, insertPartitioning: false, sorts: 'check' });
    expect([nodes.match.sequential, links.books.partition]).toEqual([true, undefined]);
  });

  it('marks split groups, opens the manual at the warning, and fixes it from Problems', async () => {
    const studio = await open(shopTotals({ method: 'round-robin' }), fewSales);
    await studio.button('Show the split groups').click();
    await results(studio).getByText('2 of 3 groups are split at total.').waitFor();
    expect(await textsOf(region(studio, 'Partition 1').locator('[data-stranded=false]'))).toContain('3 ink · 32');

    await studio.tab('Problems').click();
    await studio.button('Read why', results(studio)).click();
    const heading = studio.dialog.getByRole('heading', { name: 'split-groups' });
    await expect.poll(async () => Math.abs(((await heading.boundingBox())?.y ?? 0) - 90)).toBeLessThan(40);
    const pictures = studio.dialog.locator('img');
    await expect
      .poll(() => pictures.evaluateAll((all) => all.length > 0 && all.every((one) => one.naturalWidth > 0)))
      .toBe(true);
    await studio.page.keyboard.press('Escape');

    await studio.group('Fixes', results(studio)).getByRole('button').first().click();
    await results(studio).getByText('No problems.').waitFor();
  });

  it('makes skew plain at a count of the user’s choice, and lists the run’s hint', async () => {
    const studio = await open(shopTotals({ method: 'modulus', keys: ['shop'] }), skewedSales);
    await studio.tab('Partitions').click();
    await studio.field('Partitions to look at', results(studio)).selectOption('8');
    await results(studio).getByText('Partition 3 has 83% of the rows, 6.6 times an even share.').waitFor();
    await results(studio).getByText('Each lane shows only its first rows').waitFor();
    const heightOf = async (name: string) => (await studio.button(name).locator('.bar').boundingBox())?.height ?? 0;
    expect(await heightOf('Partition 3: 16,500 rows')).toBeGreaterThan(10 * (await heightOf('Partition 0: 500 rows')));
    expect(await studio.button('Save').isDisabled()).toBe(true);

    await studio.page.getByRole('combobox', { name: 'Partitions', exact: true }).selectOption('4');
    await studio.button('Run').click();
    await studio.ran('Succeeded');
    await studio.tab('Problems').click();
    await results(studio).getByRole('img', { name: 'hint' }).waitFor();
  });

  it('compares one partition with two, with changed cells and nulls, and says when that is stale', async () => {
    const nodes = { ...libraryJoin.nodes, match: { ...libraryJoin.nodes.match, kind: 'left' } };
    const loans = libraryData['loans.csv'].replace('Fay', '<b>Fay</b>');
    const studio = await open({ ...libraryJoin, nodes }, { ...libraryData, 'loans.csv': loans });
    await studio.button('Compare').click();
    const output = region(studio, 'borrowed into save');
    await output.getByText('4 changed').waitFor();
    expect(await textsOf(output.locator('mark'))).toContain('<b>Fay</b> → null');
    expect(await output.locator('.no-value').count()).toBe(4);

    await studio.button('borrowed', results(studio)).click();
    expect(await studio.field('Link name').inputValue()).toBe('borrowed');
    await studio.linkLabel('loans').click();
    await studio.button('Entire').click();
    await results(studio).getByText('The job has changed').waitFor();
    await studio.button('Compare now').click();
    await results(studio).getByText('2 partitions give the same rows as one').waitFor();
  });

  it('shows a failed run in the lanes and in Compare', async () => {
    const books = { ...libraryJoin.links.books, sort: [{ column: 'title' }] };
    const studio = await open({ ...libraryJoin, links: { ...libraryJoin.links, books } }, libraryData);
    await studio.tab('Partitions').click();
    await results(studio).getByRole('alert').getByText('The run failed').waitFor();
    await studio.button('Compare').click();
    await results(studio).getByText('On one partition, the job fails.').waitFor();
  });

  it('runs nothing of an untrusted project until the user agrees', async () => {
    const studio = await openStudio(browser, { files: { [FILE]: libraryJoin, ...libraryData } });
    const runs: string[] = [];
    studio.page.on('request', (request) => void (request.url().includes('/inspect/') && runs.push(request.url())));
    await studio.linkLabel('books').click();
    await studio.button('Try it on this link’s rows').click();
    await studio.dialog.waitFor();
    expect(runs).toEqual([]);
    await studio.button('Trust and run').click();
    await studio.inspector.locator('.sample').waitFor();
  });

  it('does not query a database unasked', async () => {
    const readSales = {
      component: 'read-db',
      url: 'sqlite:shop.db',
      query: 'select * from sales',
      columns: shopTotals().nodes.readSales.columns,
    };
    const studio = await open({ ...shopTotals(), nodes: { ...shopTotals().nodes, readSales } }, {});
    await mark(studio, 'sales', 'hash on shop (auto)').click();
    await studio.button('Try it on this link’s rows').waitFor();
    await studio.tab('Partitions').click();
    await results(studio).getByText('See which rows land in which partition.').waitFor();
  });
});
