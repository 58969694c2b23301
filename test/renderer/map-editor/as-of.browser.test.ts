import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { parseJob } from '../../../model/job-file.ts';
import { asOfJob } from '../../components-lib/warehouse/warehouse-jobs.ts';
import { launchChromium, skipsBrowserTests } from '../../support/browser.ts';
import { openStudio } from '../studio-page.ts';
import { MapPage } from './map-page.ts';

const FILE = 'rates.job.json';
const [ORDERS, RATES, OUT] = ['Input orders', 'Input rates', 'Output out'];
const FILES = {
  'in.csv': 'k,at\n1,2024-02-10 08:00:00\n',
  'rates.csv': 'k,from,to,rate\n1,2024-01-01,2024-01-31,a\n1,2024-02-01,2024-02-10,b\n1,2024-03-01,,c\n',
};

describe.skipIf(skipsBrowserTests)('the map editor', { timeout: 120_000 }, () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium();
  }, 60_000);
  afterAll(() => browser.close());

  it('makes a lookup as of a time, gives it an end, and shows the row that holds', async () => {
    const job = asOfJob({}, 'timestamp', 'date');
    delete job.nodes.step.lookups[0].asOf;
    const studio = await openStudio(browser, { files: { ...FILES, [FILE]: job }, job: FILE });
    const map = new MapPage(studio);
    const choose = async (column: string, name: string) => {
      await map.cell(RATES, column, 'name').click({ button: 'right' });
      await studio.page.getByRole('option', { name }).click();
    };
    const saved = async () => {
      await studio.save();
      return parseJob(await studio.read(FILE)).job?.nodes.step.lookups[0];
    };
    await map.open('step');
    await studio.drag(map.cell(ORDERS, 'at', 'name'), map.row(RATES, 'from'));
    await choose('from', 'Look up as of it');
    await map.shows(OUT, 'rate', '"b"');
    await choose('to', 'End each row before it');
    await map.shows(OUT, 'rate', 'null');
    await choose('to', 'End each row with it');
    await map.shows(OUT, 'rate', '"b"');
    expect((await saved()).asOf).toEqual({ column: 'from', value: 'orders.at', until: 'to', includesEnd: true });
    await map.table(RATES).getByText('matched').waitFor();

    await choose('from', 'Remove');
    await map.table(RATES).getByText('repeated key').waitFor();
    expect(await saved()).toEqual(job.nodes.step.lookups[0]);
  });
});
