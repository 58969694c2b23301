import { readFile } from 'node:fs/promises';
import path from 'node:path';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, beforeEach, describe, expect, it, vi } from 'vitest';
import { launchChromium, skipsBrowserTests } from '../support/browser.ts';
import { scratchFolder } from '../support/scratch-folder.ts';
import { newUserEnvironment } from '../support/user-environment.ts';
import { openStudio } from './studio-page.ts';

const LESSON = path.join(import.meta.dirname, '../../lessons/03-round-robin-modulus');
const read = (file: string) => readFile(path.join(LESSON, file), 'utf8');

describe.skipIf(skipsBrowserTests)('the lessons', () => {
  const home = scratchFolder();
  let browser: Browser;
  beforeAll(async () => void (browser = await launchChromium()));
  afterAll(() => browser?.close());
  beforeEach(() => {
    for (const [name, value] of Object.entries(newUserEnvironment(home))) vi.stubEnv(name, value);
  });

  it('lead from a warning, through the stranded rows and a fix, to the full result, and back to unsaved work', async () => {
    const studio = await openStudio(browser, {
      files: { 'mine.job.json': await read('round-robin-modulus.job.json') },
      job: 'mine.job.json',
    });
    const { page, inspector } = studio;
    const guide = page.getByRole('region', { name: 'Lessons' });
    const stranded = page.locator('.lane [data-stranded=true]');
    await page.getByRole('button', { name: 'Lessons 0 of 18' }).waitFor();
    await studio.type(studio.field('Description'), 'Not saved yet');
    await studio.linkLabel('books').click();
    await studio.button('Open the lesson', inspector).click();

    await guide.getByRole('heading', { name: 'Round robin against modulus' }).waitFor();
    await studio.linkLabel('books').getByText('round robin').waitFor();
    expect(await page.locator('[data-tone=warning]').count()).toBe(0);
    await guide.getByRole('radio', { name: '8 rows' }).click();
    await studio.button('Run and see').click();
    await guide.getByText('What happened: 4 rows').waitFor();
    await guide.getByText('It turned out differently.').waitFor();

    await inspector.getByText('will lose pairs').waitFor();
    await studio.button('Show the lost rows', inspector).click();
    await page.getByText('4 of 8 pairs are lost').waitFor();
    const names = (await stranded.locator('.clip.grow').allInnerTexts()).sort();
    expect(names).toEqual(['Ada', 'Dracula', 'Emil', 'Fay', 'Gus', 'Heidi', 'Ivanhoe', 'Ulysses']);
    await studio.button('Check by running').click();
    await guide.getByText('The result lacks 4 rows.').waitFor();

    await studio.button('Modulus on books', inspector).click();
    await inspector.getByText('will lose pairs').waitFor({ state: 'detached' });
    await page.getByText('Every pair meets').waitFor();
    expect(await stranded.count()).toBe(0);
    await studio.button('Check by running').click();
    await guide.getByText('Solved.').waitFor();
    expect((await guide.locator('.verdict tbody tr').allInnerTexts()).map((row) => row.replace(/\s+/g, ' '))).toEqual([
      ...['1 Emma Dora', '2 Dracula Fay', '3 Walden Ben', '4 Faust Hana'],
      ...['5 Ivanhoe Emil', '6 Heidi Ada', '7 Ulysses Gus', '8 Solaris Cem'],
    ]);

    await guide.getByRole('button', { name: 'Back to' }).click();
    await page.getByRole('img', { name: 'unsaved' }).waitFor();
    await inspector.getByText('will lose pairs').waitFor();
    await studio.save();
    expect(await studio.read('mine.job.json')).toContain('Not saved yet');

    await page.reload();
    await page.getByRole('button', { name: 'Lessons 1 of 18' }).click();
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('link', { name: 'Export my results' }).click(),
    ]);
    expect(await readFile(await download.path(), 'utf8')).toContain(
      '"Round robin against modulus","8 rows","no","yes","2"',
    );

    await page.getByRole('button', { name: 'Round robin against modulus' }).click();
    await guide.getByText('Solved.').waitFor();
    await studio.linkLabel('books').getByText('modulus').waitFor();
    await studio.button('Reset', guide).click();
    await studio.button('Reset', studio.dialog).click();
    await guide.getByRole('radio', { name: '4 rows' }).waitFor();
    await studio.linkLabel('books').getByText('round robin').waitFor();
  }, 120_000);

  it('follow the browser’s language, show a teacher’s text as text, and ask before running it', async () => {
    const title = { de: '<img src=x onerror=alert(1)>' };
    const files = {
      'lessons/own/lesson.json': { ...JSON.parse(await read('lesson.json')), title },
      'lessons/own/own.job.json': await read('round-robin-modulus.job.json'),
      'lessons/own/books.csv': await read('books.csv'),
      'lessons/own/loans.csv': await read('loans.csv'),
      'lessons/unfinished/lesson.json': '{}',
    };
    const studio = await openStudio(browser, { files });
    const { page } = studio;
    await page.addInitScript(() => Object.defineProperty(navigator, 'language', { value: 'de-AT' }));
    await page.reload();
    await page.getByRole('button', { name: 'Lektionen 0 von 19' }).click();
    await page.getByText('lesson.json: title is missing.').waitFor();
    await page.getByRole('button', { name: title.de }).click();
    await page.getByRole('radio', { name: '4 Zeilen' }).click();
    await studio.button('Ausführen').click();
    await studio.dialog.getByText(studio.folder).waitFor();
    await studio.button('Vertrauen und ausführen').click();
    await page.getByText('Deine Vorhersage stimmt.').waitFor();

    await studio.button('EN, English').click();
    await page.getByText('Your prediction was right.').waitFor();
    await studio.button('Close own').click();
    await page.getByRole('button', { name: 'Lessons 0 of 19' }).waitFor();
    await page.reload();
    await page.getByRole('button', { name: 'Lessons 0 of 19' }).waitFor();
  });
});
