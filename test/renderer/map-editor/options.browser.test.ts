import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { parseJob } from '../../../model/job-file.ts';
import { launchChromium, skipsBrowserTests } from '../../support/browser.ts';
import { job, output, read } from '../../support/job-parts.ts';
import { openStudio } from '../studio-page.ts';
import { MapPage } from './map-page.ts';

const FILE = 'rates.job.json';
const step = {
  component: 'map',
  filter: 'orders.n > 0',
  lookups: [{ link: 'rates', keys: [{ column: 'k', value: 'orders.k' }], filter: 'rates.rate !== "z"' }],
  vars: [{ name: 'sum', value: '(previous.sum ?? 0) + orders.n', remember: 'int' }],
  outputs: [
    output('out', ['rate = rates.rate', 'sum int = vars.sum']),
    output('more', ['rate string = "x"', 'sum int = 0']),
  ],
};
const FILES = {
  'in.csv': 'k,n\n,2\n1,3\n',
  'rates.csv': 'k,rate\n,a\n1,z\n',
  [FILE]: job(
    { load: read('in.csv', 'k int?', 'n int'), other: read('rates.csv', 'k int?', 'rate string'), step },
    { orders: 'load > step', rates: 'other > step.lookup', out: 'step.out > out.csv' },
  ),
};

describe.skipIf(skipsBrowserTests)('the map editor', { timeout: 120_000 }, () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium();
  }, 60_000);
  afterAll(() => browser.close());

  it('shows the filters of inputs and remembered values, and sets options from its menus', async () => {
    const studio = await openStudio(browser, { files: FILES, job: FILE });
    const map = new MapPage(studio);
    await map.open('step');
    await map.table('Input orders').locator('[data-kind=filter]').getByText('true').waitFor();
    await map.shows('Output out', 'rate', 'null');
    await map.choose(map.control('Input rates', 'menu'), 'Null keys match');
    await map.shows('Output out', 'rate', '"a"');
    await map.choose(map.control('Output more', 'menu'), 'Share the port of out');
    await map.choose(map.control('Input orders', 'menu'), 'Drop rows with a row error');
    await map.table('Input orders').getByText('drops errors').waitFor();
    await studio.page.getByRole('button', { name: 'Next sample row' }).click();
    await map.shows('Variables', 'sum', '5');
    await map.table('Input rates').locator('[data-kind=filter]').getByText('false').waitFor();

    await studio.save();
    expect(parseJob(await studio.read(FILE)).job).toMatchObject({
      nodes: {
        step: { onError: 'drop', lookups: [{ nullsMatch: true }], outputs: [{}, { name: 'out', sharesPort: true }] },
      },
      links: { out: { from: 'step.out' } },
    });
  });
});
