import { rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { launchChromium, skipsBrowserTests } from '../support/browser.ts';
import { through } from '../support/job-parts.ts';
import { openStudio, type StudioPage } from './studio-page.ts';

const FILE = 'sorted.job.json';
const sorted = through(['n int'], { component: 'sort', keys: [{ column: 'n' }] });
const files = { [FILE]: sorted, 'other.job.json': sorted, 'in.csv': 'n\n2\n1\n' };

describe.skipIf(skipsBrowserTests)('work is never lost', () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser.close());

  async function rename(studio: StudioPage, from: string, to: string) {
    await studio.node(from).click();
    await studio.type(studio.field('Node name'), `${to}\n`);
    await studio.node(to).waitFor();
  }
  const draftKept = ({ page }: StudioPage, text: string) =>
    page.waitForResponse(
      (response) => response.url().endsWith('/drafts') && (response.request().postData() ?? '').includes(text),
    );
  const notice = ({ page }: StudioPage, text: string) => page.getByRole('alert').filter({ hasText: text });
  const overwrite = (studio: StudioPage, content: string | Buffer) =>
    writeFile(path.join(studio.folder, FILE), content);
  const renamedOnDisk = JSON.stringify(sorted).replaceAll('"load"', '"fetch"');

  async function edited() {
    const studio = await openStudio(browser, { files, job: FILE });
    studio.page.on('dialog', (dialog) => void dialog.accept());
    // Killing the server while the page still loads would be told in a dialog.
    await studio.page.getByRole('button', { name: /^Lessons 0 of/ }).waitFor();
    await Promise.all([draftKept(studio, 'order'), rename(studio, 'step', 'order')]);
    return studio;
  }

  it('unsaved edits come back after the server is killed, and are gone once saved', async () => {
    const studio = await edited();
    await studio.server.kill();
    await notice(studio, 'server has stopped').waitFor();
    await studio.server.restart('another port');

    await notice(studio, 'Your unsaved edits are back').waitFor();
    expect(await studio.read(FILE)).toBe(JSON.stringify(sorted));
    await studio.node('order').click();
    await studio.page.keyboard.press('ArrowDown');
    await notice(studio, 'Your unsaved edits are back').waitFor({ state: 'detached' });
    const dropped = studio.page.waitForResponse((response) => response.request().method() === 'DELETE');
    await studio.save();
    expect(Object.keys(JSON.parse(await studio.read(FILE)).nodes)).toContain('order');

    await dropped;
    await overwrite(studio, renamedOnDisk);
    await studio.page.reload();
    await studio.node('fetch').waitFor();
    expect(await studio.page.getByRole('alert').count()).toBe(0);
  });

  it('edits made while the server was down can be downloaded, and come back on the same port', async () => {
    const studio = await edited();
    await studio.server.kill();
    await rename(studio, 'order', 'later');
    const [download] = await Promise.all([
      studio.page.waitForEvent('download'),
      studio.button('Download this job').click(),
    ]);
    expect([download.suggestedFilename(), await (await download.createReadStream()).toArray().then(String)]).toEqual([
      FILE,
      expect.stringContaining('"later"'),
    ]);

    await studio.server.restart('same port');
    await studio.node('later').waitFor();
    await studio.button('Discard them').click();
    await studio.node('step').waitFor();
    await studio.page.keyboard.press('ControlOrMeta+z');
    await studio.node('later').waitFor();
  });

  it('a draft does not overwrite what was saved after it', async () => {
    const studio = await edited();
    await studio.server.kill();
    await overwrite(studio, renamedOnDisk);
    await studio.server.restart('another port');
    await notice(studio, 'changed on disk').waitFor();
    await studio.page.keyboard.press('ControlOrMeta+s');
    await studio.button('Load the file', studio.dialog).click();
    await studio.node('fetch').waitFor();
    expect(await studio.read(FILE)).toBe(renamedOnDisk);
  });

  it('a file that changes on disk is loaded, or asked about if there are edits', async () => {
    const studio = await openStudio(browser, { files, job: FILE });
    await studio.node('load').waitFor();
    await overwrite(studio, renamedOnDisk);
    await studio.node('fetch').waitFor();

    await rename(studio, 'step', 'order');
    await overwrite(studio, JSON.stringify(sorted));
    await studio.button('Keep my edits').click();
    await studio.save();
    expect(Object.keys(JSON.parse(await studio.read(FILE)).nodes)).toEqual(['fetch', 'order', 'save_b']);
  });

  it('a deleted file can be saved again', async () => {
    const studio = await openStudio(browser, { files, job: FILE });
    await studio.node('load').waitFor();
    await rm(path.join(studio.folder, FILE));
    await studio.button('Save it again').click();
    await notice(studio, 'deleted').waitFor({ state: 'detached' });
    expect(await studio.read(FILE)).toBe(JSON.stringify(sorted));
  });

  it.each([
    ['UTF-16', (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['Windows-1252', (text: string) => Buffer.from(text.replace('€', '\x80'), 'latin1')],
  ])('a job in %s keeps its characters', async (_encoding, encode) => {
    const studio = await openStudio(browser, { files, job: FILE });
    await studio.node('load').waitFor();
    await overwrite(studio, encode(JSON.stringify({ ...JSON.parse(renamedOnDisk), description: 'Größe in €' })));
    await studio.node('fetch').waitFor();
    await rename(studio, 'step', 'order');
    await studio.save();
    expect(JSON.parse(await studio.read(FILE)).description).toBe('Größe in €');
  });

  it('the open tabs come back at the next start', async () => {
    const studio = await openStudio(browser, { files });
    await studio.node('load').waitFor();
    await Promise.all([
      studio.page.waitForResponse(
        (response) => response.url().endsWith('/preferences') && (response.request().postData() ?? '').includes(FILE),
      ),
      studio.page
        .getByRole('navigation', { name: 'Project and components' })
        .getByText('sorted', { exact: true })
        .click(),
    ]);
    await studio.server.kill();
    await studio.server.restart('another port');
    await studio.button('Close sorted').waitFor();
    expect(await studio.button('Close other').count()).toBe(1);
  });
});
