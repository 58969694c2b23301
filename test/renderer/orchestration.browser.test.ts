import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { launchChromium, skipsBrowserTests } from '../support/browser.ts';
import { openStudio } from './studio-page.ts';

const unfinished = {
  millrace: 1,
  context: { file: { type: 'string' } },
  nodes: {
    inbox: { component: 'list-files', path: 'inbox/*.csv' },
    each: { component: 'for-each', values: [{ variable: 'file', value: 'row.path' }] },
    load: { component: 'read-csv', path: '', columns: [] },
    tell: { component: 'warn', message: 'row.name', exitCode: 4 },
  },
  links: { files: { from: 'inbox', to: 'each' } },
  layout: { inbox: [0, 0], each: [280, 0], load: [0, 220], tell: [280, 220] },
};

const files = {
  'loop.job.json': unfinished,
  'inbox/a.csv': 'id,name\n1,Ada\n',
  'inbox/b.csv': 'id,name\n2,Bob\n',
};

describe.skipIf(skipsBrowserTests)('the studio', () => {
  let browser: Browser;
  beforeAll(async () => void (browser = await launchChromium()));
  afterAll(() => browser.close());

  it('draws the body of a loop, infers its reader from the first pass, and reports all passes', async () => {
    const studio = await openStudio(browser, { files, job: 'loop.job.json' });
    const { page } = studio;
    await studio.drag(studio.node('load').locator('.source[data-handleid=out]'), studio.node('tell'));
    await studio.node('each').hover();
    await studio.drag(studio.node('each').locator('.source.trigger-handle'), studio.node('load'));
    await page.getByText('Body of each').waitFor();

    await studio.node('load').click();
    await studio.field('File').click();
    await page.getByRole('option', { name: '${file} from each' }).click();
    await studio.inspector.getByRole('region', { name: 'Preview' }).getByText('Ada').waitFor();

    await studio.button('Run').click();
    await studio.ran('Succeeded');
    await page.getByText('2 warnings · exit code 4').waitFor();
    const body = page.getByRole('table', { name: 'Subjobs' }).getByRole('row', { name: /^load/ });
    expect((await body.getByRole('cell').allTextContents()).slice(0, 2)).toEqual(['Succeeded', '2']);
  });

  it('opens a called job on a double click', async () => {
    const caller = { millrace: 1, nodes: { call: { component: 'run-job', job: './loop.job.json' } } };
    const studio = await openStudio(browser, { files: { ...files, 'top.job.json': caller }, job: 'top.job.json' });
    await studio.node('call').dblclick();
    await studio.node('inbox').waitFor();
    expect(await studio.node('call').count()).toBe(0);
  });
});
